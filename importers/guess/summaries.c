#include "importers/guess/summaries.h"

#include "core/base/shell.h"
#include "core/stats/describe.h"
#include "importers/grid/fields.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

enum { ROWS_SAMPLED = 300, MOST_ROWS_VERIFIED = 200 };

/* Whether `cell` gives one of those statistics of the values, to its own precision. Reorders them. */
static bool is_statistic(Span cell, double value, unsigned statistics, NumberList values)
{
	double first = values.count == 2 ? values.at[0] : NAN, second = values.count == 2 ? values.at[1] : NAN, logs = 0;
	Sorted sorted = sort_values(values.at, values.count);
	if (!sorted.count)
		return false;
	Description about = describe(sorted);
	EACH (one, sorted.at, sorted.count)
		logs += log(*one);
	double count = (double)sorted.count, deviation = count > 1 ? gsl_stats_sd(sorted.at, 1, sorted.count) : NAN;
	const double forms[STATISTIC_COUNT][2] = {[STATISTIC_SUM] = {about.mean * count, NAN},
	                                          [STATISTIC_MEAN] = {about.mean, NAN},
	                                          [STATISTIC_GEOMEAN] = {exp(logs / count), NAN},
	                                          [STATISTIC_MEDIAN] = {about.median, NAN},
	                                          [STATISTIC_MIN] = {about.min, NAN},
	                                          [STATISTIC_MAX] = {about.max, NAN},
	                                          [STATISTIC_DEVIATION] = {deviation, deviation * sqrt(1 - 1 / count)},
	                                          [STATISTIC_DIFFERENCE] = {fabs(first - second), NAN},
	                                          [STATISTIC_RATIO] = {first / second, second / first}};
	double slack = (span_find(cell, ".") || span_find(cell, ",") ? 0.051 : 0.51) + 1e-6 * value;
	for (Statistic statistic = 0; statistic < STATISTIC_COUNT; statistic++)
		if (statistics >> statistic & 1 &&
		    (fabs(forms[statistic][0] - value) < slack || fabs(forms[statistic][1] - value) < slack))
			return true;
	return false;
}

bool column_sums_up_results(const Proposal *proposal, const ProposedColumn *column)
{
	const Region *region = &proposal->reading.region;
	NumberList values = {0};
	bool holds = true;
	for (size_t row = 0; holds && row < MIN(region->count, ROWS_SAMPLED); row++) {
		values.count = 0;
		VEC_EACH (result, proposal->columns)
			if (is_value_column(result))
				VEC_PUSH(NULL, values, region_number(region, row, result->index));
		Span cell = region_cell(region, row, column->index);
		double value = cell_number(region->grid->style, span_after(cell, span_starts(cell, "-")));
		holds = !known(value) ||
		        (values.count > 1 && is_statistic(cell, value, statistics_named(column->as->name), values));
	}
	free(values.at);
	return holds;
}

/* The rows that are named like a statistic in one column of names. */
typedef struct Suspects {
	const Proposal *proposal;
	const ProposedColumn *key;
	Summary *named;  /* for each row */
	Partition peers; /* the rows that agree in all other keys */
} Suspects;

/* Beside equal values, their mean proves nothing. */
static bool sums_up(const Suspects *suspects, size_t row, bool all_rows)
{
	const Proposal *proposal = suspects->proposal;
	const Region *region = &proposal->reading.region;
	unsigned statistics = statistics_named(region_cell(region, row, suspects->key->index).at);
	NumberList values = {0};
	size_t proofs = 0, faults = 0;
	VEC_EACH (column, proposal->columns) {
		double value = region_number(region, row, column->index);
		if (!known(value) || (!is_value_column(column) && column->as->role != ROLE_COVERAGE))
			continue;
		values.count = 0;
		Extent extent = no_extent();
		for (size_t other = 0; other < region->count; other++)
			if (!suspects->named[other] && (all_rows || suspects->peers.group[other] == suspects->peers.group[row])) {
				VEC_PUSH(NULL, values, region_number(region, other, column->index));
				extent_add(&extent, VEC_LAST(values));
			}
		bool tells = extent.low < extent.high || value != extent.low || suspects->key->as->force < FORCE_NAME;
		bool holds = is_statistic(region_cell(region, row, column->index), value, statistics, values);
		proofs += holds && tells;
		faults += !holds;
	}
	free(values.at);
	return proofs > 2 * faults;
}

