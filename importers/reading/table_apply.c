#include "importers/reading/table_apply.h"

#include "core/base/unicode.h"
#include "importers/format/bug_limit.h"
#include "importers/grid/fields.h"
#include "importers/reading/row_numbers.h"

#include <stdio.h>
#include <string.h>

enum { MOST_SERIES_KEYS = 1 + MOST_KEYS + MOST_HEADING_KEYS + 1 };

/* One pass over the rows, for one column of results. */
typedef struct TablePass {
	const TableReading *reading;
	const ColumnReading *result;
	TableSeries *series;
	Parse *parse;
	NumberReader numbers;
	Key keys[MOST_SERIES_KEYS];
	int key_columns[MOST_SERIES_KEYS]; /* -1 where the key has its value already */
	CellAbove above[MOST_SERIES_KEYS];
	Span values[MOST_SERIES_KEYS];
	size_t key_count, row;
	size_t needed; /* the cells that a row must have */
	char ordinal[24];
	double highest;
	int machine_key; /* -1 for none */
	Clock start_clock;
	Draft *draft; /* of the row before, until a key changes */
} TablePass;

static Span cell_as(const TablePass *pass, Role role)
{
	return region_cell(&pass->reading->region, pass->row, pass->numbers.column[role]);
}

static bool has(const TablePass *pass, Role role)
{
	return pass->numbers.column[role] >= 0;
}

static bool is_timed(const TablePass *pass)
{
	return has(pass, ROLE_TIME) || has(pass, ROLE_STEP) || known(pass->result->at_s);
}

/* Nobody can mend what a program wrote, so such a row is only counted. */
static void pass_over_row(TablePass *pass, const char *lack, const char *what)
{
	if (!pass->reading->is_written)
		parse_complain(pass->parse, "the row %s no %s", lack, what);
	else if (!pass->result->measurement)
		pass->series->empty_rows++;
}

static bool row_fits(const TablePass *pass)
{
	const TableReading *reading = pass->reading;
	const Region *region = &reading->region;
	size_t width = grid_width(region->grid, region->rows[pass->row]), expected = region->header.count;
	if (reading->is_written || reading->is_wide || expected == 1 ||
	    ((width <= expected || reading->has_open_end) && width >= pass->needed && width > 1))
		return true;
	parse_complain(pass->parse, "the row has %zu fields, not %zu", width, expected);
	return false;
}

/* Where a row is one of many that a program wrote, or a cell one of many in its row, an empty one is nobody's. */
static bool is_vacant(TablePass *pass)
{
	if (pass->result->not_run && pass->result->not_run[pass->row])
		return true;
	if (pass->reading->is_wide)
		return is_timed(pass) ? field_is_blank(cell_as(pass, ROLE_COVERAGE)) : !cell_as(pass, ROLE_COVERAGE).length;
	if (!pass->reading->is_written)
		return false;
	for (Role role = ROLE_COVERAGE; role <= ROLE_END; role++)
		if (role != ROLE_TIME && role != ROLE_STEP && cell_as(pass, role).length)
			return false;
	pass_over_row(pass, "has", "value");
	return true;
}

static bool read_keys(TablePass *pass)
{
	const TableReading *reading = pass->reading;
	for (size_t i = 0; i < pass->key_count; i++) {
		int column = pass->key_columns[i];
		const Key *key = &pass->keys[i];
		if (column < 0)
			continue;
		Span value = reading->columns.at[column].fills_down
		                 ? region_cell_or_above(&reading->region, pass->row, column, &pass->above[i])
		                 : region_cell(&reading->region, pass->row, column);
		if (key->is_seed && field_is_blank(value))
			value.length = 0;
		if (value.length != pass->values[i].length || memcmp(value.at, pass->values[i].at, value.length) != 0)
			pass->draft = NULL;
		pass->values[i] = value;
		if (!value.length && key->role < ID_ROLES &&
		    (key->force == FORCE_DEFINES || (reading->is_wide && key->force))) {
			pass_over_row(pass, "names", role_name(key->role));
			return false;
		}
	}
	return true;
}

typedef struct Ordinal {
	size_t count;
	double time_s; /* of the row before */
} Ordinal;

