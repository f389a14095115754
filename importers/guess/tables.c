#include "importers/guess/tables.h"

#include "core/base/shell.h"
#include "importers/grid/fields.h"
#include "importers/guess/events.h"
#include "importers/guess/hints.h"
#include "importers/guess/long_table.h"
#include "importers/guess/means.h"
#include "importers/guess/unfold.h"
#include "importers/guess/units_row.h"
#include "importers/guess/wide_table.h"

enum { MOST_ROWS_BEFORE_HEADER = 25, MOST_HEADER_ROWS = 4, MOST_COLUMNS = 20000 };
#define TOO_MANY_COLUMNS "it has more columns than the limit of 20,000"

/* Whether its names alone make a long table: coverage or a bug, beside a key or a clock. */
static bool names_suffice(NameList header, const Settings *settings)
{
	bool has[ROLE_COUNT + 1] = {0};
	size_t plain_coverage = 0;
	VEC_EACH (name, header) {
		Meaning meaning = meaning_of(*name);
		bool is_chosen =
		    meaning.role != ROLE_NONE && meaning.role > ROLE_TRIAL && chosen_column(settings, meaning.role);
		has[meaning.role] |= !is_chosen && !meaning.is_compound && (meaning.role != ROLE_COVERAGE || meaning.unit);
		plain_coverage += meaning.role == ROLE_COVERAGE;
	}
	for (Role role = 0; role < ROLE_COUNT; role++)
		has[role] |= chosen_column(settings, role) && column_named(header, chosen_column(settings, role)) >= 0;
	bool keyed = has[ROLE_CONFIG] || has[ROLE_TARGET] || has[ROLE_TRIAL] || has[ROLE_SEED];
	return (has[ROLE_COVERAGE] && (keyed || has[ROLE_TIME])) || (has[ROLE_BUG] && has[ROLE_TIME]) ||
	       (has[ROLE_CONFIG] && has[ROLE_TRIAL] && !plain_coverage && (has[ROLE_CRASHES] || has[ROLE_BUG_COUNT]));
}

static size_t count_values(ColumnList columns)
{
	size_t count = 0;
	VEC_EACH (column, columns)
		count += is_value_column(column) && !names_a_place(column->name) &&
		         (column > columns.at || columns.count == 1 || column->meaning.role == ROLE_COVERAGE ||
		          (*column->name && !text_among(column->name, "index id no # n")));
	return count;
}

/* Several columns count the same thing, as cov_run1 and cov_run2 do. */
static bool coverage_repeats(ColumnList columns, int best)
{
	VEC_EACH (column, columns)
		if (column != &columns.at[best] && column->meaning.role == ROLE_COVERAGE &&
		    column->meaning.rank == columns.at[best].meaning.rank)
			return true;
	return false;
}

static bool lacks_chosen_column(Shaping *shaping, const Region *region)
{
	static const Role needed[] = {ROLE_COVERAGE, ROLE_TIME};
	EACH (role, needed, COUNT_OF(needed)) {
		const char *name = chosen_column(shaping->parse->settings, *role);
		if (name && column_named(region->header, name) < 0)
			return !error_set(&shaping->why_not, "it has no column '%s', which --column names, only %s", name,
			                  names_in_words(&shaping->scratch, region->header, 12));
	}
	return false;
}

static bool has_other_counts(ColumnList columns)
{
	for (Role role = ROLE_CORPUS; role <= ROLE_EXECUTIONS; role++)
		if (role != ROLE_TIME && columns_best(columns, role) >= 0)
			return true;
	return columns_best(columns, ROLE_BUG) >= 0 && columns_best(columns, ROLE_TIME) >= 0;
}

static void explain_absence(Shaping *shaping, const Region *region, ColumnList columns)
{
	NameList summaries = {0};
	VEC_EACH (column, columns)
		if (column->meaning.is_summary && column->content != CONTENT_NOTHING)
			VEC_PUSH(&shaping->scratch, summaries, column->name);
	if (summaries.count)
		error_set(
		    &shaping->why_not,
		    "it holds only summaries, such as %s, and a test takes single trials; --column edges=NAME reads one anyway",
		    summaries.at[0]);
	else
		error_set(&shaping->why_not,
		          "no column holds coverage or another result; its names are %s. --column edges=NAME names one",
		          names_in_words(&shaping->scratch, region->header, 12));
}