static bool lacks_a_key(const Proposal *proposal, size_t row)
{
	VEC_EACH (column, proposal->columns)
		if ((column->as->role < ID_ROLES || column->as->role == ROLE_TIME) && !column->as->fills_down &&
		    !region_cell(&proposal->reading.region, row, column->index).length)
			return true;
	return false;
}

/* A name that is verified in some rows alone is a program's. */
static void verify_names(const Suspects *suspects, const char **why)
{
	const Region *region = &suspects->proposal->reading.region;
	Map disproved = {0};
	size_t tried = 0;
	for (size_t row = 0; row < region->count; row++) {
		const char *name = region_cell(region, row, suspects->key->index).at;
		if (suspects->named[row] && !why[row] && !map_get(&disproved, name) &&
		    (tried++ >= MOST_ROWS_VERIFIED ||
		     !(sums_up(suspects, row, false) || (row + 1 == region->count && sums_up(suspects, row, true)))))
			map_add(&disproved, name);
	}
	for (size_t row = 0; row < region->count; row++)
		if (suspects->named[row] && !why[row] &&
		    !map_get(&disproved, region_cell(region, row, suspects->key->index).at))
			why[row] = "its numbers sum up those of other rows";
	map_free(&disproved);
}

static void find_summary_rows(Proposal *proposal, ProposedColumn *key, const char **why)
{
	const Region *region = &proposal->reading.region;
	Arena scratch = {0};
	Suspects suspects = {proposal, key, ARENA_NEW(&scratch, Summary, region->count)};
	bool any = false, any_sure = false;
	Span above = {"", 0};
	Summary named = SUMMARY_NO;
	for (size_t row = 0; row < region->count; row++) {
		Span name = region_cell(region, row, key->index);
		if (!is_letter(name.at[0]) || name.length > 24)
			continue;
		if (name.length != above.length || memcmp(name.at, above.at, name.length) != 0)
			named = summary_named(name.at);
		above = name;
		if (named)
			suspects.named[row] = named;
		any |= named;
		any_sure |= named == SUMMARY_SURE;
	}
	/* Under no label, and without numbered trials, the names of statistics are what they seem. */
	bool is_labelled = key->as->role <= ROLE_TARGET && key->as->force >= FORCE_NAME;
	bool by_name = key->as->role == ROLE_TRIAL || (any_sure && !is_labelled && !column_with(proposal, ROLE_TRIAL));
	for (size_t row = 0; any && row < region->count; row++)
		if (suspects.named[row] && !why[row] && (by_name || lacks_a_key(proposal, row)))
			why[row] = "it is named as a summary, and is no trial";
	if (any) {
		suspects.peers = series_but(&scratch, proposal, key);
		verify_names(&suspects, why);
	}
	for (size_t row = 0; any && row < region->count; row++)
		if (suspects.named[row] == SUMMARY_SURE && !why[row]) {
			const char *name = region_cell(region, row, key->index).at;
			notice_add(proposal->arena, &proposal->notices, SEVERITY_NOTE,
			           " %s is read like any other name under %s, since its numbers sum up no others; --where %s "
			           "leaves it out",
			           name, key->as->name,
			           shell_word(&scratch, arena_printf(&scratch, "%s!=%s", key->as->name, name)));
			break;
		}
	arena_free(&scratch);
}

static const char *row_sample(Arena *arena, const Region *region, size_t row)
{
	NameList cells = grid_names(arena, region->grid, region->rows[row]);
	cells.count = MIN(cells.count, 3);
	return arena_printf(arena, "line %zu: %s", region_line(region, row), names_join(arena, cells, " "));
}

