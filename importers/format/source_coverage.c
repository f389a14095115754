#include "importers/format/source_coverage.h"

#include "core/base/map.h"
#include "core/base/unicode.h"
#include "importers/format/format.h"
#include "importers/format/small_file.h"
#include "importers/grid/fields.h"

const Unit source_total_units[TOTAL_COUNT] = {UNIT_BRANCHES, UNIT_LINES, UNIT_FUNCTIONS, UNIT_REGIONS};

typedef VEC(uint64_t) BitWords;

/* The trial whose lines are being read. */
typedef struct TrialText {
	Key keys[ID_ROLES];
	PointList curves[TOTAL_COUNT];
	bool is_timed;
	TrialReach reach;
	const Provenance *provenance;
	FunctionReach entry; /* with the latest input */
	BitWords lines, branches;
} TrialText;

typedef struct Reader {
	Output *output;
	Arena *arena;
	const char *name; /* from --name */
	Program *program;
	size_t totals; /* that its version has */
	TrialText trial;
	bool in_trial, past_program, ended;
} Reader;

static Bid bid(const Preview *preview)
{
	return span_starts(preview->head, SOURCE_COVERAGE_MAGIC) ? BID_CERTAIN : BID_NONE;
}

static Span next_field(Span *fields)
{
	Span field = {"", 0};
	span_next(fields, '\t', &field);
	return field;
}

static bool take_whole(Span *fields, uint32_t *number)
{
	double value = field_number(next_field(fields), '.');
	if (!(value <= UINT32_MAX && value == floor(value)))
		return false;
	*number = (uint32_t)value;
	return true;
}

/* An empty field is unknown. */
static bool take_optional(Span *fields, double *number)
{
	Span field = next_field(fields);
	*number = field_number(field, '.');
	return !field.length || known(*number);
}

static bool take_text(Reader *reader, Span *fields, const char **text)
{
	*text = text_printable(reader->arena, next_field(fields));
	return **text;
}

static bool read_name(Reader *reader, Span fields)
{
	return take_text(reader, &fields, &reader->name);
}

static bool read_slots(Reader *reader, Span fields)
{
	uint32_t slots = 0;
	bool valid = take_whole(&fields, &slots);
	reader->program->branch_slots = slots;
	return valid;
}

static bool read_file(Reader *reader, Span fields)
{
	Program *program = reader->program;
	SourceFile file = {.first_function = program->functions.count, .first_line = program->lines.count};
	if (!take_text(reader, &fields, &file.path) || !take_optional(&fields, &file.size))
		return false;
	VEC_PUSH(reader->arena, program->files, file);
	return true;
}

static bool read_function(Reader *reader, Span fields)
{
	Program *program = reader->program;
	SourceFunction function = {.file = program->files.count - 1};
	if (!program->files.count || !take_whole(&fields, &function.line) || !take_whole(&fields, &function.last_line) ||
	    !take_whole(&fields, &function.branches) || !take_text(reader, &fields, &function.name))
		return false;
	VEC_PUSH(reader->arena, program->functions, function);
	VEC_LAST(program->files).function_count++;
	const uint32_t numbers[] = {function.line, function.last_line, function.branches};
	program->fingerprint =
	    hash_bytes(hash_bytes(program->fingerprint, numbers, sizeof numbers), function.name, strlen(function.name));
	return true;
}

static bool read_lines(Reader *reader, Span fields)
{
	Program *program = reader->program;
	for (uint32_t number; fields.length;) {
		if (!program->files.count || !take_whole(&fields, &number) ||
		    (VEC_LAST(program->files).line_count && number <= VEC_LAST(program->lines)))
			return false;
		VEC_PUSH(reader->arena, program->lines, number);
		VEC_LAST(program->files).line_count++;
		program->fingerprint = hash_bytes(program->fingerprint, &number, sizeof number);
	}
	return true;
}

static bool read_trial(Reader *reader, Span fields)
{
	if (reader->in_trial || reader->output->records.count >= (size_t)MOST_TRIALS * TOTAL_COUNT)
		return false;
	if (!reader->past_program)
		reader->program->fingerprint += reader->program->branch_slots;
	reader->in_trial = reader->past_program = true;
	reader->trial = (TrialText){.reach = {.program = reader->program}};
	for (Role role = 0; role < ID_ROLES; role++) {
		Key *key = &reader->trial.keys[role];
		*key = (Key){.name = role_name(role), .role = role, .force = FORCE_DEFINES};
		if (!take_text(reader, &fields, &key->value))
			return false;
	}
	return true;
}

