#include "importers/layout/infer.h"

#include "importers/format/fields.h"
#include "importers/layout/compound.h"

typedef struct Puzzle {
	Arena *arena;
	SiteList sites;
	unsigned needs;
	size_t wanted;     /* of config and target */
	FieldList columns; /* from the right */
	FieldList open;    /* varying fields without a level yet, from the right */
	Field chosen[LEVEL_COUNT];
	const char *shared_word; /* of compound names */
	bool doubtful;
} Puzzle;

static bool needs(const Puzzle *puzzle, Level level)
{
	return puzzle->needs >> level & 1;
}

static Field take(FieldList *fields, size_t index)
{
	Field field = fields->at[index];
	memmove(fields->at + index, fields->at + index + 1, (--fields->count - index) * sizeof field);
	return field;
}

static bool is_counter_column(Field field)
{
	size_t counters = 0;
	EACH (value, field.values, field.count)
		counters += is_counter_name(*value);
	return 2 * counters > field.count;
}

static size_t inner_fields(const Puzzle *puzzle)
{
	size_t count = 0;
	VEC_EACH (field, puzzle->open)
		count += !field->outer;
	return count;
}

static void drop_determined(Puzzle *puzzle, size_t wanted)
{
	for (size_t i = puzzle->open.count; i-- > 0 && puzzle->open.count > 1;) {
		Field field = puzzle->open.at[i];
		bool determined = false;
		VEC_EACH (other, puzzle->open)
			determined =
			    determined || (other->values != field.values && (field.outer || !other->outer) &&
			                   field_determined_by(field, *other) &&
			                   (puzzle->open.count > wanted || (field.outer && field_determined_by(*other, field))));
		if (determined)
			take(&puzzle->open, i);
	}
}

/* The last column is like aflpp_libpng_3. Its stem stays in the trial's name if the folders above say enough. */
static bool take_compound_trial(Puzzle *puzzle)
{
	Field stems, counters, last = puzzle->columns.at[0];
	if (!split_off_counters(puzzle->arena, last, &stems, &counters))
		return false;
	bool counted_elsewhere = false;
	VEC_EACH (field, puzzle->open)
		counted_elsewhere |= field->column && is_counter_column(*field);
	if (!field_varies(stems) && counted_elsewhere)
		return false;
	take(&puzzle->open, 0);
	Field cleaned = without_repeats(puzzle->arena, puzzle->sites, stems);
	drop_determined(puzzle, puzzle->wanted - (puzzle->wanted && field_varies(cleaned)));
	bool names_a_level = field_varies(cleaned) && inner_fields(puzzle) < puzzle->wanted;
	puzzle->chosen[LEVEL_TRIAL] = names_a_level || (field_varies(stems) && !field_varies(cleaned)) ? counters : last;
	if (field_varies(stems) && !field_varies(cleaned) && *cleaned.values[0])
		puzzle->shared_word = cleaned.values[0];
	if (names_a_level) {
		VEC_PUSH(puzzle->arena, puzzle->open, cleaned);
		memmove(puzzle->open.at + 1, puzzle->open.at, (puzzle->open.count - 1) * sizeof cleaned);
		puzzle->open.at[0] = cleaned;
	}
	return true;
}

static void choose_trial(Puzzle *puzzle)
{
	Field last = puzzle->columns.at[0];
	bool last_varies = puzzle->open.count && !puzzle->open.at[0].column;
	if (is_counter_column(last)) {
		puzzle->chosen[LEVEL_TRIAL] = last_varies ? take(&puzzle->open, 0) : last;
		return;
	}
	if (last_varies && take_compound_trial(puzzle))
		return;
	for (size_t i = 0; i < puzzle->open.count; i++)
		if (is_counter_column(puzzle->open.at[i]) &&
		    (!puzzle->open.at[i].outer || puzzle->open.count <= puzzle->wanted + 1)) {
			puzzle->chosen[LEVEL_TRIAL] = take(&puzzle->open, i);
			return;
		}
	if (!puzzle->open.count)
		return;
	/* No numbers anywhere: the last names are trials, unless they plainly are configs or targets. */
	bool plainly_other = puzzle->wanted && inner_fields(puzzle) <= puzzle->wanted &&
	                     abs(target_evidence(puzzle->sites, puzzle->open.at[0])) >= 2 * CLEAR_EVIDENCE;
	puzzle->doubtful = inner_fields(puzzle) <= puzzle->wanted;
	if (!plainly_other)
		puzzle->chosen[LEVEL_TRIAL] = take(&puzzle->open, 0);
}

