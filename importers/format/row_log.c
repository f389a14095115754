#include "importers/format/row_log.h"

#include "importers/format/afl_command.h"
#include "importers/format/byte_mask.h"
#include "importers/grid/fields.h"
#include "importers/grid/sheet.h"

enum { MOST_LINES_BEFORE_HEADER = 10, CLASSIC_AFL_COLUMNS = 11, NEWER_AFL_COLUMNS = 13, NEWEST_AFL_COLUMNS = 15 };

static char delimiter_of(Span header)
{
	return (char)(span_find(header, ";")                               ? ';'
	              : span_find(header, "\t") && !span_find(header, ",") ? '\t'
	              : span_find(header, "|")                             ? '|'
	                                                                   : ',');
}

/* Most fields are ruled out by their first letter, which spares making their keys. */
static bool may_be_among(Span field, const char *names)
{
	field = span_trim(field);
	if (!field.length || !is_letter(field.at[0]))
		return true;
	for (const char *name = names; name; name = strchr(name + 1, ' '))
		if (name[*name == ' '] == to_lower(field.at[0]))
			return true;
	return false;
}

static int find_column(Span header, const char *names)
{
	char delimiter = delimiter_of(header), key[HEADER_KEY_BYTES];
	int index = 0;
	for (Span field; names && *names && index < SCAN_MOST_FIELDS && span_next(&header, delimiter, &field); index++) {
		if (!may_be_among(field, names))
			continue;
		header_key(field, key);
		if (key_place(key, names) >= 0)
			return index;
	}
	return -1;
}

/* Any signature and time have more, and a damaged row seldom has. */
static bool has_some_letters(Span line)
{
	enum { FEWEST_LETTERS = 12 };
	uint16_t letters = 0;
	for (size_t i = 0; i < line.length; i++)
		letters += is_letter(line.at[i]);
	return letters >= FEWEST_LETTERS;
}

static bool is_header(const Dialect *dialect, Span line)
{
	return line.length < 2048 && has_some_letters(line) && find_column(line, dialect->signature) >= 0 &&
	       find_column(line, dialect->time) >= 0;
}

static Span field_at(Span line, char delimiter, int column)
{
	Span field = {"", 0};
	for (int i = 0; i <= column; i++)
		if (!span_next(&line, delimiter, &field))
			return (Span){"", 0};
	return field_bare(field);
}

/* The first two whole rows of a head, and its last; `rest` follows the header. */
static void sample_rows(Span rest, Span rows[3])
{
	size_t count = 0;
	rows[0] = rows[1] = rows[2] = (Span){"", 0};
	for (Span line; count < 2 && memchr(rest.at, '\n', rest.length) && span_next(&rest, '\n', &line);)
		if (span_trim(line).length > 2 && line.at[0] != '#') {
			rows[2] = line;
			rows[count++] = line;
		}
	const char *end = memrchr(rest.at, '\n', rest.length),
	           *start = end ? memrchr(rest.at, '\n', (size_t)(end - rest.at)) : NULL;
	start = start ? start + 1 : rest.at;
	if (end && end - start > 2)
		rows[2] = (Span){start, (size_t)(end - start)};
}

/* A copy of one trial's file may have columns of its owner's in front, but only with the same names in each row. */
static bool keys_stay(Span header, Span rest, int time_column)
{
	Span rows[3];
	sample_rows(rest, rows);
	for (int column = 0; column < time_column; column++) {
		Span first = field_at(rows[0], delimiter_of(header), column),
		     last = field_at(rows[2], delimiter_of(header), column);
		bool is_index = !field_at(header, delimiter_of(header), column).length;
		if (!is_index && (first.length != last.length || memcmp(first.at, last.at, first.length) != 0))
			return false;
	}
	return true;
}

Bid row_log_bid(const Dialect *dialect, const Preview *preview)
{
	Span rest = preview->head, line;
	for (int i = 0; i < MOST_LINES_BEFORE_HEADER && span_next(&rest, '\n', &line); i++)
		/* With columns that name trials, it is many trials in one table. */
		if (is_header(dialect, line))
			return find_column(line, "config fuzzer target benchmark trial run") < 0 &&
			               keys_stay(line, rest, find_column(line, dialect->time))
			           ? BID_CERTAIN
			           : BID_NONE;
	return BID_NONE;
}

