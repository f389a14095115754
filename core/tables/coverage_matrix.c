/* The coverage table for a paper: targets down, configs across. */
#include "core/analysis/ranking.h"
#include "core/present/method.h"
#include "core/present/name_order.h"
#include "core/tables/tables.h"

/* The ranking's score, over the rows that every config has a value in and that have a best. */
static void add_scores(Table *matrix, NameList configs, const char *center)
{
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
	Row *total = table_add_row(matrix, "mean % of best", NULL);
	total->is_total = true;
	for (size_t i = 0; i < configs.count; i++) {
		double score = sums[i] / (double)complete;
		total->entries[i + 1] = (Entry){"", score, number_fixed(matrix->arena, score, 1), .strong = sums[i] == highest};
	}
	matrix->method =
	    arena_printf(matrix->arena,
	                 "%s The best is in bold. The last row is the mean of each %s as a percentage of the "
	                 "best, over the %zu target%s that all configs have%s.",
	                 matrix->method, center, complete, plural(complete), zeros ? " and not all have 0 on" : "");
}

Table *shape_coverage(const Table *data, const Analysis *analysis)
{
	Table *matrix = table_like(data);
	const char *center = words_center(analysis->settings);
	NameList configs = {0}, present = {0};
	VEC_EACH (row, data->rows)
		VEC_PUSH(data->arena, present, row->config);
	names_sort(&present);
	table_add_columns(matrix, &(Column){"target", "target", COLUMN_NAME, ESSENTIAL}, 1);
	NameList ordered = ordered_configs(data->arena, analysis);
	VEC_EACH (config, ordered)
		if (names_search(present, *config) >= 0) {
			VEC_PUSH(data->arena, configs, *config);
			table_add_columns(matrix, &(Column){"", *config, COLUMN_NUMBER, ESSENTIAL}, 1);
		}
	VEC_EACH (row, data->rows) {
		size_t place = matrix->rows.count;
		while (place && !text_equal(matrix->rows.at[place - 1].target, row->target))
			place--;
		Row *line = place ? &matrix->rows.at[place - 1] : table_add_row(matrix, row->target, NULL);
		line->entries[1 + names_find(configs, row->config)] = *row_entry(data, row, center);
	}
	matrix->method = arena_printf(data->arena, "%ss. %s", words_capital(data->arena, center), data->method);
	add_scores(matrix, configs, center);
	table_format(matrix);
	return matrix;
}