/* Takes the rows that have a reason out of the region, and clears the reasons. */
static void leave_out(Proposal *proposal, const char **why)
{
	Region *region = &proposal->reading.region;
	ReadingItems *items = &proposal->reading.ignored_rows;
	size_t kept = 0;
	for (size_t row = 0; row < region->count; row++) {
		if (!why[row]) {
			region->rows[kept++] = region->rows[row];
			continue;
		}
		size_t place = 0;
		while (place < items->count && items->at[place].why != why[row])
			place++;
		if (place == items->count)
			VEC_PUSH(proposal->arena, *items, (ReadingItem){ITEM_ROWS, NULL, ROLE_IGNORED, why[row]});
		if (items->at[place].count++ < ITEM_SAMPLES)
			item_add_sample(proposal->arena, &items->at[place], span_of(row_sample(proposal->arena, region, row)));
		why[row] = NULL;
	}
	region->count = kept;
}

static void apply_where(Proposal *proposal, const char **why)
{
	const Region *region = &proposal->reading.region;
	ConditionList conditions = conditions_for(proposal->arena, proposal->settings, region->header);
	VEC_EACH (condition, conditions) {
		CellAbove above = {0};
		bool fills_down = proposal->columns.at[condition->column].as->fills_down;
		for (size_t row = 0; row < region->count; row++)
			if (!condition_admits(proposal->arena, condition,
			                      fills_down ? region_cell_or_above(region, row, condition->column, &above)
			                                 : region_cell(region, row, condition->column)))
				why[row] = LEFT_OUT_BY_WHERE;
		VEC_PUSH(proposal->arena, proposal->reading.where, condition->tally);
	}
}

void choose_rows(Proposal *proposal)
{
	const Region *region = &proposal->reading.region;
	const char **why = NEW(const char *, region->count);
	for (size_t row = 0; row < region->count && !proposal->reading.is_written; row++)
		if (*region_cell(region, row, 0).at == '#' &&
		    grid_width(region->grid, region->rows[row]) != region->header.count)
			why[row] = "it is a comment";
	apply_where(proposal, why);
	leave_out(proposal, why);
	VEC_EACH (column, proposal->columns)
		if (column->as->role < ID_ROLES || column->as->role == ROLE_NONE)
			find_summary_rows(proposal, column, why);
	leave_out(proposal, why);
	free(why);
}

static bool has_errors(const Region *region, int column)
{
	size_t filled = 0, with_error = 0;
	for (size_t row = 0; row < MIN(region->count, ROWS_SAMPLED); row++) {
		Span cell = region_cell(region, row, column);
		filled += !field_is_blank(cell);
		with_error += is_digit(cell.at[0]) && (span_find(cell, "±") || span_find(cell, "+/-"));
	}
	return 2 * with_error > filled;
}

static bool lies_between(const Region *region, int low, int column, int high)
{
	bool strictly = false;
	for (size_t row = 0; row < MIN(region->count, ROWS_SAMPLED); row++) {
		double value = region_number(region, row, column), above = value - region_number(region, row, low),
		       below = region_number(region, row, high) - value;
		if (above < 0 || below < 0)
			return false;
		strictly |= above > 0 && below > 0;
	}
	return strictly;
}

const ProposedColumn *sign_of_means(const Proposal *proposal)
{
	const Region *region = &proposal->reading.region;
	const ProposedColumn *value = NULL, *low = NULL, *high = NULL;
	size_t values = 0;
	VEC_EACH (column, proposal->columns) {
		if (column->meaning.role == ROLE_TRIAL || column->meaning.role == ROLE_SEED || counter_start(column->as->name))
			return NULL;
		values += is_value_column(column);
		value = is_value_column(column) ? column : value;
		unsigned named = summary_named(column->as->name) ? statistics_named(column->as->name) : 0;
		low = named == 1U << STATISTIC_MIN ? column : low;
		high = named == 1U << STATISTIC_MAX ? column : high;
	}
	VEC_EACH (column, proposal->columns)
		if (column->content == CONTENT_WORDS && has_errors(region, column->index))
			return column;
	return values == 1 && value && low && high && lies_between(region, low->index, value->index, high->index) ? value
	                                                                                                          : NULL;
}
