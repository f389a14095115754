#include "importers/guess/wide_table.h"

#include "importers/grid/fields.h"
#include "importers/guess/hints.h"
#include "importers/guess/one_clock.h"

enum { MOST_UPPER_ROWS = 3 };

/* The names over one column of values. */
typedef struct Heading {
	int column;
	const char *upper[MOST_UPPER_ROWS], *name;
	size_t place; /* among the columns with all the same names, from 1 */
} Heading;

typedef struct Wide {
	Shaping *shaping;
	const Region *region;
	ColumnList columns;
	size_t upper_count;
	VEC(Heading) headings;
	bool has_runs;     /* the names count trials */
	bool has_counters; /* and do so in so many words */
	bool has_repeats;  /* a name stands over several columns */
} Wide;

bool is_value_column(const ColumnInfo *column)
{
	Role role = column->meaning.role;
	return column->content == CONTENT_NUMBERS && !column->taken && !column->meaning.is_summary &&
	       (role == ROLE_NONE || role == ROLE_COVERAGE);
}

static bool is_index_column(const ColumnInfo *column, size_t index)
{
	return !index &&
	       (!*column->name || text_starts(column->name, "Unnamed") || text_among(column->name, "index id no # n"));
}

static bool same_block(const Wide *wide, const Heading *a, const Heading *b)
{
	for (size_t row = 0; row < wide->upper_count; row++)
		if (!text_equal(a->upper[row], b->upper[row]))
			return false;
	return wide->has_runs || text_equal(a->name, b->name);
}

/* score#1, score#2 and so on: one name, and a new number each time. */
static bool numbers_one_name(const Wide *wide)
{
	VEC_EACH (heading, wide->headings) {
		Span stem = name_unnumbered(heading->name), first = name_unnumbered(wide->headings.at->name);
		bool repeated = heading > wide->headings.at && text_equal(heading->name, heading[-1].name);
		if (stem.length == strlen(heading->name) || repeated || stem.length != first.length ||
		    memcmp(stem.at, first.at, stem.length) != 0 || hints_at(stem, HINT_CONFIG) || hints_at(stem, HINT_TARGET))
			return false;
	}
	return wide->headings.count > 0;
}

/* A name goes on over the empty cells to its right, as a merged cell does. */
static void collect_headings(Wide *wide, const NameList *upper, bool rows_are_trials)
{
	Heading heading = {.name = ""};
	size_t runs = 0;
	VEC_EACH (column, wide->columns) {
		size_t index = (size_t)(column - wide->columns.at);
		bool summary = column->meaning.is_summary;
		for (size_t row = 0; row < wide->upper_count; row++) {
			const char *name = index < upper[row].count ? upper[row].at[index] : "";
			heading.upper[row] = *name || !heading.upper[row] ? name : heading.upper[row];
			summary |= *heading.upper[row] && is_summary_name(heading.upper[row]);
		}
		heading.name = *column->name || wide->upper_count ? column->name : heading.name;
		if (!*column->name && is_summary_name(heading.name))
			continue;
		if (summary && column->content != CONTENT_NOTHING && *column->name)
			shaping_pass_over(wide->shaping, column->name);
		if (summary || !is_value_column(column) || is_index_column(column, index))
			continue;
		heading.column = (int)index;
		runs += is_counter_name(heading.name);
		VEC_PUSH(&wide->shaping->scratch, wide->headings, heading);
	}
	wide->has_counters = runs > 1 && 2 * runs > wide->headings.count;
	wide->has_runs = wide->has_counters || (!rows_are_trials && numbers_one_name(wide));
}

/* Beside numbered runs, a column with another name is something worked out from them. */
static void keep_trials(Wide *wide)
{
	size_t kept = 0;
	Map places = {0};
	VEC_EACH (heading, wide->headings) {
		if (wide->has_counters && !is_counter_name(heading->name)) {
			if (*heading->name)
				shaping_pass_over(wide->shaping, heading->name);
			continue;
		}
		NameList names = {heading->upper, wide->upper_count, MOST_UPPER_ROWS};
		Arena *arena = &wide->shaping->scratch;
		MapEntry *entry =
		    map_entry(&places, span_of(arena_printf(arena, "%s\n%s", names_join(arena, names, "\n"), heading->name)));
		heading->place = entry->value ? ((const Heading *)entry->value)->place + 1 : 1;
		wide->has_repeats |= heading->place > 1;
		wide->headings.at[kept] = *heading;
		entry->value = &wide->headings.at[kept++];
	}
	wide->headings.count = kept;
	map_free(&places);
}

static bool names_measurements(const Wide *wide, const TablePlan *base)
{
	bool counts_more = false;
	VEC_EACH (column, wide->columns)
		counts_more |= column->meaning.role >= ROLE_CORPUS && column->meaning.role <= ROLE_EXECUTIONS &&
		               column->meaning.role != ROLE_TIME;
	VEC_EACH (heading, wide->headings)
		if (counter_start(heading->name) || heading->place > 1)
			return false;
	return counts_more ||
	       (plan_has_key(base, ROLE_CONFIG) && plan_has_key(base, ROLE_TRIAL) && plan_has_key(base, ROLE_TARGET));
}