/* Rows are counted within what the format defines, so that a column of remarks does not restart the count. */
static Span number_row(TablePass *pass, Span measurement)
{
	bool defined = false;
	EACH (key, pass->keys, pass->key_count)
		defined |= key->role == ROLE_CONFIG && key->force == FORCE_DEFINES;
	Buffer key = {0};
	buffer_append(&key, &pass->result->at_s, sizeof pass->result->at_s);
	buffer_append(&key, measurement.at, measurement.length);
	for (size_t i = 0; i < pass->key_count; i++)
		if (!pass->keys[i].is_seed && (int)i != pass->machine_key &&
		    (!defined || pass->keys[i].force || pass->key_columns[i] < 0))
			buffer_printf(&key, "\n%.*s", (int)pass->values[i].length, pass->values[i].at);
	Map *ordinals = &pass->series->ordinals;
	MapEntry *entry = map_entry(ordinals, span_of_buffer(&key));
	buffer_free(&key);
	Ordinal *ordinal = entry->value = entry->value ? entry->value : ARENA_NEW(&ordinals->keys, Ordinal, 1);
	bool by_restart = pass->reading->numbering == NUMBERED_BY_RESTART;
	double time_s = NAN;
	if (by_restart)
		row_time(&pass->numbers, &(Parse){0}, pass->row, &time_s);
	ordinal->count += !by_restart || !ordinal->count || time_s < ordinal->time_s;
	ordinal->time_s = known_or(time_s, ordinal->time_s);
	return (Span){pass->ordinal, (size_t)snprintf(pass->ordinal, sizeof pass->ordinal, "%zu", ordinal->count)};
}

static Draft *draft_of(TablePass *pass)
{
	const TableReading *reading = pass->reading;
	bool numbers = reading->numbering != NUMBERED_BY_NAME;
	if (pass->draft && !numbers && !has(pass, ROLE_MEASUREMENT) && !has(pass, ROLE_RULE))
		return pass->draft;
	Span named = cell_as(pass, ROLE_MEASUREMENT),
	     measurement = pass->result->measurement ? span_of(pass->result->measurement) : named;
	if (numbers)
		pass->values[pass->key_count] = number_row(pass, measurement);
	Draft *draft = series_set_draft(&pass->series->set, pass->parse, (Keys){pass->keys, pass->key_count + numbers},
	                                pass->values, measurement);
	if (!draft)
		return NULL;
	draft->record.neutral = draft->record.measurement && named.length;
	draft->timing = reading->is_logged ? TIMING_AS_LOGGED : TIMING_ANY_ORDER;
	if (has(pass, ROLE_STEP))
		draft->timing = TIMING_STEPS;
	draft->lone_row_is_total = has(pass, ROLE_TIME) && reading->columns.at[pass->numbers.column[ROLE_TIME]].is_duration;
	draft->may_end_unseen = has(pass, ROLE_TIME) && !has(pass, ROLE_END) && !has(pass, ROLE_RULE) &&
	                        !reading->is_wide && !reading->has_producer;
	if (span_is(cell_as(pass, ROLE_RULE), "step"))
		draft->rule = RULE_STEP;
	return pass->draft = draft;
}

static void add_final_values(Draft *draft, const Sighting *row)
{
	for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++) {
		if (fabs(draft->totals.value[quantity] - row->value[quantity]) > 0)
			draft->record.problem =
			    "the table gives the trial two different values, and has no time column to order them";
		draft->totals.value[quantity] = known_or(row->value[quantity], draft->totals.value[quantity]);
		draft->has_totals |= known(row->value[quantity]);
	}
	draft->totals.executions = known_or(row->executions, draft->totals.executions);
}

/* Without a column of bugs there is one, which goes by the name of the column that tells of it. */
static void add_bug(TablePass *pass, Draft *draft, double time_s)
{
	Arena *arena = &pass->series->set.arena;
	Span bug = cell_as(pass, ROLE_BUG);
	if (!has(pass, ROLE_BUG))
		bug = span_of(
		    pass->reading->columns.at[pass->numbers.column[has(pass, ROLE_TIME_TO_BUG) ? ROLE_TIME_TO_BUG : ROLE_FOUND]]
		        .name);
	draft->has_bugs = draft->bugs.labelled = true;
	draft->bugs.only_finders = pass->reading->only_finders;
	if (bug.length &&
	    !bug_log_add_within_limit(arena, &draft->bugs, (BugEvent){text_printable(arena, bug), NAN, time_s}))
		error_set(&pass->parse->refusal, TOO_MANY_BUGS);
}

