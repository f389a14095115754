#include "importers/guess/header.h"

#include "importers/format/format.h"
#include "importers/grid/clock.h"
#include "importers/grid/fields.h"
#include "importers/guess/columns.h"

enum { MOST_ROWS_BEFORE_HEADER = 25, MOST_HEADER_ROWS = MOST_UPPER_ROWS + 1, MOST_COLUMNS = 20000 };

typedef struct HeaderFinder {
	Arena *arena;
	const Grid *grid;
	Parse *parse;
	Regions *regions;
} HeaderFinder;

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
		bool is_titled =
		    under_names && first.role == ROLE_TRIAL && meaning_of(grid_cell(grid, row - 1, 0).at).role <= ROLE_TARGET;
		if (has_runs || !(is_titled || (may_count && numbers_runs(grid, row))))
			break;
		has_runs = true;
	}
	return row;
}

static bool is_bracketed(Span cell)
{
	return cell.length > 2 && strchr("([", cell.at[0]) && strchr(")]", cell.at[cell.length - 1]);
}

/* It has no number, and a unit of time under a clock's name, a percent sign, or only words in brackets. */
static bool is_units_row(const Grid *grid, size_t row)
{
	if (!row || row + 1 >= grid->rows.count)
		return false;
	size_t filled = 0, bracketed = 0;
	bool has_unit = false;
	for (int column = 0; (size_t)column < grid_width(grid, row); column++) {
		Span cell = grid_cell(grid, row, column), name = grid_cell(grid, row - 1, column);
		if (!cell.length)
			continue;
		if (is_digit(cell.at[0]) || is_number_cell(cell) || !name.length || span_is(cell, name.at))
			return false;
		filled++;
		bracketed += is_bracketed(cell);
		has_unit |= span_is(cell, "%") || (time_unit_in(cell.at) > 0 && meaning_of(name.at).role == ROLE_TIME);
	}
	return has_unit || (filled && bracketed == filled);
}

static void add_region(const HeaderFinder *finder, Region region)
{
	Regions *regions = finder->regions;
	if (region.count && is_units_row(region.grid, region.top)) {
		region.units = grid_names(finder->arena, region.grid, region.top);
		notice_add(finder->arena, &regions->notices, SEVERITY_NOTE,
		           "%zu: the row is taken for the units of the columns", region_line(&region, 0));
		region.top++;
		region.rows++;
		region.count--;
	}
	if (region.header.count > MOST_COLUMNS)
		regions->doubt.cause = "it has more columns than the limit of 20,000";
	else
		VEC_PUSH(finder->arena, regions->found, region);
}

static void ignore_title(const HeaderFinder *finder, size_t rows)
{
	ReadingItem item = {ITEM_ROWS, NULL, ROLE_IGNORED, "it stands above the header", .count = rows};
	for (size_t row = 0; row < rows; row++)
		item_add_sample(finder->arena, &item, grid_cell(finder->grid, row, 0));
	if (rows)
		VEC_PUSH(finder->arena, finder->regions->ignored_rows, item);
}

/* A column of the names of statistics, as syz-testbed writes it, is a header that stands upright. */
static bool names_stand_upright(Arena *arena, const Grid *grid, size_t from)
{
	size_t known_names = 0;
	bool has_coverage = false;
	NameList names = {0};
	for (size_t row = from; row < grid->rows.count && grid->rows.count - from < 200; row++) {
		const char *name = grid_cell(grid, row, 0).at;
		Meaning meaning = meaning_of(name);
		if (names_find(names, name) >= 0)
			return false;
		VEC_PUSH(arena, names, name);
		known_names += meaning.role >= ROLE_COVERAGE && meaning.role <= ROLE_EXECUTIONS;
		has_coverage |= meaning.role == ROLE_COVERAGE && !meaning.is_compound;
	}
	return has_coverage && known_names >= 2;
}

static void turn_grid(const HeaderFinder *finder, size_t header_row)
{
	const Grid *grid = finder->grid;
	Grid *turned = &finder->regions->turned;
	size_t count = grid->rows.count - header_row;
	Span *cells = ARENA_NEW(finder->arena, Span, count);
	turned->style = grid->style;
	for (size_t column = 0; column < grid_width(grid, header_row); column++) {
		for (size_t i = 0; i < count; i++)
			cells[i] = i || column ? grid_cell(grid, header_row + i, (int)column) : span_of(HEADER_KEY);
		grid_add_row(turned, finder->parse, (Cells){cells, count}, grid->rows.at[header_row].line);
	}
	if (turned->rows.count)
		add_region(finder,
		           region_new(finder->arena, turned, grid_names(finder->arena, turned, 0), 1, turned->rows.count));
}

static bool never_falls(const Grid *grid, int column)
{
	for (size_t row = 1; row < grid->rows.count; row++)
		if (!(field_number(grid_cell(grid, row, column), '.') >= field_number(grid_cell(grid, row - 1, column), '.')))
			return false;
	return true;
}