/* A source's name is a level only where the folders within give too few; else it only keeps namesakes apart. */
static void drop_surplus(Puzzle *puzzle)
{
	drop_determined(puzzle, puzzle->wanted);
	puzzle->doubtful |= inner_fields(puzzle) > puzzle->wanted && puzzle->wanted;
	while (puzzle->open.count > puzzle->wanted) {
		/* Of the rest, the nearest are kept, unless one further out is plainly the config or the target. */
		size_t weakest = puzzle->open.count - 1;
		if (puzzle->wanted && !puzzle->open.at[weakest].outer &&
		    abs(target_evidence(puzzle->sites, puzzle->open.at[weakest])) >= 2 * CLEAR_EVIDENCE)
			for (size_t i = 0; i + 1 < puzzle->open.count; i++)
				if (abs(target_evidence(puzzle->sites, puzzle->open.at[i])) < CLEAR_EVIDENCE)
					weakest = i;
		take(&puzzle->open, weakest);
	}
	if (puzzle->open.count < 2 || !VEC_LAST(puzzle->open).outer)
		return;
	int inner = target_evidence(puzzle->sites, puzzle->open.at[0]),
	    outer = target_evidence(puzzle->sites, puzzle->open.at[1]);
	if (abs(outer) < CLEAR_EVIDENCE && (inner <= -CLEAR_EVIDENCE || one_program(puzzle->sites)))
		puzzle->open.count--;
}

static void split_lone_field(Puzzle *puzzle)
{
	Field left, right, whole = puzzle->open.at[0];
	if (puzzle->wanted < 2 || inner_fields(puzzle) > 1 || one_program(puzzle->sites) ||
	    !split_crossed(puzzle->arena, whole, &left, &right))
		return;
	int of_left = target_evidence(puzzle->sites, left), of_right = target_evidence(puzzle->sites, right);
	/* Whole folders like dict_on and cmp_off may well be configs. */
	if (!whole.split && MAX(of_left, of_right) < CLEAR_EVIDENCE && MIN(of_left, of_right) > -BASELINE_EVIDENCE)
		return;
	puzzle->open.count = 0;
	VEC_PUSH(puzzle->arena, puzzle->open, right);
	VEC_PUSH(puzzle->arena, puzzle->open, left);
}

static void choose_config_and_target(Puzzle *puzzle)
{
	if (puzzle->open.count)
		split_lone_field(puzzle);
	drop_surplus(puzzle);
	VEC_EACH (field, puzzle->open)
		if (field->split)
			*field = without_shared_words(puzzle->arena, puzzle->sites, *field, &puzzle->shared_word);
	if (!puzzle->open.count)
		return;
	Field right = puzzle->open.at[0];
	int evidence = target_evidence(puzzle->sites, right);
	if (puzzle->open.count == 2) {
		evidence -= target_evidence(puzzle->sites, puzzle->open.at[1]);
		puzzle->chosen[evidence >= 0 ? LEVEL_TARGET : LEVEL_CONFIG] = right;
		puzzle->chosen[evidence >= 0 ? LEVEL_CONFIG : LEVEL_TARGET] = puzzle->open.at[1];
		puzzle->doubtful |= abs(evidence) < CLEAR_EVIDENCE - 1;
		return;
	}
	/* With a constant folder on one side only, the usual order decides: config, then target. */
	size_t trial_column = puzzle->chosen[LEVEL_TRIAL].column;
	bool has_target_folder =
	    right.column > trial_column + 1 && target_evidence(puzzle->sites, puzzle->columns.at[right.column - 1]) > 0;
	bool is_target =
	    puzzle->wanted == 1 ? needs(puzzle, LEVEL_TARGET) : evidence >= CLEAR_EVIDENCE && !has_target_folder;
	puzzle->chosen[is_target ? LEVEL_TARGET : LEVEL_CONFIG] = right;
	puzzle->doubtful |=
	    puzzle->wanted == 2 &&
	    (is_target || (evidence > -CLEAR_EVIDENCE && !has_target_folder && !one_program(puzzle->sites)));
}

static bool column_is_taken(const Puzzle *puzzle, size_t column)
{
	EACH (field, puzzle->chosen, LEVEL_COUNT)
		if (field->values && field->column == column)
			return true;
	return false;
}

static bool is_usable_name(const char *name)
{
	return *name &&
	       !text_among(name,
	                   "out output outputs results result runs data experiments logs default plot_data stdin afl-out");
}

/* A level that nothing varies with takes the name of the nearest folder that all trials share. */
static void choose_constant(Puzzle *puzzle, Level level)
{
	if (!needs(puzzle, level) || puzzle->chosen[level].values || (level == LEVEL_TARGET && puzzle->shared_word))
		return;
	const Field *config = &puzzle->chosen[LEVEL_CONFIG], *best = NULL;
	bool has_program = common_program(puzzle->sites);
	size_t free_columns = 0;
	VEC_EACH (column, puzzle->columns)
		free_columns += !column_is_taken(puzzle, column->column) && is_usable_name(column->values[0]);
	VEC_EACH (column, puzzle->columns) {
		if (best || column_is_taken(puzzle, column->column) || field_varies(*column) ||
		    !is_usable_name(column->values[0]))
			continue;
		int evidence = target_evidence(puzzle->sites, *column);
		bool fits =
		    evidence > 0 ||
		    (config->values ? column->column < config->column || !has_program
		                    : evidence == 0 && (!has_program && (free_columns > 1 || !needs(puzzle, LEVEL_CONFIG))));
		if (level == LEVEL_CONFIG || fits)
			best = column;
	}
	if (best)
		puzzle->chosen[level] = *best;
}