/* False for a table of another kind. */
static bool read_events(Shaping *shaping, const Region *region, ColumnList columns)
{
	Events events = shaping->is_log ? (Events){-1} : events_of(region, columns);
	if (events.column < 0)
		return false;
	const char *name = columns.at[events.column].name;
	if (!events.is_sure) {
		error_set(&shaping->why_not,
		          "it has no coverage, and a time for each '%s' of a trial; --column %s reads that as the time to find "
		          "a bug, where an empty one means never",
		          name, shell_word(&shaping->scratch, arena_printf(&shaping->scratch, "bug=%s", name)));
		return true;
	}
	notice_add(shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
	           " each '%s' is taken for a bug, and its time for when it was found; an empty one means never", name);
	columns.at[events.column].meaning = (Meaning){ROLE_BUG};
	shaping->sure = true;
	read_long_table(shaping, region, columns, -1);
	return true;
}

static void read_by_shape(Shaping *shaping, const Region *region, ColumnList columns, const NameList *upper,
                          size_t upper_count);

/* False where something is left to be read. */
static bool read_unfolded(Shaping *shaping, const Region *region, ColumnList columns, bool has_upper_headers)
{
	Grid grid = {0};
	bool of_times = !shaping->is_log && !has_upper_headers && unfold_times(shaping, region, columns, &grid);
	bool unfolds = of_times || (!shaping->is_log && unfold_event(shaping, region, columns, &grid));
	if (unfolds && grid.rows.count) {
		Region unfolded = {&grid, grid_names(&shaping->scratch, &grid, 0), 1, grid.rows.count, region->keys};
		ColumnList unfolded_columns = columns_describe(shaping, &unfolded);
		/* Its name alone may not show that a column numbers the trials. */
		int trial = columns_best(columns, ROLE_TRIAL),
		    copy = trial < 0 ? -1 : column_named(unfolded.header, columns.at[trial].name);
		if (copy >= 0)
			unfolded_columns.at[copy].meaning = columns.at[trial].meaning;
		read_by_shape(shaping, &unfolded, unfolded_columns, NULL, 0);
	}
	grid_free(&grid);
	return of_times || (unfolds && columns_best(columns, ROLE_COVERAGE) < 0 && !has_other_counts(columns));
}

void read_region(Shaping *shaping, const Region *region, const NameList *upper, size_t upper_count)
{
	/* fuzzstat's own tables would count every trial a second time. */
	if (column_among(region->header, "included p_adj") >= 0 && column_among(region->header, "flags verdict") >= 0) {
		error_set(&shaping->why_not, "it is one of fuzzstat's own tables");
		return;
	}
	ColumnList columns = columns_describe(shaping, region);
	const Producer *producer = producer_of(region->header);
	if (producer)
		read_producer_table(shaping, region, columns, producer);
	else if (!lacks_chosen_column(shaping, region))
		read_by_shape(shaping, region, columns, upper, upper_count);
}