static TablePlan plan_of(const Wide *wide, const TablePlan *base, const Heading *heading)
{
	static const char *const upper_names[MOST_UPPER_ROWS] = {"heading", "heading2", "heading3"};
	TablePlan plan = *base;
	plan.column[ROLE_COVERAGE] = heading->column;
	const ColumnInfo *column = &wide->columns.at[heading->column];
	plan.unit = column->meaning.unit ? column_unit(wide->shaping, wide->region, wide->columns, heading->column) : NULL;
	for (size_t row = 0; row < wide->upper_count && row < MOST_UPPER_ROWS; row++)
		plan_add_key(&plan,
		             (Key){upper_names[row], heading->upper[row], ROLE_CONFIG,
		                   row + 1 == wide->upper_count ? FORCE_PLACE : FORCE_NONE},
		             -1);
	Key header = {"header", heading->name, ROLE_CONFIG, wide->upper_count ? FORCE_NONE : FORCE_PLACE};
	if (wide->has_runs || names_measurements(wide, base))
		header = (Key){"header", heading->name, wide->has_runs ? ROLE_TRIAL : ROLE_MEASUREMENT, FORCE_NAME};
	plan_add_key(&plan, header, -1);
	if (wide->has_repeats)
		plan_add_key(
		    &plan, (Key){"place", arena_printf(&wide->shaping->scratch, "%zu", heading->place), ROLE_TRIAL, FORCE_NAME},
		    -1);
	/* Where each config has a clock of its own, it stands to the left of its values. */
	for (int left = 0; left < heading->column && base->column[ROLE_TIME] >= 0; left++)
		if (text_equal(wide->columns.at[left].name, wide->columns.at[base->column[ROLE_TIME]].name))
			plan.column[ROLE_TIME] = left;
	return plan;
}

/* Papers fill the runs of a config that was not run on a target with zeros. */
static bool was_not_run(const Wide *wide, size_t row, const Heading *first, const Heading *end)
{
	size_t zeros = 0, filled = 0;
	EACH (heading, first, end - first) {
		Span cell = grid_cell(wide->region->grid, row, heading->column);
		zeros += grouped_number(cell, '.') == 0;
		filled += !field_is_blank(cell);
	}
	return filled > 1 && zeros == filled;
}

static void read_rows(const Wide *wide, const TablePlan *base, size_t from, size_t to, const Heading *first,
                      const Heading *end)
{
	EACH (heading, first, end - first) {
		TablePlan plan = plan_of(wide, base, heading);
		plan.skipped_before = from;
		plan.region.to = to;
		plan_read(&plan, wide->shaping);
	}
}

static void read_block(const Wide *wide, const TablePlan *base, const Heading *first, const Heading *end)
{
	const Region *region = wide->region;
	bool timed = base->column[ROLE_TIME] >= 0 || base->column[ROLE_STEP] >= 0;
	size_t from = region->from;
	for (size_t row = from; row < region->to && !timed; row++) {
		if (!was_not_run(wide, row, first, end))
			continue;
		read_rows(wide, base, from, row, first, end);
		from = row + 1;
		wide->shaping->parse->line = region->grid->rows.at[row].line;
		parse_complain(wide->shaping->parse,
		               "every run of %s on %.40s is 0, which is taken to mean that it was not run",
		               wide->upper_count ? first->upper[wide->upper_count - 1]
		               : wide->has_runs  ? "the row"
		                                 : first->name,
		               grid_cell(region->grid, row, 0).at);
	}
	read_rows(wide, base, from, region->to, first, end);
}

/* The first column of a sheet of final values usually names the targets; merged cells leave it empty below. */
static void place_row_keys(TablePlan *base, bool configs_across)
{
	size_t columns = 0, seen = 0;
	EACH (key, base->keys, base->key_count)
		columns += key->column >= 0;
	EACH (key, base->keys, base->key_count) {
		if (key->column < 0)
			continue;
		key->fills_down = ++seen < columns;
		if (columns == 1 && configs_across && !key->key.force && base->column[ROLE_TIME] < 0)
			key->key = (Key){key->key.name, NULL, ROLE_TARGET, FORCE_PLACE};
	}
}

void read_wide_table(Shaping *shaping, const Region *region, ColumnList columns, const NameList *upper,
                     size_t upper_count)
{
	if (upper_count > MOST_UPPER_ROWS)
		upper += upper_count - MOST_UPPER_ROWS;
	Wide wide = {shaping, region, columns, MIN(upper_count, MOST_UPPER_ROWS)};
	TablePlan base = plan_new(*region);
	base.is_melted = true;
	columns_take_clock(columns, &base);
	columns_take_keys(columns, &base);
	base.column[ROLE_MEASUREMENT] = columns_best(columns, ROLE_MEASUREMENT);
	for (size_t i = columns.count; i-- > 1 && base.column[ROLE_COVERAGE] < 0;)
		base.column[ROLE_COVERAGE] = is_value_column(&columns.at[i]) ? (int)i : -1;
	settle_keys(&base, columns);
	collect_headings(&wide, upper, plan_has_key(&base, ROLE_TRIAL));
	keep_trials(&wide);
	place_row_keys(&base, !wide.has_runs || wide.upper_count);
	bool timed = base.column[ROLE_TIME] >= 0 || base.column[ROLE_STEP] >= 0;
	base.numbers_rows = !timed && !wide.has_runs && !wide.has_repeats && !plan_has_key(&base, ROLE_TRIAL);
	size_t numbered = 0;
	VEC_EACH (heading, wide.headings)
		numbered += name_unnumbered(heading->name).length < strlen(heading->name);
	shaping->sure |= wide.has_repeats || (numbered > 1 && numbered == wide.headings.count);
	shaping->output->producer = timed ? NULL : "wide-sheet";
	const Heading *headings = wide.headings.at;
	for (size_t first = 0, end = 0; first < wide.headings.count; first = end) {
		while (end < wide.headings.count && same_block(&wide, &headings[first], &headings[end]))
			end++;
		read_block(&wide, &base, headings + first, headings + end);
	}
}
