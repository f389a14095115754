/* The coverage table for a paper: targets down, configs across. */
#include "core/analysis/ranking.h"
#include "core/present/method.h"
#include "core/tables/pivot.h"
#include "core/tables/tables.h"

/* The ranking's score, over the rows that every config has a value in and that have a best. */
static void add_scores(Pivot *pivot, NameList configs, const char *center)
{
	Table *matrix = pivot->table;
	double *sums = ARENA_NEW(matrix->arena, double, configs.count), highest = 0;
	size_t complete = 0, zeros = 0;
	VEC_EACH (row, matrix->rows) {
		double best = NAN, sum = 0;
		EACH (entry, row->entries + 1, configs.count) {
			best = entry->strong ? entry->number : best;
			sum += entry->number;
		}
		zeros += sum == 0;
		if (!known(best + sum) || sum == 0)
			continue;
		for (size_t i = 0; i < configs.count; i++) {
			sums[i] += percent_of_best(row->entries[i + 1].number, best);
			highest = fmax(highest, sums[i]);
		}
		complete++;
	}
	if (!complete)
		return;
	Entry *totals = pivot_add_total(pivot, "mean % of best");
	for (size_t i = 0; i < configs.count; i++) {
		double score = sums[i] / (double)complete;
		totals[i] = (Entry){"", score, number_fixed(matrix->arena, score, 1), .strong = sums[i] == highest};
	}
	matrix->method =
	    arena_printf(matrix->arena,
	                 "%s The best is in bold. The last row is the mean of each %s as a percentage of the "
	                 "best, over the %zu target%s that all configs have%s.",
	                 matrix->method, center, complete, plural(complete), zeros ? " and not all have 0 on" : "");
}

Table *shape_coverage(const Table *data, const Analysis *analysis)
{
	Pivot pivot = pivot_new(data, &(Column){"target", "target", COLUMN_NAME, ESSENTIAL}, 1);
	const char *center = words_center(analysis->settings);
	NameList configs = pivot_configs(&pivot, analysis);
	VEC_EACH (config, configs)
		pivot_add_lane(&pivot, (Lane){*config, NULL, center}, (Column){"", *config, COLUMN_NUMBER, ESSENTIAL});
	pivot_fill(&pivot);
	pivot.table->method = arena_printf(data->arena, "%ss. %s", words_capital(data->arena, center), data->method);
	add_scores(&pivot, configs, center);
	return pivot_finish(&pivot);
}