static double number_at(Span header, Span row, const char *names)
{
	return field_number(field_at(row, delimiter_of(header), find_column(header, names)), '.');
}

/* Rows come five seconds or more apart, and the executions over their rate are seconds too. */
static bool ticks_are_milliseconds(Span header, const Span rows[3])
{
	double first = number_at(header, rows[0], "unix_time"), second = number_at(header, rows[1], "unix_time"),
	       last = number_at(header, rows[2], "unix_time");
	double seconds = number_at(header, rows[2], "total_execs") / number_at(header, rows[2], "execs_per_sec");
	if (isfinite(seconds) && seconds > 0 && last < 30 * seconds && !(second - first >= 4000 && last > 3 * seconds))
		return false;
	return !(last - second < 1000 && second - first < 1000 && last > second);
}

void row_log_start(void *state, const Dialect *dialect, Span head)
{
	RowLog *log = state;
	log->dialect = dialect;
	log->map_size = NAN;
	log->builder.rule = dialect->only_at_finds ? RULE_STEP : RULE_LINE;
	log->builder.open_ended = log->builder.by_executions = dialect->only_at_finds;
	Span header = {"", 0}, rows[3];
	for (int i = 0; i < MOST_LINES_BEFORE_HEADER && !is_header(dialect, header); i++)
		span_next(&head, '\n', &header);
	sample_rows(head, rows);
	log->in_milliseconds = find_column(header, "unix_time") >= 0 && find_column(header, "edges_found") >= 0 &&
	                       ticks_are_milliseconds(header, rows);
	log->counts_blocks =
	    number_at(header, rows[2], dialect->edges) == 0 && number_at(header, rows[2], dialect->blocks) > 0;
}

/* Counts the fields, but for empty ones at the end. Those up to SCAN_MOST_FIELDS are kept. */
static unsigned split_fields(Span line, char delimiter, Span fields[SCAN_MOST_FIELDS])
{
	while (line.length && line.at[line.length - 1] == delimiter)
		line.length--;
	unsigned count = 0;
	size_t start = 0;
	for (size_t from = 0; from < line.length; from += MASK_BYTES)
		for (uint64_t ends = byte_mask_within(line.at + from, line.length - from, delimiter); ends; ends &= ends - 1) {
			size_t end = from + (size_t)__builtin_ctzll(ends);
			if (count < SCAN_MOST_FIELDS)
				fields[count] = (Span){line.at + start, end - start};
			count++;
			start = end + 1;
		}
	if (count < SCAN_MOST_FIELDS)
		fields[count] = (Span){line.at + start, line.length - start};
	return count + 1;
}

static unsigned count_fields(Span line, char delimiter)
{
	Span fields[SCAN_MOST_FIELDS];
	return split_fields(line, delimiter, fields);
}

static void honour_chosen_column(RowLog *log, Parse *parse, Span line)
{
	const char *name = chosen_column(parse->settings, ROLE_COVERAGE);
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name ? name : ""), key);
	int column = name ? find_column(line, key) : -1;
	if (column < 0)
		return;
	parse->used.columns |= 1U << ROLE_COVERAGE;
	if (column == log->column[LOG_COVERAGE])
		return;
	log->column[LOG_COVERAGE] = column;
	log->in_percent = column == log->percent_column;
	log->unit = log->in_percent ? UNIT_MAP_PERCENT : NULL;
}

static void read_header(RowLog *log, Parse *parse, Span line)
{
	const Dialect *dialect = log->dialect;
	log->delimiter = delimiter_of(line);
	log->names = count_fields(line, log->delimiter);
	log->says_unix_time = find_column(line, "unix_time") >= 0;
	log->percent_column = find_column(line, dialect->percent);
	log->in_percent = log->timed ? log->in_percent : find_column(line, dialect->edges) < 0;
	log->column[LOG_TIME] = find_column(line, dialect->time);
	log->column[LOG_EXECUTIONS] = find_column(line, dialect->executions);
	log->column[LOG_COVERAGE] = log->in_percent
	                                ? log->percent_column
	                                : find_column(line, log->counts_blocks ? dialect->blocks : dialect->edges);
	log->unit = log->in_percent ? UNIT_MAP_PERCENT : log->counts_blocks ? UNIT_BLOCKS : UNIT_EDGES;
	log->unit = log->in_percent && dialect->percent_unit ? dialect->percent_unit : log->unit;
	log->more_executions = find_column(line, dialect->more_executions);
	log->map_size_column = find_column(line, dialect->map_size);
	honour_chosen_column(log, parse, line);
	log->column[LOG_CORPUS] = find_column(line, dialect->corpus);
	log->column[LOG_CRASHES] = find_column(line, dialect->crashes);
	log->shape.fields = 0;
}