static bool read_totals(Reader *reader, Span fields)
{
	TrialText *trial = &reader->trial;
	double time_s;
	if (!take_optional(&fields, &time_s) || (trial->curves->count && !(time_s >= VEC_LAST(*trial->curves).x)))
		return false;
	trial->is_timed = known(time_s);
	EACH (curve, trial->curves, reader->totals) {
		uint32_t covered;
		if (!take_whole(&fields, &covered))
			return false;
		VEC_PUSH(reader->arena, *curve, (Point){time_s, covered});
	}
	return true;
}

static bool read_provenance(Reader *reader, Span fields)
{
	Provenance provenance = provenance_parse(reader->arena, fields);
	reader->trial.provenance = provenance_keep(reader->arena, &provenance);
	return true;
}

static bool read_input(Reader *reader, Span fields)
{
	return take_optional(&fields, &reader->trial.entry.first_s) &&
	       take_text(reader, &fields, &reader->trial.entry.input);
}

static bool read_entered(Reader *reader, Span fields)
{
	FunctionReach entry = reader->trial.entry;
	uint32_t function;
	if (!entry.input || !take_whole(&fields, &function) || function >= reader->program->functions.count ||
	    !take_whole(&fields, &entry.branches))
		return false;
	entry.function = function;
	VEC_PUSH(reader->arena, reader->trial.reach.functions, entry);
	return true;
}

static bool read_words(Arena *arena, BitWords *words, Span fields)
{
	static const char digits[] = "0123456789abcdef";
	while (fields.length) {
		Span field = next_field(&fields);
		uint64_t word = 0;
		if (!field.length || field.length > 2 * sizeof word)
			return false;
		EACH (byte, field.at, field.length) {
			const char *digit = *byte ? strchr(digits, to_lower(*byte)) : NULL;
			if (!digit)
				return false;
			word = word << 4 | (uint64_t)(digit - digits);
		}
		VEC_PUSH(arena, *words, word);
	}
	return true;
}

static bool read_hit_lines(Reader *reader, Span fields)
{
	return read_words(reader->arena, &reader->trial.lines, fields);
}

static bool read_hit_branches(Reader *reader, Span fields)
{
	return read_words(reader->arena, &reader->trial.branches, fields);
}

static int by_function(const void *a, const void *b)
{
	return ORDER(((const FunctionReach *)a)->function, ((const FunctionReach *)b)->function);
}

/* A build without branch counters, as stable Rust makes, has no such measurement. */
static SourceTotal first_total(const Reader *reader)
{
	return reader->program->branch_slots || VEC_LAST(reader->trial.curves[TOTAL_BRANCHES]).y > 0 ? TOTAL_BRANCHES
	                                                                                             : TOTAL_LINES;
}

static Record record_of(const Reader *reader, SourceTotal total)
{
	PointList points = reader->trial.curves[total];
	Record record = {.measurement = reader->name
	                                    ? arena_printf(reader->arena, "%s:%s", reader->name, source_total_units[total])
	                                    : source_total_units[total],
	                 .unit = source_total_units[total],
	                 .preference = total == first_total(reader) ? PREFER_FIRST : PREFER_NONE,
	                 .neutral = true};
	if (reader->trial.is_timed) {
		Timeline timeline = {.series = {[QUANTITY_COVERAGE] = {points.at, points.count, RULE_STEP}},
		                     .rows = points.count,
		                     .end_s = VEC_LAST(points).x,
		                     .origin_unix_s = NAN,
		                     .fingerprint = hash_bytes(0, points.at, points.count * sizeof(Point))};
		record.timeline = OUTPUT_KEEP(reader->output, timeline);
	} else {
		Totals totals = totals_unknown();
		totals.value[QUANTITY_COVERAGE] = points.at->y;
		record.totals = OUTPUT_KEEP(reader->output, totals);
	}
	return record;
}