/* Names for a table's columns by their places, for the user to correct. */
static void offer_header(const HeaderFinder *finder)
{
	Arena *arena = finder->arena;
	size_t width = grid_width(finder->grid, 0), words = 0, numbers = census_of(finder->grid, 0).numbers, seen = 0;
	NameList names = {0};
	for (size_t column = 0; column < width; column++) {
		Role role = ROLE_NONE;
		if (!is_number_cell(grid_cell(finder->grid, 0, (int)column)))
			role = words < ID_ROLES ? (Role)words++ : ROLE_NONE;
		else if (++seen == numbers)
			role = ROLE_COVERAGE;
		else if (seen <= 2)
			role = seen == 1 && words < ID_ROLES ? ROLE_TRIAL : ROLE_TIME;
		VEC_PUSH(arena, names, role == ROLE_NONE ? arena_printf(arena, "column%zu", column + 1) : role_name(role));
	}
	Remedy remedy = {.effect = "names them"};
	VEC_PUSH(arena, remedy.options, (SettingEntry){SETTING_HEADER, NULL, names_join(arena, names, ",")});
	if (width <= MOST_KEYS)
		remedies_add(arena, &finder->regions->doubt.remedies, remedy);
}

/* A list of values, or a clock and values, which go by their places. */
static void find_headless(const HeaderFinder *finder)
{
	Arena *arena = finder->arena;
	const Grid *grid = finder->grid;
	Regions *regions = finder->regions;
	size_t width = grid_width(grid, 0), rows = grid->rows.count;
	bool rising = never_falls(grid, 0), timed = width > 1 && (rising || date_length(grid_cell(grid, 0, 0)));
	NameList header = {0};
	if (timed)
		VEC_PUSH(arena, header, role_name(ROLE_TIME));
	while (header.count < width)
		VEC_PUSH(arena, header, width <= 2 ? "value" : arena_printf(arena, "column%zu", header.count + 1));
	bool is_plain = rows > 1 && (timed ? width == 2 : width == 1 && !(rising && rows > 10));
	if (is_plain)
		notice_add(arena, &regions->notices, SEVERITY_NOTE,
		           " it has no header, so each row is taken for %s; --header names its columns",
		           timed ? "a time and a value" : "a trial");
	if (is_plain || (timed && chosen_column(finder->parse->settings, ROLE_COVERAGE)) || width > MOST_COLUMNS) {
		add_region(finder, region_new(arena, grid, header, 0, rows));
		return;
	}
	regions->doubt.cause = "no header names its columns";
	for (size_t column = 1; timed && column < width; column++) {
		Remedy remedy = {.effect = "reads one that never falls"};
		options_add_column(arena, &remedy.options, ROLE_COVERAGE, header.at[column]);
		if (never_falls(grid, (int)column))
			remedies_add(arena, &regions->doubt.remedies, remedy);
	}
	offer_header(finder);
}

/* False for a grid that has a header of its own, or no row of that width. */
static bool take_given_header(const HeaderFinder *finder)
{
	const Grid *grid = finder->grid;
	const char *given = settings_given(finder->parse->settings, SETTING_HEADER, NULL);
	NameList header = names_parse(finder->arena, given ? given : "");
	size_t first = 0, end = MIN(grid->rows.count, MOST_ROWS_BEFORE_HEADER);
	while (first < end && (grid_width(grid, first) != header.count || *grid_cell(grid, first, 0).at == '#'))
		first++;
	if (first == end || !census_of(grid, first).numbers)
		return false;
	finder->parse->used.header = true;
	ignore_title(finder, first);
	add_region(finder, region_new(finder->arena, grid, header, first, grid->rows.count));
	return true;
}

static bool is_long_header(const Settings *settings, const Grid *grid, size_t row)
{
	size_t width = grid_width(grid, row);
	for (size_t column = 0; column < width; column++) {
		Span cell = grid_cell(grid, row, (int)column);
		if (cell.length && is_digit(cell.at[0]) && is_number_cell(cell))
			return false;
	}
	Arena arena = {0};
	bool suffices = width > 1 && names_suffice(grid_names(&arena, grid, row), settings);
	arena_free(&arena);
	return suffices;
}

/* Files that were joined have a header again further down, perhaps with other columns. */
static size_t next_header(const Settings *settings, const Grid *grid, size_t header_row, size_t from)
{
	for (size_t row = from; row < grid->rows.count; row++) {
		Span last = grid_cell(grid, row, (int)grid_width(grid, row) - 1);
		if (is_digit(last.at[0]))
			continue;
		bool repeated = grid_width(grid, row) == grid_width(grid, header_row);
		for (size_t column = 0; repeated && column < grid_width(grid, row); column++)
			repeated = span_is(grid_cell(grid, row, (int)column), grid_cell(grid, header_row, (int)column).at);
		bool heads_numbers =
		    row + 1 < grid->rows.count && grid_width(grid, row + 1) > 1 && census_of(grid, row + 1).numbers;
		if (repeated ||
		    (heads_numbers && is_long_header(settings, grid, row) && !(row == from && is_units_row(grid, row))))
			return row;
	}
	return grid->rows.count;
}

