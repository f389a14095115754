#include "importers/guess/long_table.h"

#include "core/base/unicode.h"
#include "importers/grid/fields.h"
#include "importers/guess/hints.h"
#include "importers/guess/one_clock.h"

enum { MOST_FURTHER_MEASUREMENTS = 6 };

static void take(TablePlan *plan, ColumnList columns, Role role, int column)
{
	plan->column[role] = column;
	if (column >= 0)
		columns.at[column].taken = true;
}

static int denominator_of(Shaping *shaping, const Region *region, int column)
{
	return column < 0 ? -1
	                  : (int)names_find(region->header, arena_printf(&shaping->scratch, "%s" DENOMINATOR_SUFFIX,
	                                                                 region->header.at[column]));
}

/* Reports of coverage give all regions or lines, and beside them the missed ones. */
static int missed_of(Shaping *shaping, const Region *region, int column)
{
	char key[HEADER_KEY_BYTES];
	header_key(span_of(column < 0 ? "" : region->header.at[column]), key);
	if (!text_among(key, "regions functions lines branches blocks edges instructions methods"))
		return -1;
	return column_among(region->header, arena_printf(&shaping->scratch, "missed_%s %s_missed", key, key));
}

static bool has_twin(ColumnList columns, int column, Parse *parse)
{
	char key[HEADER_KEY_BYTES], other[HEADER_KEY_BYTES];
	header_key(span_of(column < 0 ? "" : columns.at[column].name), key);
	for (size_t i = 0; *key && i < columns.count; i++) {
		header_key(span_of(columns.at[i].name), other);
		if ((int)i != column && text_equal(key, other))
			return !error_set(&parse->refusal, "two columns are called '%s', so it is ambiguous which is meant", key);
	}
	return false;
}

static bool is_ambiguous(const TablePlan *plan, ColumnList columns, Parse *parse)
{
	EACH (column, plan->column, ROLE_COUNT)
		if (has_twin(columns, *column, parse))
			return true;
	EACH (key, plan->keys, plan->key_count)
		if (key->key.force == FORCE_DEFINES && has_twin(columns, key->column, parse))
			return true;
	return false;
}

/* A row of totals says nothing about how a column behaves. A name that repeats is a program's, even if it is sum. */
static bool is_summary_row(const TablePlan *plan, size_t row)
{
	const Grid *grid = plan->region.grid;
	EACH (key, plan->keys, plan->key_count) {
		const char *name = grid_cell(grid, row, key->column).at;
		if (row > plan->region.from && !span_is(grid_cell(grid, row - 1, key->column), name) && is_summary_name(name))
			return true;
	}
	return false;
}

/* A count that never falls is of executions, whatever a column called execs usually means. */
static bool counts_up(const TablePlan *plan, int column)
{
	const Region *region = &plan->region;
	size_t rises = 0, falls = 0;
	double last = NAN, lowest = NAN, highest = NAN;
	for (size_t row = region->from; row < region->to; row++) {
		double value = field_number(grid_cell(region->grid, row, column), '.');
		if (value > highest && is_summary_row(plan, row))
			continue;
		rises += value > last;
		falls += value < last;
		last = known_or(value, last);
		lowest = fmin(lowest, value);
		highest = fmax(highest, value);
	}
	return rises >= 2 && rises > 4 * falls && highest > 2 * lowest;
}

static bool is_further_coverage(const TablePlan *plan, const ColumnInfo *column, bool is_ratio)
{
	if (column->taken || column->content != CONTENT_NUMBERS || text_equal(column->meaning.unit, UNIT_MAP_PERCENT))
		return false;
	return (column->meaning.role == ROLE_COVERAGE && column->meaning.unit) ||
	       (is_ratio && plan->producer && plan->producer->clients_take_turns);
}