static bool read_trial_end(Reader *reader, Span fields)
{
	(void)fields;
	TrialText *trial = &reader->trial;
	TrialReach *reach = &trial->reach;
	reach->lines = (Bitmap){trial->lines.at, reader->program->lines.count};
	reach->branches = (Bitmap){trial->branches.at, reader->program->branch_slots};
	if (!trial->curves->count || trial->lines.count != bitmap_word_count(reach->lines.slots) ||
	    trial->branches.count != bitmap_word_count(reach->branches.slots))
		return false;
	VEC_SORT(reach->functions, by_function);
	reach->last_rise_s = NAN;
	EACH (curve, trial->curves, TOTAL_COUNT)
		reach->last_rise_s = fmax(reach->last_rise_s, series_last_rise((Series){curve->at, curve->count, RULE_STEP}));
	const Keys keys = {ARENA_COPY(reader->arena, trial->keys, ID_ROLES), ID_ROLES};
	const TrialReach *kept = ARENA_COPY(reader->arena, reach, 1);
	for (SourceTotal total = first_total(reader); total < reader->totals; total++) {
		Record record = record_of(reader, total);
		record.keys = keys;
		record.reach = kept;
		record.provenance = trial->provenance;
		VEC_PUSH(reader->arena, reader->output->records, record);
	}
	reader->in_trial = false;
	return true;
}

static bool read_end(Reader *reader, Span fields)
{
	(void)fields;
	reader->ended = true;
	return !reader->in_trial;
}

typedef enum Section { SECTION_ANY, SECTION_PROGRAM, SECTION_TRIAL } Section;

static const struct {
	const char *word;
	bool (*read)(Reader *reader, Span fields);
	Section section;
} statements[] = {
    {"enters", read_entered, SECTION_TRIAL},
    {"input", read_input, SECTION_TRIAL},
    {"totals", read_totals, SECTION_TRIAL},
    {"hit-lines", read_hit_lines, SECTION_TRIAL},
    {"hit-branches", read_hit_branches, SECTION_TRIAL},
    {"provenance", read_provenance, SECTION_TRIAL},
    {"end-trial", read_trial_end, SECTION_TRIAL},
    {"function", read_function, SECTION_PROGRAM},
    {"lines", read_lines, SECTION_PROGRAM},
    {"file", read_file, SECTION_PROGRAM},
    {"branches", read_slots, SECTION_PROGRAM},
    {"name", read_name, SECTION_PROGRAM},
    {"trial", read_trial, SECTION_ANY},
    {"end", read_end, SECTION_ANY},
};

static bool read_line(Reader *reader, Span line)
{
	Span word = next_field(&line);
	EACH (statement, statements, COUNT_OF(statements))
		if (span_is(word, statement->word))
			return !reader->ended && (statement->section != SECTION_TRIAL || reader->in_trial) &&
			       (statement->section != SECTION_PROGRAM || !reader->past_program) && statement->read(reader, line);
	return false;
}

/* Its parts refer to each other by number, so any damage gives up the whole file. */
static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	Reader reader = {.output = output, .arena = output->arena, .program = ARENA_NEW(output->arena, Program, 1)};
	Span text = span_of_buffer(state), line = {"", 0};
	parse_next_line(parse, &text, &line);
	double version = field_number(span_trim(span_after(line, strlen(SOURCE_COVERAGE_MAGIC))), '.');
	reader.totals = version < 3 ? TOTAL_REGIONS : TOTAL_COUNT;
	if (!(version >= 1 && version <= SOURCE_COVERAGE_VERSION))
		error_set(&parse->refusal, "it is source coverage in a format that this version of fuzzstat does not read");
	while (parse_next_line(parse, &text, &line))
		if (span_trim(line).length && !read_line(&reader, span_trim(line)))
			error_set(&parse->refusal, "line %zu is damaged; `fuzzstat measure` writes the file anew", parse->line);
	if (output->records.count >= (size_t)MOST_TRIALS * TOTAL_COUNT && !reader.ended)
		error_set(&parse->refusal, "the file has more trials than the limit of 1,000,000");
	if (!parse_refused(parse) && !reader.ended)
		error_set(&parse->refusal, "the file is cut short");
	if (parse_refused(parse))
		output->records.count = 0;
}

static void feed(void *state, Parse *parse, Span bytes)
{
	enum { MOST_BYTES = 1 << 30 };
	if (((Buffer *)state)->length + bytes.length > MOST_BYTES)
		error_set(&parse->refusal, "the file is over the limit of 1 GiB for its format");
	else
		buffer_append(state, bytes.at, bytes.length);
}

const Format source_coverage_format = {.name = "source-coverage",
                                       .kind = KIND_RESULTS,
                                       .feeds = FEED_TEXT,
                                       .state_size = sizeof(Buffer),
                                       .bid = bid,
                                       .feed = feed,
                                       .finish = finish,
                                       .release = small_file_release};