static void add_totals(Draft *draft, const RowNumbers *numbers)
{
	if (known(numbers->rate)) {
		draft->rate_sum += numbers->rate;
		draft->rate_count++;
	}
	draft->totals.map_size = known_or(numbers->map_size, draft->totals.map_size);
	draft->totals.duration_s = fmax(draft->totals.duration_s, numbers->end_s);
	Cost *cost = &draft->totals.cost;
	*cost = (Cost){fmax(cost->memory, numbers->cost.memory), fmax(cost->cpu_s, numbers->cost.cpu_s)};
	draft->has_totals |= known(numbers->end_s) || known(cost->memory) || known(cost->cpu_s);
}

/* As Unix time. A spreadsheet may have saved it as its days, from 1982 to 2119. */
static double start_date(TablePass *pass, Span cell)
{
	double time_s = NAN;
	if (!clock_read(pass->start_clock, pass->reading->region.grid->style, pass->parse, cell, &time_s))
		return NAN;
	if (time_s > 30000 && time_s < 80000)
		return round(seconds_of_spreadsheet_days(time_s));
	if (!(time_s < 1e8))
		return time_s;
	parse_complain(pass->parse, "the start is no date");
	return NAN;
}

/* From the first row of a series that has any. */
static void read_provenance(TablePass *pass, Draft *draft)
{
	Arena *arena = &pass->series->set.arena;
	Span stored = cell_as(pass, ROLE_PROVENANCE), start = cell_as(pass, ROLE_START),
	     machine = pass->machine_key < 0 ? (Span){"", 0} : pass->values[pass->machine_key];
	if (!stored.length && !start.length && !machine.length)
		return;
	Provenance provenance = provenance_parse(arena, stored);
	if (!field_is_blank(machine))
		provenance.of[DETAIL_MACHINE] = text_printable(arena, machine);
	if (start.length)
		provenance.of[DETAIL_START] = provenance_date(arena, start_date(pass, start));
	series_set_describe(&pass->series->set, draft, &provenance);
}

static void read_values(TablePass *pass, Draft *draft)
{
	const TableReading *reading = pass->reading;
	RowNumbers numbers = row_numbers(&pass->numbers, pass->parse, pass->row);
	if (!numbers.usable)
		return;
	Sighting row = numbers.sighting;
	row.time_s = known_or(pass->result->at_s, row.time_s);
	if (reading->keeps_highest && known(row.value[QUANTITY_COVERAGE]))
		row.value[QUANTITY_COVERAGE] = pass->highest = fmax(pass->highest, row.value[QUANTITY_COVERAGE]);
	if (pass->numbers.clock.time_of_day)
		row.time_s = clock_date_after(draft->rows.count ? VEC_LAST(draft->rows).time_s : NAN, row.time_s);
	bool any = known(row.executions) && reading->is_logged;
	EACH (value, row.value, QUANTITY_COUNT)
		any |= known(*value);
	if (known(row.value[QUANTITY_COVERAGE]))
		draft->record.unit = pass->result->unit;
	add_totals(draft, &numbers);
	if (!draft->provenance)
		read_provenance(pass, draft);
	if (reads_bugs(&pass->numbers))
		add_bug(pass, draft, numbers.bug_s);
	if (!is_timed(pass))
		add_final_values(draft, &row);
	else if (any && known(row.time_s))
		draft_add_row(draft, &row, pass->parse->line);
	else if (!reads_bugs(&pass->numbers) && !known(numbers.rate) && (any || !cell_as(pass, ROLE_COVERAGE).length))
		pass_over_row(pass, "has", any ? "time" : "value");
}

static void add_key(TablePass *pass, Key key, int column)
{
	pass->keys[pass->key_count] = key;
	pass->key_columns[pass->key_count] = column;
	pass->values[pass->key_count++] = span_of(column < 0 ? key.value : "");
	if (key.force == FORCE_DEFINES)
		pass->needed = MAX(pass->needed, (size_t)(column + 1));
}

static void choose_keys(TablePass *pass)
{
	const TableReading *reading = pass->reading;
	EACH (key, reading->region.keys.at, reading->region.keys.count)
		add_key(pass, *key, -1);
	VEC_EACH (column, reading->columns) {
		bool is_seed = column->role == ROLE_SEED;
		if (column->role == ROLE_MACHINE) {
			/* Each machine may number its trials from 1. */
			pass->machine_key = (int)pass->key_count;
			add_key(pass, (Key){column->name, NULL, ROLE_TRIAL, FORCE_QUALIFIES}, (int)(column - reading->columns.at));
		} else if (column->role == ROLE_FACTOR) {
			add_key(pass, (Key){column->name, NULL, ROLE_NONE}, (int)(column - reading->columns.at));
		} else if (column_is_key(column)) {
			add_key(pass, (Key){column->name, NULL, is_seed ? ROLE_NONE : column->role, column->force, is_seed},
			        (int)(column - reading->columns.at));
		}
	}
	EACH (key, pass->result->keys.at, pass->result->keys.count)
		add_key(pass, *key, -1);
	pass->keys[pass->key_count] = (Key){ROW_KEY, NULL, ROLE_TRIAL, FORCE_NAME};
}