static void read_further_measurements(Shaping *shaping, const TablePlan *first, ColumnList columns)
{
	size_t count = 0;
	VEC_EACH (column, columns) {
		int index = (int)(column - columns.at), denominator = denominator_of(shaping, &first->region, index);
		if (!is_further_coverage(first, column, denominator >= 0) || has_twin(columns, index, &(Parse){0}))
			continue;
		if (count++ >= MOST_FURTHER_MEASUREMENTS) {
			notice_add(
			    shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
			    " %s and any later measurements are past the limit of %d further ones; --column edges=NAME reads one",
			    column->name, MOST_FURTHER_MEASUREMENTS);
			return;
		}
		TablePlan plan = *first;
		for (Role role = ROLE_COVERAGE; role < ROLE_COUNT; role++)
			if (role != ROLE_TIME && role != ROLE_STEP && role != ROLE_RULE)
				plan.column[role] = -1;
		plan.column[ROLE_COVERAGE] = index;
		plan.denominator = plan.more_crashes = -1;
		plan.missed = missed_of(shaping, &plan.region, index);
		plan.measurement = column->name;
		plan.unit = column_unit(shaping, &plan.region, columns, index);
		plan_read(&plan, shaping);
	}
}

static void read_all(Shaping *shaping, TablePlan *plan, ColumnList columns)
{
	bool timed = plan->column[ROLE_TIME] >= 0 || plan->column[ROLE_STEP] >= 0;
	plan->numbers_rows = (plan->numbers_rows || !timed) && !plan_has_key(plan, ROLE_TRIAL) && !shaping->is_log;
	plan->denominator = denominator_of(shaping, &plan->region, plan->column[ROLE_COVERAGE]);
	if (is_ambiguous(plan, columns, shaping->parse))
		return;
	if ((plan->missed = missed_of(shaping, &plan->region, plan->column[ROLE_COVERAGE])) >= 0)
		notice_add(shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
		           " %s is taken for a total, and the coverage is that less %s",
		           columns.at[plan->column[ROLE_COVERAGE]].name, columns.at[plan->missed].name);
	size_t before = shaping->set.drafts.count, cells = shaping->ordinals.count;
	plan_read(plan, shaping);
	/* One row for each config and target may well be a table of means. */
	if (plan->numbers_rows && shaping->set.drafts.count > before &&
	    shaping->set.drafts.count - before == shaping->ordinals.count - cells)
		shaping->sure = false;
	if (plan->column[ROLE_MEASUREMENT] < 0)
		read_further_measurements(shaping, plan, columns);
}

static size_t count_marked_unknown(const Region *region, int column)
{
	size_t count = 0;
	for (size_t row = region->from; row < region->to; row++) {
		Span cell = grid_cell(region->grid, row, column);
		count += cell.length && field_is_blank(cell);
	}
	return count;
}

/* A coverage that only some fuzzers report gives way to one that nearly all rows have. */
static int fullest_coverage(Shaping *shaping, const Region *region, ColumnList columns, int value)
{
	size_t rows = region->to - region->from, kinds = 0;
	VEC_EACH (column, columns)
		kinds += column->meaning.role == ROLE_COVERAGE;
	if (value < 0 || kinds < 2 || shaping->written || columns.at[value].meaning.rank < 0)
		return value;
	size_t unknown = count_marked_unknown(region, value);
	if (4 * unknown < rows)
		return value;
	const ColumnInfo *best = NULL;
	VEC_EACH (column, columns)
		if (column->meaning.role == ROLE_COVERAGE && column->meaning.unit && *column->meaning.unit != '%' &&
		    column->content == CONTENT_NUMBERS && (!best || column->meaning.rank < best->meaning.rank) &&
		    20 * count_marked_unknown(region, (int)(column - columns.at)) < rows)
			best = column;
	if (!best)
		return value;
	notice_add(shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
	           " %s is unknown in many rows, so the coverage is %s; --measurement picks another",
	           columns.at[value].name, best->name);
	return (int)(best - columns.at);
}

/* Where each row is a run, a count that is nearly proportional to its length is no rate. */
static bool grows_with_length(const TablePlan *plan, int column)
{
	const Region *region = &plan->region;
	double count = 0, sum_x = 0, sum_y = 0, sum_xx = 0, sum_xy = 0;
	for (size_t row = region->from; row < region->to; row++) {
		double x = log(field_duration(grid_cell(region->grid, row, plan->column[ROLE_TIME]), 1)),
		       y = log(field_number(grid_cell(region->grid, row, column), '.'));
		if (!isfinite(x + y) || is_summary_row(plan, row))
			continue;
		count++;
		sum_x += x;
		sum_y += y;
		sum_xx += x * x;
		sum_xy += x * y;
	}
	/* The slope of the least-squares line through the logarithms is 1 for a total, and 0 for a rate. */
	double spread = count * sum_xx - sum_x * sum_x;
	return spread > 0.1 * count * count && count * sum_xy - sum_x * sum_y > 0.5 * spread;
}