static void read_by_shape(Shaping *shaping, const Region *region, ColumnList columns, const NameList *upper,
                          size_t upper_count)
{
	if (read_events(shaping, region, columns) || read_unfolded(shaping, region, columns, upper_count > 0))
		return;
	if (!chosen_column(shaping->parse->settings, ROLE_COVERAGE) && holds_only_means(region, columns)) {
		explain_absence(shaping, region, columns);
		return;
	}
	int coverage = columns_best(columns, ROLE_COVERAGE);
	bool sufficient = names_suffice(region->header, shaping->parse->settings);
	size_t values = count_values(columns);
	bool repeats = coverage >= 0 && coverage_repeats(columns, coverage) &&
	               (upper_count || columns.at[coverage].meaning.is_compound);
	if (!repeats && (coverage >= 0 ? !upper_count || sufficient : sufficient)) {
		shaping->sure |= sufficient || (columns.at[coverage].meaning.unit && columns_best(columns, ROLE_TIME) >= 0);
		read_long_table(shaping, region, columns, coverage);
	} else if (shaping->is_log) {
		error_set(&shaping->why_not, "its lines name no coverage; --column edges=NAME names one of %s",
		          names_in_words(&shaping->scratch, region->header, 12));
	} else if (values > 1 || (values && upper_count)) {
		read_wide_table(shaping, region, columns, upper, upper_count);
	} else if (values) {
		size_t last = columns.count - 1;
		while (!is_value_column(&columns.at[last]) || names_a_place(columns.at[last].name))
			last--;
		if (counter_start(columns.at[last].name))
			read_wide_table(shaping, region, columns, upper, upper_count);
		else
			read_long_table(shaping, region, columns, (int)last);
	} else if (has_other_counts(columns)) {
		read_long_table(shaping, region, columns, -1);
	} else {
		explain_absence(shaping, region, columns);
	}
}

typedef struct RowCensus {
	size_t filled, numbers;
} RowCensus;

static RowCensus census_of(const Grid *grid, size_t row)
{
	RowCensus census = {0};
	for (size_t column = 0; column < grid_width(grid, row); column++) {
		Span cell = grid_cell(grid, row, (int)column);
		census.filled += cell.length > 0;
		census.numbers += is_number_cell(cell);
	}
	return census;
}

/* 1, 2, 3, 1, 2, 3 under a row of names, or alone at the top, are the numbers of runs. */
static bool numbers_runs(const Grid *grid, size_t row)
{
	double last = NAN;
	size_t counted = 0;
	for (size_t column = 0; column < grid_width(grid, row); column++) {
		Span cell = grid_cell(grid, row, (int)column);
		double number = field_number(cell, '.');
		if (known(number) && (!column || (number != last + 1 && !(number <= 1 && number != last))))
			return false;
		counted += known(number);
		last = number;
	}
	return counted >= 2 && row + 1 < grid->rows.count;
}

static size_t first_data_row(const Grid *grid, size_t from)
{
	size_t widest = 0, row = from, end = MIN(grid->rows.count, from + MOST_ROWS_BEFORE_HEADER + MOST_HEADER_ROWS);
	for (size_t i = from; i < end; i++)
		widest = MAX(widest, census_of(grid, i).filled);
	bool has_runs = false;
	for (; row < end; row++) {
		RowCensus census = census_of(grid, row);
		/* A few cells above a wide table are remarks, unless rows like them follow. */
		bool is_regular = census.numbers > 1 && row + 3 < grid->rows.count &&
		                  census_of(grid, row + 1).numbers == census.numbers &&
		                  census_of(grid, row + 3).numbers == census.numbers;
		if (!census.numbers || (3 * census.filled <= widest && !is_regular) || (census.filled == 1 && widest > 1))
			continue;
		Meaning first = meaning_of(grid_cell(grid, row, 0).at);
		bool under_names = row > from && census_of(grid, row - 1).filled > 1;
		bool may_count = !under_names || !grid_cell(grid, row, 0).length || first.role != ROLE_NONE;
		if (has_runs || !may_count || !numbers_runs(grid, row))
			break;
		has_runs = true;
	}
	return row;
}

/* A column of the names of statistics, as syz-testbed writes it, is a header that stands upright. */
static bool names_stand_upright(Shaping *shaping, const Grid *grid, size_t from)
{
	size_t known_names = 0;
	bool has_coverage = false;
	NameList names = {0};
	for (size_t row = from; row < grid->rows.count && grid->rows.count - from < 200; row++) {
		const char *name = grid_cell(grid, row, 0).at;
		Meaning meaning = meaning_of(name);
		if (names_find(names, name) >= 0)
			return false;
		VEC_PUSH(&shaping->scratch, names, name);
		known_names += meaning.role >= ROLE_COVERAGE && meaning.role <= ROLE_EXECUTIONS;
		has_coverage |= meaning.role == ROLE_COVERAGE && !meaning.is_compound;
	}
	return has_coverage && known_names >= 2;
}