static Clock clock_in(const TableReading *reading, int column)
{
	return clock_of(&reading->region, column, column < 0 ? 0 : reading->columns.at[column].unit_s);
}

/* What all results of a table have in common. */
static NumberReader table_numbers(const TableReading *reading)
{
	NumberReader reader = {&reading->region, reading->words, .more_crashes = -1};
	int *column = reader.column;
	for (Role role = 0; role < ROLE_COUNT; role++)
		column[role] = table_reading_column(reading, role);
	for (int i = column[ROLE_CRASHES] + 1; column[ROLE_CRASHES] >= 0 && (size_t)i < reading->columns.count; i++)
		if (reading->columns.at[i].role == ROLE_CRASHES)
			reader.more_crashes = i;
	reader.clock = clock_in(reading, column[ROLE_TIME]);
	return reader;
}

/* The other counts, and the bugs, go with the main result alone. */
static NumberReader numbers_for(const TableReading *reading, const NumberReader *table, const ColumnReading *result,
                                int index)
{
	NumberReader reader = *table;
	int *column = reader.column;
	for (Role role = 0; role < ROLE_COUNT; role++) {
		bool is_shared = role == ROLE_MEASUREMENT || role == ROLE_STEP || role == ROLE_END || role == ROLE_RULE ||
		                 role == ROLE_START || role == ROLE_PROVENANCE;
		column[role] = is_shared || !result->measurement ? column[role] : -1;
	}
	reader.more_crashes = result->measurement ? -1 : reader.more_crashes;
	column[ROLE_COVERAGE] = index;
	if (result->clock != table->column[ROLE_TIME])
		reader.clock = clock_in(reading, result->clock);
	column[ROLE_TIME] = result->clock;
	column[ROLE_MISSED] = result->missed;
	column[ROLE_MAP_SIZE] = result->map_size;
	reader.bug_clock = clock_in(reading, column[ROLE_TIME_TO_BUG]);
	reader.end_clock = clock_in(reading, column[ROLE_END]);
	return reader;
}

static void read_result(const TableReading *reading, const NumberReader *numbers, const ColumnReading *result,
                        int index, Parse *parse, TableSeries *series)
{
	/* The pass for the main result makes the complaints about these rows. */
	Parse quiet = {.settings = parse->settings};
	TablePass pass = {reading,
	                  result,
	                  series,
	                  result->measurement ? &quiet : parse,
	                  numbers_for(reading, numbers, result, index),
	                  .highest = NAN,
	                  .machine_key = -1};
	pass.start_clock = clock_in(reading, pass.numbers.column[ROLE_START]);
	pass.numbers.workers = parse->workers;
	choose_keys(&pass);
	for (; pass.row < reading->region.count && !parse_refused(pass.parse); pass.row++) {
		pass.parse->line = region_line(&reading->region, pass.row);
		Draft *draft = row_fits(&pass) && !is_vacant(&pass) && read_keys(&pass) ? draft_of(&pass) : NULL;
		if (draft)
			read_values(&pass, draft);
	}
	number_reader_free(&pass.numbers);
}

void table_reading_apply(const TableReading *reading, Parse *parse, TableSeries *series)
{
	const NumberReader numbers = table_numbers(reading);
	bool has_main = false;
	VEC_EACH (column, reading->columns)
		if (column->role == ROLE_COVERAGE && !column->measurement) {
			read_result(reading, &numbers, column, (int)(column - reading->columns.at), parse, series);
			has_main = true;
		}
	if (!has_main) {
		ColumnReading none = {.at_s = NAN, .clock = numbers.column[ROLE_TIME], .missed = -1, .map_size = -1};
		read_result(reading, &numbers, &none, -1, parse, series);
	}
	VEC_EACH (column, reading->columns)
		if (column->role == ROLE_COVERAGE && column->measurement)
			read_result(reading, &numbers, column, (int)(column - reading->columns.at), parse, series);
}

void table_series_free(TableSeries *series)
{
	series_set_free(&series->set);
	map_free(&series->ordinals);
}