void read_long_table(Shaping *shaping, const Region *region, ColumnList columns, int value)
{
	TablePlan plan = plan_new(*region);
	value = fullest_coverage(shaping, region, columns, value);
	if (value >= 0)
		plan.unit = column_unit(shaping, region, columns, value);
	take(&plan, columns, ROLE_COVERAGE, value);
	columns_take_clock(columns, &plan);
	columns_take_keys(columns, &plan);
	for (Role role = ROLE_MEASUREMENT; role < ROLE_COUNT; role++)
		if (role != ROLE_COVERAGE && role != ROLE_TIME && role != ROLE_STEP)
			take(&plan, columns, role, columns_best(columns, role));
	int rate = plan.column[ROLE_RATE];
	if (rate >= 0 && plan.column[ROLE_TIME] >= 0 && plan.column[ROLE_EXECUTIONS] < 0 &&
	    columns.at[rate].meaning.rank >= 0 && text_among(columns.at[rate].name, "execs") &&
	    (counts_up(&plan, rate) || (plan.time_is_duration && grows_with_length(&plan, rate)))) {
		plan.column[ROLE_EXECUTIONS] = rate;
		plan.column[ROLE_RATE] = -1;
	}
	plan.missed = missed_of(shaping, region, value);
	if (take_steps_for_trials(&plan))
		notice_add(shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
		           " the values do not rise with %s, so that is taken to number the trials",
		           plan.keys[plan.key_count - 1].key.name);
	settle_keys(&plan, columns);
	if (plan.numbers_curves && !shaping->is_log)
		notice_add(shaping->output->arena, &shaping->output->notices, SEVERITY_NOTE,
		           " no column numbers the trials, so one is taken to begin wherever the clock starts again");
	read_all(shaping, &plan, columns);
}

/* The statistic that its author called coverage, else the first ratio that counts no failures. */
static int coverage_among_ratios(Shaping *shaping, const Region *region, ColumnList columns)
{
	int first = -1, named = columns_best(columns, ROLE_COVERAGE);
	VEC_EACH (column, columns) {
		int index = (int)(column - columns.at);
		bool other = strcasestr(column->name, "objective") || strcasestr(column->name, "crash") ||
		             strcasestr(column->name, "stab");
		column->taken |= other && denominator_of(shaping, region, index) >= 0;
		if (first < 0 && !other && denominator_of(shaping, region, index) >= 0)
			first = index;
	}
	return named >= 0 ? named : first;
}

void read_producer_table(Shaping *shaping, const Region *region, ColumnList columns, const Producer *producer)
{
	TablePlan plan = plan_new(*region);
	plan.producer = producer;
	for (Role role = ROLE_COVERAGE; role < ROLE_COUNT; role++) {
		int chosen = columns_best(columns, role);
		if (chosen < 0 || columns.at[chosen].meaning.rank >= 0)
			chosen = role == ROLE_COVERAGE && producer->clients_take_turns
			             ? coverage_among_ratios(shaping, region, columns)
			             : column_among(region->header, producer->names[role]);
		take(&plan, columns, role, chosen);
	}
	int value = plan.column[ROLE_COVERAGE], time = plan.column[ROLE_TIME];
	if (value >= 0)
		plan.unit = columns.at[value].meaning.rank < 0 || !producer->unit ? column_unit(shaping, region, columns, value)
		                                                                  : producer->unit;
	if (value >= 0 && denominator_of(shaping, region, value) >= 0)
		plan.unit = UNIT_EDGES;
	plan.more_crashes = column_among(region->header, producer->more_crashes);
	plan.time_is_duration = time >= 0 && columns.at[time].meaning.is_duration;
	if (!shaping->is_log)
		columns_take_keys(columns, &plan);
	VEC_EACH (column, columns)
		column->taken |= !producer->clients_take_turns;
	shaping->sure = true;
	shaping->output->producer = producer->name;
	shaping->output->kind = plan.key_count ? KIND_TABLE : KIND_TRIAL;
	read_all(shaping, &plan, columns);
}