/* Some versions write another clock under the name unix_time. */
static void judge_clock(RowLog *log, double first_time)
{
	log->timed = true;
	log->builder.dated = log->says_unix_time && first_time >= 1e9;
	log->epoch_s = log->builder.dated ? epoch_of(first_time) : 0;
	log->ticks_per_s = log->in_milliseconds && !log->builder.dated ? 1000 : 1;
}

static inline void add_row(RowLog *log, const double value[LOG_FIELD_COUNT], size_t line)
{
	Sighting row = {log->ticks_per_s == 1 ? value[LOG_TIME] - log->epoch_s : value[LOG_TIME] / log->ticks_per_s,
	                value[LOG_EXECUTIONS],
	                /* Several versions write 0.00% before the first figure and at exit. */
	                {log->in_percent && value[LOG_COVERAGE] == 0 ? NAN : value[LOG_COVERAGE], value[LOG_CORPUS],
	                 value[LOG_CRASHES], NAN}};
	timeline_add(&log->builder, &row, line);
}

static void learn_shape(RowLog *log, unsigned fields)
{
	log->shape =
	    (RowShape){.fields = log->delimiter == ',' && fields == log->names && log->more_executions < 0 ? fields : 0,
	               .has_percent = log->in_percent && log->percent_column >= 0};
	memcpy(log->shape.column, log->column, sizeof log->column);
}

static bool has_right_width(RowLog *log, const Span *fields, unsigned count)
{
	/* Two rows glued together by a kill have their percentage in the wrong place. */
	bool aligned = log->percent_column >= 0 && (unsigned)log->percent_column < count &&
	               span_find(fields[log->percent_column], "%");
	if (log->names == CLASSIC_AFL_COLUMNS && count == CLASSIC_AFL_COLUMNS + 1 && aligned && !log->timed)
		log->column[LOG_EXECUTIONS] = (int)log->names++;
	/* Some versions of AFLNet do not name their two columns. */
	if (log->names == CLASSIC_AFL_COLUMNS && count == CLASSIC_AFL_COLUMNS + 2 && aligned && !log->timed)
		log->names = count;
	return count == log->names || (log->names == NEWER_AFL_COLUMNS && count == NEWEST_AFL_COLUMNS && aligned) ||
	       (log->names == NEWEST_AFL_COLUMNS && count == NEWER_AFL_COLUMNS && aligned && !log->in_percent);
}

/* LibAFL ends its header without a newline. The row that follows it in the same line, or nothing. */
static Span row_after_header(Span line)
{
	const char *last = span_find(line, "edges_found");
	Span rest = last ? span_after(line, (size_t)(last - line.at) + strlen("edges_found")) : (Span){"", 0};
	return rest.length && is_digit(rest.at[0]) ? rest : (Span){"", 0};
}

static void read_line(RowLog *log, Parse *parse, Span line)
{
	line = span_trim(line);
	if (!line.length || (log->names && line.at[0] == log->delimiter && count_fields(line, log->delimiter) == 1))
		return;
	if (!is_digit(line.at[0]) && is_header(log->dialect, line)) {
		Span row = row_after_header(line);
		read_header(log, parse, (Span){line.at, line.length - row.length});
		read_line(log, parse, row);
		return;
	}
	if (!log->names || line.at[0] == '#')
		return;
	Span fields[SCAN_MOST_FIELDS] = {0};
	unsigned count = split_fields(line, log->delimiter, fields);
	if (!has_right_width(log, fields, count)) {
		parse_complain(parse, "the row has %u fields, not %u", count, log->names);
		return;
	}
	double value[LOG_FIELD_COUNT];
	for (LogField field = 0; field < LOG_FIELD_COUNT; field++) {
		Span text = log->column[field] < 0 ? (Span){"", 0} : field_bare(fields[log->column[field]]);
		value[field] = field_number(text, log->delimiter != ',' && span_find(text, ",") ? ',' : '.');
		bool whole = value[field] == floor(value[field]) || field == LOG_TIME ||
		             (field == LOG_COVERAGE && (log->in_percent || !log->unit));
		if (log->column[field] >= 0 && !(known(value[field]) && whole) &&
		    (field == LOG_TIME || !text.length || !field_is_blank(text))) {
			parse_complain(parse, "field %d, '%.*s', is not a count", log->column[field] + 1, (int)MIN(text.length, 24),
			               text.at);
			return;
		}
	}
	if (log->more_executions >= 0)
		value[LOG_EXECUTIONS] += field_number(fields[log->more_executions], '.');
	if (log->map_size_column >= 0)
		log->map_size = field_number(fields[log->map_size_column], '.');
	if (!log->timed)
		judge_clock(log, value[LOG_TIME]);
	learn_shape(log, count);
	add_row(log, value, parse->line);
}