/* Names that stand over blocks of columns; a title stands at the left alone. */
static size_t count_upper_rows(const Grid *grid, size_t header_row)
{
	size_t count = 0;
	while (count < MOST_UPPER_ROWS && header_row > count && grid_width(grid, header_row - count - 1) > 1 &&
	       !span_starts(grid_cell(grid, header_row - count - 1, 0), "#"))
		count++;
	return count;
}

/* Under its rows of names, a pivot table has one that names only the columns at its left. */
static bool names_index(const Grid *grid, size_t row)
{
	return row > 1 && row + 1 < grid->rows.count && !census_of(grid, row).numbers &&
	       grid_width(grid, row) <= ID_ROLES && grid_width(grid, row) + 1 < grid_width(grid, row - 1) &&
	       grid_width(grid, row - 2) > 1 && census_of(grid, row).filled == grid_width(grid, row) &&
	       (meaning_of(grid_cell(grid, row, 0).at).role != ROLE_NONE ||
	        meaning_of(grid_cell(grid, row - 1, 0).at).role < ID_ROLES);
}

static Region region_under(const HeaderFinder *finder, size_t header_row, size_t upper_count)
{
	Arena *arena = finder->arena;
	const Grid *grid = finder->grid;
	bool is_pivot = upper_count && names_index(grid, header_row + 1);
	size_t from = header_row + 1 + is_pivot;
	Region region = region_new(arena, grid, grid_names(arena, grid, header_row), from,
	                           next_header(finder->parse->settings, grid, header_row, from));
	for (; region.upper_count < upper_count; region.upper_count++)
		region.upper[region.upper_count] = grid_names(arena, grid, header_row - upper_count + region.upper_count);
	for (size_t row = 0; is_pivot && row <= upper_count; row++) {
		NameList *names = row < upper_count ? &region.upper[row] : &region.header;
		VEC_PUSH(arena, region.row_titles, names->at[0]);
		for (size_t column = 0; column < MIN(names->count, grid_width(grid, header_row + 1)); column++)
			names->at[column] = row < upper_count ? "" : grid_cell(grid, header_row + 1, (int)column).at;
	}
	/* The last name of a sheet stands over empty cells too, but a long table's rows must fit its header. */
	bool has_gaps = upper_count || names_find(region.header, "") > 0;
	while (has_gaps && region.count && region.header.count < grid_width(grid, from))
		VEC_PUSH(arena, region.header, "");
	/* The name of a column of keys is often merged down over the header's rows. */
	for (NameList *upper = region.upper + upper_count; upper-- > region.upper;)
		for (size_t column = 0; column < MIN(upper->count, region.header.count); column++)
			if (!*region.header.at[column] && (!column || meaning_of(upper->at[column]).role != ROLE_NONE)) {
				region.header.at[column] = upper->at[column];
				upper->at[column] = "";
			}
	return region;
}

/* The first row that names a long table, else the last one of names above the numbers; SIZE_MAX for none. */
static size_t find_header_row(const HeaderFinder *finder)
{
	const Grid *grid = finder->grid;
	for (size_t row = 0; row < MIN(grid->rows.count, MOST_ROWS_BEFORE_HEADER); row++)
		if (is_long_header(finder->parse->settings, grid, row))
			return row;
	size_t data = first_data_row(grid, 0), row = data;
	row -= row && names_index(grid, row - 1);
	while (row > 1 && grid_width(grid, row - 1) == 1 && data < grid->rows.count && grid_width(grid, data) > 1)
		row--;
	return row - 1;
}

void find_regions(Arena *arena, const Grid *grid, Parse *parse, Regions *regions)
{
	HeaderFinder finder = {arena, grid, parse, regions};
	if (!grid->rows.count || take_given_header(&finder))
		return;
	size_t header_row = find_header_row(&finder);
	if (header_row == SIZE_MAX) {
		find_headless(&finder);
		return;
	}
	header_row -= is_units_row(grid, header_row);
	if (grid_width(grid, header_row) <= MOST_COLUMNS && names_stand_upright(arena, grid, header_row + 1)) {
		ignore_title(&finder, header_row);
		turn_grid(&finder, header_row);
		return;
	}
	size_t upper_count = count_upper_rows(grid, header_row);
	ignore_title(&finder, header_row - upper_count);
	for (Region first = {0}; header_row < grid->rows.count;) {
		Region region = region_under(&finder, header_row, first.grid ? 0 : upper_count);
		first = first.grid ? first : region;
		memcpy(region.upper, first.upper, sizeof region.upper);
		region.upper_count = first.upper_count;
		add_region(&finder, region);
		header_row = region.top + region.count;
	}
}