const char *constant_label(SiteList sites, Level level)
{
	const char *program = common_program(sites);
	return level == LEVEL_TRIAL ? "1" : level == LEVEL_CONFIG ? "fuzzer" : program ? program : "target";
}

/* One column of the template. Within a compound name, what is no level becomes a star. */
static void add_template_part(const Puzzle *puzzle, size_t column, bool swapped, Buffer *text)
{
	static const char *const names[LEVEL_COUNT] = {"{config}", "{target}", "{trial}"};
	const char *part = site_part(puzzle->sites.at[0], column), *start = part;
	bool in_star = false;
	for (unsigned placed = 0; *part;) {
		Level found = LEVEL_COUNT;
		for (Level level = 0; level < LEVEL_COUNT; level++) {
			const Field *field = &puzzle->chosen[level];
			bool here = field->values && field->column == column && !(placed >> level & 1) && *field->values[0] &&
			            text_starts(part, field->values[0]);
			if (here && (part == start || !(is_letter(part[-1]) || is_digit(part[-1]))) &&
			    !(level == LEVEL_TRIAL && strstr(part + 1, field->values[0])))
				found = level;
		}
		if (found < LEVEL_COUNT) {
			if (in_star)
				buffer_add_char(text, part[-1]);
			buffer_add(text, names[swapped && found != LEVEL_TRIAL ? 1 - found : found]);
			part += strlen(puzzle->chosen[found].values[0]);
			if (*part)
				buffer_add_char(text, *part++);
			placed |= 1U << found;
		} else if (part++, !in_star) {
			buffer_add_char(text, '*');
		}
		in_star = found == LEVEL_COUNT;
	}
}

static const char *template_of(const Puzzle *puzzle, bool swapped)
{
	Buffer text = {0};
	for (size_t column = puzzle->columns.count; column-- > 0;) {
		if (text.length)
			buffer_add_char(&text, '/');
		if (text.length || column_is_taken(puzzle, column))
			add_template_part(puzzle, column, swapped, &text);
	}
	return buffer_finish(&text, puzzle->arena);
}

/* A path that is shorter than the others has the nearest name that it does have. */
static const char *label_from(const Site *site, Field field, size_t index)
{
	return *field.values[index] ? field.values[index] : site->parts.count ? site->parts.at[0] : "unnamed";
}

/* Paths are lined up from the right. The folders that all begin with stay in line too: shorter paths repeat the last.
 */
static size_t line_up(Arena *arena, SiteList sites)
{
	NameList first = sites.at[0]->parts;
	size_t depth = 1, shared = first.count;
	VEC_EACH (site, sites) {
		size_t count = 0;
		while (count < shared && count + 1 < (*site)->parts.count &&
		       text_equal((*site)->parts.at[count], first.at[count]))
			count++;
		shared = count;
		depth = MAX(depth, (*site)->parts.count);
	}
	EACH (site, sites.at, shared ? sites.count : 0) {
		NameList parts = (*site)->parts;
		size_t added = depth - parts.count;
		(*site)->aligned = (NameList){0};
		for (size_t i = 0; i < depth && added; i++)
			VEC_PUSH(arena, (*site)->aligned, parts.at[i < shared ? i : MAX(i, shared - 1 + added) - added]);
	}
	return depth;
}

Inference infer_layout(Arena *arena, SiteList sites)
{
	Puzzle puzzle = {.arena = arena, .sites = sites, .needs = sites.at[0]->needs};
	puzzle.wanted = needs(&puzzle, LEVEL_CONFIG) + needs(&puzzle, LEVEL_TARGET);
	size_t depth = line_up(arena, sites);
	for (size_t column = 0; column < depth; column++) {
		VEC_PUSH(arena, puzzle.columns, field_from_column(arena, sites, column));
		if (field_varies(VEC_LAST(puzzle.columns)))
			VEC_PUSH(arena, puzzle.open, VEC_LAST(puzzle.columns));
	}
	if (needs(&puzzle, LEVEL_TRIAL) && puzzle.columns.count)
		choose_trial(&puzzle);
	choose_config_and_target(&puzzle);
	bool swappable = puzzle.wanted == 2 && puzzle.open.count;
	choose_constant(&puzzle, LEVEL_TARGET);
	choose_constant(&puzzle, LEVEL_CONFIG);
	for (Level level = 0; level < LEVEL_COUNT; level++) {
		const char *constant =
		    level == LEVEL_TARGET && puzzle.shared_word ? puzzle.shared_word : constant_label(sites, level);
		for (size_t i = 0; i < sites.count; i++)
			sites.at[i]->label[level] =
			    puzzle.chosen[level].values ? label_from(sites.at[i], puzzle.chosen[level], i) : constant;
	}
	return (Inference){template_of(&puzzle, false), swappable ? template_of(&puzzle, true) : NULL,
	                   puzzle.doubtful && sites.count > 1};
}
