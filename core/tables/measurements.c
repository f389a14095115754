#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/comparison_rows.h"

typedef VEC(Analysis *) AnalysisList;

static bool tested_by_all(AnalysisList views, size_t index)
{
	VEC_EACH (view, views)
		if (!known((*view)->summary.at[index].claim.change_pct))
			return false;
	return true;
}

static void add_mean_changes(Table *table, AnalysisList views, size_t pair)
{
	Arena *arena = table->arena;
	const Analysis *first = views.at[0];
	NameList parts = {0};
	size_t targets = 0;
	VEC_EACH (view, views) {
		double sum = 0;
		targets = 0;
		for (size_t i = 0; i < first->summary.count; i++) {
			const Comparison *row = &(*view)->summary.at[i];
			if (row->claim.outcome.pair != pair || row->reading.metric != first->metrics.at[0] ||
			    !tested_by_all(views, i))
				continue;
			sum += row->claim.change_pct;
			targets++;
		}
		VEC_PUSH(arena, parts, arena_printf(arena, "%+.2f%% by %s", sum / (double)targets, (*view)->measurement));
	}
	if (targets)
		table_add_finding(table, "Over %zu target%s, the mean change in %s of %s against %s is %s.", targets,
		                  plural(targets), metric_names[first->metrics.at[0]], first->pairs.at[pair].config,
		                  first->pairs.at[pair].baseline, names_in_words(arena, parts, 12));
}

static void add_rows(Table *table, AnalysisList views)
{
	Arena *arena = table->arena;
	NameList other_verdict = {0}, other_size = {0};
	for (size_t i = 0; i < views.at[0]->summary.count; i++) {
		Extent change = no_extent(), verdict = no_extent();
		VEC_EACH (view, views) {
			const Comparison *row = &(*view)->summary.at[i];
			add_summary_row(table, *view, row);
			put_text(table, "measurement", (*view)->measurement);
			extent_add(&change, row->claim.change_pct);
			extent_add(&verdict,
			           claim_tested(&row->claim)
			               ? (double)(verdict_leans(row->claim.verdict) ? VERDICT_NO_EVIDENCE : row->claim.verdict)
			               : NAN);
		}
		const Row *row = &VEC_LAST(table->rows);
		const char *subject = arena_printf(arena, "%s on %s (%s, %s)", row->config, row->target,
		                                   metric_names[row->metric], words_extent(arena, change, number_change));
		if (verdict.low < verdict.high)
			VEC_PUSH(arena, other_verdict, subject);
		else if (change.high - change.low > fmax(0.5, fmax(fabs(change.low), fabs(change.high)) / 2))
			VEC_PUSH(arena, other_size, subject);
	}
	for (size_t pair = 0; pair < views.at[0]->pairs.count; pair++)
		add_mean_changes(table, views, pair);
	if (other_verdict.count)
		table_add_finding(table, "The verdict depends on the measurement for %s.",
		                  names_in_words(arena, other_verdict, 8));
	else
		table_add_finding(table, "No verdict depends on the measurement.");
	if (other_size.count)
		table_add_finding(table, "The size of the change differs by more than half for %s.",
		                  names_in_words(arena, other_size, 8));
}

bool build_measurements(Table *table, Analysis *analysis, Error *error)
{
	NameList measurements = analysis->campaign->measurements;
	if (!require_comparisons(table, analysis, error))
		return false;
	if (measurements.count < 2)
		return error_set(error, "the trials were measured in one way at most; open the table that `fuzzstat measure` "
		                        "writes beside the campaign, or a table with a measurement column");
	AnalysisList views = {0};
	Settings *settings = settings_copy(analysis->settings);
	VEC_EACH (name, measurements) {
		settings_set(settings, SETTING_MEASUREMENT, *name, NULL);
		Analysis *view = analysis_new(analysis->campaign, settings, analysis->cache, NULL);
		if (!view)
			continue;
		view->metrics = analysis->metrics; /* so that all have the same rows */
		analysis_summary(view);
		VEC_PUSH(table->arena, views, view);
	}
	settings_free(settings);
	table_add_columns(table, &(Column){"measurement", "measured", COLUMN_NAME, ESSENTIAL}, 1);
	add_summary_columns(table, analysis);
	hide_columns(table, "iqr_baseline iqr_config p");
	VEC_EACH (column, table->columns)
		if (column->heading && column->priority == ESSENTIAL)
			column->priority = IMPORTANT;
	table_column(table, "caveats")->priority = OPTIONAL;
	if (views.count)
		add_rows(table, views);
	VEC_EACH (view, views)
		analysis_free(*view);
	table->brief =
	    arena_printf(table->arena, "%s %s · measured by %s", metric_names[analysis->metrics.at[0]],
	                 words_baseline_briefly(table->arena, analysis), names_in_words(table->arena, measurements, 4));
	table->method = arena_printf(
	    table->arena, "%s The analysis is repeated for each measurement, as its own family and in its own unit.",
	    method_of_comparisons(table->arena, analysis, analysis_summary(analysis)));
	return true;
}
