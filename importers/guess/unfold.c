#include "importers/guess/unfold.h"

#include "importers/grid/fields.h"
#include "importers/guess/wide_table.h"

/* One column of the table, and the two cells that it becomes: its own and one that its name gives. */
typedef struct Fold {
	int column;
	const char *given;
} Fold;

typedef VEC(Fold) FoldList;

static bool is_key(const ColumnInfo *column)
{
	return column->meaning.role <= ROLE_TRIAL || column->meaning.role == ROLE_SEED ||
	       (column->content == CONTENT_WORDS && column->meaning.role == ROLE_NONE && !column->meaning.is_summary);
}

static bool has_trials(ColumnList columns)
{
	return columns_best(columns, ROLE_TRIAL) >= 0 || columns_best(columns, ROLE_SEED) >= 0;
}

static void unfold(Shaping *shaping, const Region *region, ColumnList columns, FoldList folds, const char *own_name,
                   const char *given_name, Grid *grid)
{
	Arena *arena = &shaping->scratch;
	NameList header = {0};
	VEC(int) keys = {0};
	VEC_EACH (column, columns) {
		int index = (int)(column - columns.at);
		if (is_key(column) && index != folds.at->column) {
			VEC_PUSH(arena, keys, index);
			VEC_PUSH(arena, header, column->name);
		}
	}
	VEC_PUSH(arena, header, given_name);
	VEC_PUSH(arena, header, own_name);
	Span *cells = ARENA_NEW(arena, Span, header.count);
	for (size_t i = 0; i < header.count; i++)
		cells[i] = span_of(header.at[i]);
	grid->style = region->grid->style;
	grid_add_row(grid, shaping->parse, (Cells){cells, header.count}, 1);
	for (size_t row = region->from; row < region->to; row++) {
		size_t line = region->grid->rows.at[row].line;
		for (size_t i = 0; i < keys.count; i++)
			cells[i] = grid_cell(region->grid, row, keys.at[i]);
		VEC_EACH (fold, folds) {
			cells[header.count - 2] = span_of(fold->given);
			cells[header.count - 1] = grid_cell(region->grid, row, fold->column);
			grid_add_row(grid, shaping->parse, (Cells){cells, header.count}, line);
		}
	}
}

/* The seconds in a name that ends in a number and a unit of time; else unknown. */
static double time_at_end(const char *name, Span *stem)
{
	*stem = (Span){name, strcspn(name, "0123456789")};
	Span rest = span_of(name + stem->length);
	return rest.length && is_letter(rest.at[rest.length - 1]) ? field_duration(rest, 1) : NAN;
}

bool unfold_times(Shaping *shaping, const Region *region, ColumnList columns, Grid *long_table)
{
	enum { FEWEST_TIMES = 3 };
	Arena *arena = &shaping->scratch;
	FoldList folds = {0};
	Span first = {"", 0};
	double before_s = -1;
	VEC_EACH (column, columns) {
		if (column->meaning.role == ROLE_TIME || column->meaning.rank < 0)
			return false;
		if (!is_value_column(column))
			continue;
		Span stem;
		double time_s = time_at_end(column->name, &stem);
		first = folds.count ? first : stem;
		if (!(time_s > before_s) || stem.length != first.length || memcmp(stem.at, first.at, stem.length) != 0)
			return false;
		VEC_PUSH(arena, folds, (Fold){(int)(column - columns.at), arena_printf(arena, "%.3fs", time_s)});
		before_s = time_s;
	}
	if (folds.count < FEWEST_TIMES || !has_trials(columns))
		return false;
	char key[HEADER_KEY_BYTES];
	header_key(first, key);
	unfold(shaping, region, columns, folds, meaning_of(key).role == ROLE_COVERAGE ? key : "value", "time", long_table);
	return true;
}

static bool names_time_to_event(const char *name)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(name), key);
	return text_starts(key, "time_to_") || span_among((Span){key, strcspn(key, "_")}, "tte ttb");
}

static bool rows_are_trials(const Region *region, ColumnList columns)
{
	Arena arena = {0};
	Partition trials = partition_whole(&arena, region->to - region->from);
	VEC_EACH (column, columns)
		if (is_key(column))
			trials = partition_refine(&arena, trials, region_partition(&arena, region, (int)(column - columns.at)));
	arena_free(&arena);
	return trials.groups == trials.items;
}

static bool is_time_to_event(const ColumnInfo *column)
{
	return column->meaning.rank >= 0 && !column->meaning.is_summary && names_time_to_event(column->name);
}

static bool has_clock(ColumnList columns)
{
	VEC_EACH (column, columns)
		if (column->meaning.role == ROLE_TIME && !column->meaning.is_duration && !is_time_to_event(column))
			return true;
	return false;
}

/* A run has one time to an event, so beside that an iter without repeats counts runs. */
static void take_iterations_for_trials(const Region *region, ColumnList columns)
{
	int step = columns_best(columns, ROLE_STEP);
	if (step < 0 || !names_iterations(columns.at[step].name))
		return;
	Meaning as_steps = columns.at[step].meaning;
	columns.at[step].meaning = meaning_of("iteration");
	if (!rows_are_trials(region, columns))
		columns.at[step].meaning = as_steps;
}

static void spend(ColumnInfo *column)
{
	*column = (ColumnInfo){column->name, {ROLE_NONE}, CONTENT_NOTHING, .taken = true};
}

/* Such a time is the coverage's clock only where nothing else is, and a trial has several rows. */
static void keep_events_from_the_clock(Shaping *shaping, const Region *region, ColumnList columns)
{
	bool rows_may_be_trials =
	    has_trials(columns) ? rows_are_trials(region, columns) : columns_best(columns, ROLE_CONFIG) >= 0;
	if (columns_best(columns, ROLE_COVERAGE) < 0 ||
	    !(rows_may_be_trials || has_clock(columns) || columns_best(columns, ROLE_STEP) >= 0))
		return;
	VEC_EACH (column, columns)
		if (is_time_to_event(column)) {
			notice_add(shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
			           " %s is not read, since that takes one such column and a numbered row for each trial",
			           column->name);
			spend(column);
		}
}

bool unfold_event(Shaping *shaping, const Region *region, ColumnList columns, Grid *long_table)
{
	ColumnInfo *event = NULL;
	size_t events = 0;
	bool has_others = false;
	VEC_EACH (column, columns)
		if (is_time_to_event(column)) {
			event = column;
			events++;
		} else {
			has_others |= !is_key(column);
		}
	if (!event || columns_best(columns, ROLE_BUG) >= 0)
		return false;
	if (!has_trials(columns) && !has_clock(columns))
		take_iterations_for_trials(region, columns);
	if (events > 1 || region->units.count || !has_trials(columns) ||
	    (has_others && !rows_are_trials(region, columns))) {
		keep_events_from_the_clock(shaping, region, columns);
		return false;
	}
	Fold fold = {(int)(event - columns.at), event->name};
	const char *time = "time";
	char key[HEADER_KEY_BYTES];
	header_key(span_of(event->name), key);
	for (Span rest = span_of(key), word; span_next(&rest, '_', &word);)
		if (seconds_in_unit(word) > 0)
			time = arena_printf(&shaping->scratch, "time_%.*s", (int)word.length, word.at);
	unfold(shaping, region, columns, (FoldList){&fold, 1}, time, "bug", long_table);
	spend(event);
	return true;
}