static void read_upright(Shaping *shaping, const Grid *grid, size_t header_row, Keys keys)
{
	Grid turned = {.style = grid->style};
	size_t count = grid->rows.count - header_row;
	Span *cells = ARENA_NEW(&shaping->scratch, Span, count);
	for (size_t column = 0; column < grid_width(grid, header_row); column++) {
		for (size_t i = 0; i < count; i++)
			cells[i] = i || column ? grid_cell(grid, header_row + i, (int)column) : span_of("header");
		grid_add_row(&turned, shaping->parse, (Cells){cells, count}, grid->rows.at[header_row].line);
	}
	if (turned.rows.count) {
		Region region = {&turned, grid_names(&shaping->scratch, &turned, 0), 1, turned.rows.count, keys};
		region_take_units(shaping, &region);
		read_region(shaping, &region, NULL, 0);
	}
	grid_free(&turned);
}

static bool never_falls(const Grid *grid, int column)
{
	for (size_t row = 1; row < grid->rows.count; row++)
		if (!(field_number(grid_cell(grid, row, column), '.') >= field_number(grid_cell(grid, row - 1, column), '.')))
			return false;
	return true;
}

/* A clock and several numbers, which go by their places. */
static void read_numbered_columns(Shaping *shaping, const Grid *grid, Keys keys)
{
	Arena *arena = &shaping->scratch;
	if (grid_width(grid, 0) > MOST_COLUMNS) {
		error_set(&shaping->why_not, TOO_MANY_COLUMNS);
		return;
	}
	NameList header = {0}, rising = {0};
	VEC_PUSH(arena, header, "time");
	while (header.count < grid_width(grid, 0)) {
		const char *name = arena_printf(arena, "column%zu", header.count + 1);
		if (never_falls(grid, (int)header.count))
			VEC_PUSH(arena, rising, name);
		VEC_PUSH(arena, header, name);
	}
	if (chosen_column(shaping->parse->settings, ROLE_COVERAGE))
		read_region(shaping, &(Region){grid, header, 0, grid->rows.count, keys}, NULL, 0);
	else if (rising.count)
		error_set(&shaping->why_not,
		          "no header names its columns; --column edges=%s reads one, and those that never fall are %s",
		          rising.at[0], names_in_words(arena, rising, 12));
	else
		error_set(&shaping->why_not, "no header names its columns; --column edges=column2 reads the second");
}

/* A time and values in each row, or a list of values. */
static void read_headless(Shaping *shaping, const Grid *grid, Keys keys)
{
	size_t width = grid_width(grid, 0), rows = grid->rows.count;
	bool rising = never_falls(grid, 0), timed = width > 1 && (rising || date_length(grid_cell(grid, 0, 0)));
	if (rows < 2 || (width > 1 && !timed) || (width == 1 && rising && rows > 10)) {
		error_set(&shaping->why_not, "no header names its columns");
		return;
	}
	if (width > 2) {
		read_numbered_columns(shaping, grid, keys);
		return;
	}
	notice_add(shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
	           " it has no header, so each row is taken for %s",
	           !timed   ? "a trial"
	           : rising ? "seconds and a value"
	                    : "a date and a value");
	read_region(shaping,
	            &(Region){grid, names_split(&shaping->scratch, timed ? "time value" : "value", ' '), 0, rows, keys},
	            NULL, 0);
}

static bool is_long_header(Shaping *shaping, const Grid *grid, size_t row)
{
	size_t width = grid_width(grid, row);
	for (size_t column = 0; column < width; column++) {
		Span cell = grid_cell(grid, row, (int)column);
		if (cell.length && is_digit(cell.at[0]) && is_number_cell(cell))
			return false;
	}
	Arena arena = {0};
	bool suffices = width > 1 && names_suffice(grid_names(&arena, grid, row), shaping->parse->settings);
	arena_free(&arena);
	return suffices;
}

