/* How Â12 and the verdict develop over time. */
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/comparison_rows.h"

enum { STEPS = 8 };

static const Column columns[] = {
    {"horizon_s", "horizon", COLUMN_SECONDS, ESSENTIAL},
    {"change_pct", "change", COLUMN_CHANGE, ESSENTIAL},
    {"a12", "Â12", COLUMN_FIXED, ESSENTIAL},
    {"p", "p", COLUMN_P, USEFUL},
    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},
};

bool build_horizons(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	if (!known(analysis_horizons(analysis).low) ||
	    !(analysis->has_metric[METRIC_AUC] || analysis->has_metric[METRIC_BUGS]))
		return error_set(error, "the trials hold final values alone, so there is no earlier horizon");
	Arena *arena = table->arena;
	ComparisonList steps[STEPS];
	for (int i = 0; i < STEPS; i++)
		steps[i] = compare(arena, analysis, (Question){.horizon_share = (i + 1.0) / STEPS});
	add_pair_columns(table, analysis);
	table_column(table, "config")->type = COLUMN_LABEL;
	TABLE_COLUMNS(table, columns);
	size_t unsettled = 0;
	for (size_t i = 0; i < steps[0].count; i++) {
		EACH (step, steps, STEPS) {
			const Comparison *row = &step->at[i];
			add_pair_row(table, row)->detail = comparison_sentence(arena, analysis, row);
			put_number(table, "horizon_s", row->reading.horizon_s);
			put_number(table, "change_pct", row->claim.change_pct);
			put_number(table, "a12", row->test.a12);
			put_number(table, "p", row->test.p);
			put_number(table, "p_adj", row->claim.outcome.p_adjusted);
			put_verdict(table, "verdict", row->claim.verdict);
		}
		unsettled += verdicts_differ(steps[STEPS / 2 - 1].at[i].claim.verdict, steps[STEPS - 1].at[i].claim.verdict);
	}
	table_add_finding(table, "At half the horizon, %zu of %zu verdicts were different.", unsettled, steps[0].count);
	table->brief = brief_of_comparisons(arena, analysis, steps[STEPS - 1], analysis->metrics.at[0]);
	table->method = arena_printf(arena,
	                             "%s The same trials are compared at each eighth of the horizon, each time as its own "
	                             "family; picking the horizon that looks best inflates false positives.",
	                             method_of_comparisons(arena, analysis, steps[STEPS - 1]));
	return true;
}
