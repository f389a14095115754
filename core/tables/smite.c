/* The summary in the columns of the Smite project's evaluation_metrics.csv. */
#include "core/analysis/caveats.h"
#include "core/analysis/unions.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/comparison_rows.h"

#define NAMED(name, type) \
	{ \
		name, name, type, ESSENTIAL \
	}

static const Column columns[] = {
    NAMED("Target", COLUMN_NAME),
    NAMED("Duration (h)", COLUMN_NUMBER),
    NAMED("n (Baseline)", COLUMN_NUMBER),
    NAMED("n (Exp.)", COLUMN_NUMBER),
    NAMED("Median Cov. (Baseline)", COLUMN_NUMBER),
    NAMED("Median Cov. (Exp.)", COLUMN_NUMBER),
    NAMED("IQR Cov. (Baseline)", COLUMN_NUMBER),
    NAMED("IQR Cov. (Exp.)", COLUMN_NUMBER),
    NAMED("Raw p-value (Cov.)", COLUMN_P),
    NAMED("Â12 (Cov.)", COLUMN_FIXED),
    NAMED("Median AUC (Baseline)", COLUMN_NUMBER),
    NAMED("Median AUC (Exp.)", COLUMN_NUMBER),
    NAMED("IQR AUC (Baseline)", COLUMN_NUMBER),
    NAMED("IQR AUC (Exp.)", COLUMN_NUMBER),
    NAMED("Raw p-value (AUC)", COLUMN_P),
    NAMED("Â12 (AUC)", COLUMN_FIXED),
    NAMED("Union Cov. (Baseline)", COLUMN_NUMBER),
    NAMED("Union Cov. (Exp.)", COLUMN_NUMBER),
    NAMED("Execs/s (Baseline)", COLUMN_NUMBER),
    NAMED("Execs/s (Exp.)", COLUMN_NUMBER),
    NAMED("Adj. p-value (Cov.)", COLUMN_P),
    NAMED("Sig_Cov", COLUMN_NAME),
    NAMED("Adj. p-value (AUC)", COLUMN_P),
    NAMED("Sig_AUC", COLUMN_NAME),
};
static const Column pair_columns[] = {NAMED("Baseline", COLUMN_NAME), NAMED("Experiment", COLUMN_NAME)};

static void put_sides(Table *table, const char *name, double baseline, double config)
{
	put_number(table, arena_printf(table->arena, "%s (Baseline)", name), baseline);
	put_number(table, arena_printf(table->arena, "%s (Exp.)", name), config);
}

static void put_metric(Table *table, const Comparison *row, const char *name, const char *significance)
{
	Arena *arena = table->arena;
	Description theirs = row->baseline.sample.about, ours = row->config.sample.about;
	put_sides(table, arena_printf(arena, "Median %s", name), theirs.median, ours.median);
	put_sides(table, arena_printf(arena, "IQR %s", name), theirs.iqr, ours.iqr);
	put_number(table, arena_printf(arena, "Raw p-value (%s)", name), row->test.p);
	put_number(table, arena_printf(arena, "Â12 (%s)", name), row->test.a12);
	put_number(table, arena_printf(arena, "Adj. p-value (%s)", name), row->claim.outcome.p_adjusted);
	put_text(table, significance,
	         !claim_tested(&row->claim)                ? NULL
	         : verdict_significant(row->claim.verdict) ? "True"
	                                                   : "False");
}

bool build_smite(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	ComparisonList rows = compare(table->arena, analysis, (Question){.metrics = {{METRIC_FINAL, METRIC_AUC}, 2}});
	TABLE_COLUMNS(table, columns);
	if (analysis->pairs.count > 1)
		TABLE_COLUMNS(table, pair_columns);
	VEC_EACH (row, rows) {
		if (row->reading.metric != METRIC_FINAL)
			continue;
		const Comparison *area = row;
		while (area->reading.metric != METRIC_AUC || area->claim.outcome.pair != row->claim.outcome.pair)
			area++;
		table_add_row(table, row->scope->target, row->config.config);
		put_text(table, "Target", row->scope->target);
		put_number(table, "Duration (h)", row->reading.horizon_s / 3600);
		put_sides(table, "n", (double)row->baseline.sample.values.count, (double)row->config.sample.values.count);
		put_metric(table, row, "Cov.", "Sig_Cov");
		put_metric(table, area, "AUC", "Sig_AUC");
		put_sides(table, "Union Cov.", cell_union(row->baseline.cell, row->selection),
		          cell_union(row->config.cell, row->selection));
		put_sides(table, "Execs/s", side_rate(row, &row->baseline), side_rate(row, &row->config));
		put_text(table, "Baseline", row->baseline.config);
		put_text(table, "Experiment", row->config.config);
	}
	table->findings = conclusions(table->arena, analysis, comparison_claims(table->arena, rows));
	table->method = method_of_comparisons(table->arena, analysis, rows);
	return true;
}