/* Files that were joined have a header again further down, perhaps with other columns. */
static size_t next_header(Shaping *shaping, const Grid *grid, size_t header_row, size_t from)
{
	for (size_t row = from; row < grid->rows.count; row++) {
		Span last = grid_cell(grid, row, (int)grid_width(grid, row) - 1);
		if (is_digit(last.at[0]))
			continue;
		bool repeated = grid_width(grid, row) == grid_width(grid, header_row);
		for (size_t column = 0; repeated && column < grid_width(grid, row); column++)
			repeated = span_is(grid_cell(grid, row, (int)column), grid_cell(grid, header_row, (int)column).at);
		if (repeated || (is_long_header(shaping, grid, row) && !(row == from && is_units_row(grid, row))))
			return row;
	}
	return grid->rows.count;
}

/* Names that stand over blocks of columns; a title stands at the left alone. */
static size_t upper_rows(const Grid *grid, size_t top, size_t header_row)
{
	size_t count = 0;
	while (count + 1 < MOST_HEADER_ROWS && header_row - count > top && grid_width(grid, header_row - count - 1) > 1 &&
	       !span_starts(grid_cell(grid, header_row - count - 1, 0), "#"))
		count++;
	return count;
}

static Region region_under(Shaping *shaping, const Grid *grid, size_t header_row, const NameList *upper,
                           size_t upper_count)
{
	Arena *arena = &shaping->scratch;
	Region region = {grid, grid_names(arena, grid, header_row), header_row + 1,
	                 next_header(shaping, grid, header_row, header_row + 1)};
	/* The last name of a sheet stands over empty cells too, but a long table's rows must fit its header. */
	bool has_gaps = upper_count || names_find(region.header, "") > 0;
	for (size_t width = has_gaps && region.from < region.to ? grid_width(grid, region.from) : 0;
	     region.header.count < width;)
		VEC_PUSH(arena, region.header, "");
	/* The name of a column of keys is often merged down over the header's rows. */
	for (size_t row = upper_count; row-- > 0;)
		for (size_t column = 0; column < MIN(upper[row].count, region.header.count); column++)
			if (!*region.header.at[column] && (!column || meaning_of(upper[row].at[column]).role != ROLE_NONE)) {
				region.header.at[column] = upper[row].at[column];
				upper[row].at[column] = "";
			}
	return region;
}

void read_grid(Shaping *shaping, const Grid *grid, Keys keys)
{
	if (!grid->rows.count || parse_refused(shaping->parse))
		return;
	size_t data = first_data_row(grid, 0), header_row = 0;
	while (header_row < MIN(grid->rows.count, MOST_ROWS_BEFORE_HEADER) && !is_long_header(shaping, grid, header_row))
		header_row++;
	if (header_row == MIN(grid->rows.count, MOST_ROWS_BEFORE_HEADER)) {
		header_row = data;
		while (header_row > 1 && grid_width(grid, header_row - 1) == 1 && data < grid->rows.count &&
		       grid_width(grid, data) > 1)
			header_row--;
		if (!header_row--) {
			read_headless(shaping, grid, keys);
			return;
		}
	}
	header_row -= is_units_row(grid, header_row);
	if (grid_width(grid, header_row) > MOST_COLUMNS) {
		error_set(&shaping->why_not, TOO_MANY_COLUMNS);
		return;
	}
	if (names_stand_upright(shaping, grid, header_row + 1)) {
		read_upright(shaping, grid, header_row, keys);
		return;
	}
	NameList upper[MOST_HEADER_ROWS];
	size_t upper_count = upper_rows(grid, 0, header_row);
	for (size_t i = 0; i < upper_count; i++)
		upper[i] = grid_names(&shaping->scratch, grid, header_row - upper_count + i);
	while (header_row < grid->rows.count && !parse_refused(shaping->parse)) {
		Region region = region_under(shaping, grid, header_row, upper, upper_count);
		region.keys = keys;
		region_take_units(shaping, &region);
		read_region(shaping, &region, upper, upper_count);
		header_row = region.to;
	}
}