static double per_unit(const RowLog *log)
{
	return log->in_percent ? 100 : 1;
}

static void add_scanned_row(RowLog *log, const WholeRow *row, size_t line)
{
	double value[LOG_FIELD_COUNT] = {(double)row->time, (double)row->executions,
	                                 row->count[QUANTITY_COVERAGE] / per_unit(log), row->count[QUANTITY_CORPUS],
	                                 row->count[QUANTITY_CRASHES]};
	for (LogField field = 0; field < LOG_FIELD_COUNT; field++)
		value[field] = log->column[field] < 0 ? NAN : value[field];
	add_row(log, value, line);
}

void row_log_add_rows(RowLog *log, Parse *parse, const WholeRow *rows, size_t count)
{
	bool in_seconds = log->ticks_per_s == 1 && log->epoch_s == 0;
	for (size_t i = 0; i < count; i++) {
		add_scanned_row(log, &rows[i], parse->line + i + 1);
		if (in_seconds)
			i += timeline_add_steady(&log->builder, &rows[i], count - i - 1, per_unit(log));
	}
	parse->line += count;
}

static void scan_plain_rows(RowLog *log, Parse *parse, Span *lines)
{
	WholeRow rows[ROWS_PER_SCAN];
	for (size_t count = ROWS_PER_SCAN; count == ROWS_PER_SCAN;) {
		count = scan_rows(&log->shape, lines, rows, ROWS_PER_SCAN);
		row_log_add_rows(log, parse, rows, count);
	}
}

void row_log_feed(void *state, Parse *parse, Span lines)
{
	RowLog *log = state;
	for (bool after_damage = false;;) {
		/* Damage comes in stretches, in which the scanner would only read each row once more. */
		if (row_log_can_scan(log) && !after_damage)
			scan_plain_rows(log, parse, &lines);
		Span line;
		if (!parse_next_line(parse, &lines, &line))
			break;
		size_t complaints = parse->complaint_count;
		read_line(log, parse, line);
		after_damage = parse->complaint_count > complaints;
	}
}

void row_log_finish(void *state, Parse *parse, Span tail, Output *output)
{
	const RowLog *log = state;
	Setup setup = {.logs_no_end = log->dialect->only_at_finds};
	Record record = {.timeline = output_timeline(output, &log->builder),
	                 .unit = log->unit ? log->unit
	                                   : arena_string(output->arena, chosen_column(parse->settings, ROLE_COVERAGE))};
	if (log->map_size > 0)
		setup_add_fact(output->arena, &setup, FACT_MAP_SIZE, span_of(number_exact(output->arena, log->map_size)));
	if (setup.logs_no_end || setup.facts.count)
		record.setup = OUTPUT_KEEP(output, setup);
	/* LibAFL counts crashes only with a feature that is off by default. */
	if (record.timeline && known(log->map_size) &&
	    series_row_at(record.timeline->series[QUANTITY_CRASHES], INFINITY) == 0) {
		Timeline without = *record.timeline;
		without.series[QUANTITY_CRASHES] = (Series){0};
		record.timeline = OUTPUT_KEEP(output, without);
	}
	if (record.timeline)
		output_note_cut_row(output, parse, tail);
	else
		record.problem = log->names                   ? "the file has a header and no usable rows"
		                 : parse->line || tail.length ? "the file has no header that names its columns"
		                                              : "the file is empty";
	VEC_PUSH(output->arena, output->records, record);
}

void row_log_release(void *state)
{
	timeline_builder_free(&((RowLog *)state)->builder);
}
