/* The summary of the first metric: a total for each config, then for each target the baseline too, with sparklines. */
#include "core/analysis/caveats.h"
#include "core/analysis/unions.h"
#include "core/present/code_sentences.h"
#include "core/present/design_words.h"
#include "core/present/headline.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/present/sparks.h"
#include "core/tables/overview_order.h"
#include "core/tables/tables.h"

static void add_columns(Table *table, const Analysis *analysis)
{
	const Column columns[] = {
	    {"target", "target", COLUMN_LABEL, ESSENTIAL},
	    {"config", "config", COLUMN_NAME, ESSENTIAL},
	    {"spark", "over time", COLUMN_SPARK, IMPORTANT},
	    {"gap", "vs baseline", COLUMN_SPARK},
	    {"n_config", "n", COLUMN_NUMBER, OPTIONAL},
	    {analysis->settings->center == CENTER_MEAN ? "mean_config" : "median_config", words_center(analysis->settings),
	     COLUMN_NUMBER, ESSENTIAL},
	    {"iqr_config", "IQR", COLUMN_NUMBER, USEFUL},
	    {"change_pct", "change", COLUMN_CHANGE, ESSENTIAL},
	    {"a12", "Â12", COLUMN_FIXED, ESSENTIAL},
	    {"p", "p", COLUMN_P, OPTIONAL},
	    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
	    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},
	    {"execs_config", "execs/s", COLUMN_NUMBER, OPTIONAL},
	    {"union_config", "union", COLUMN_NUMBER, OPTIONAL},
	    {"caveats", "caveats", COLUMN_CAVEATS, OPTIONAL},

	    {"in_brief", "in brief", COLUMN_TEXT},
	    {"tally", "tally", COLUMN_TEXT},
	    {"tally_in_words", "tally in words", COLUMN_TEXT},
	};
	TABLE_COLUMNS(table, columns);
}

static Row *add_side(Table *table, const Analysis *analysis, const Comparison *comparison, const Side *side)
{
	MetricId metric = comparison->reading.metric;
	Description about = side->sample.about;
	Row *row = table_add_row(table, comparison->scope->target, side->config);
	put_cell_spark(table, analysis, side->cell, metric);
	put_count(table, "n_config", about.count);
	put_value(table, "median_config", metric, about.median);
	put_value(table, "mean_config", metric, about.mean);
	put_value(table, "iqr_config", metric, about.iqr);
	put_number(table, "execs_config", round(side_rate(comparison, side) * 10) / 10);
	if (text_equal(analysis->measurement, OWN_MEASUREMENT))
		put_number(table, "union_config", cell_union(side->cell, comparison->selection));
	return row;
}

static void add_baseline(Table *table, const Analysis *analysis, const Comparison *comparison)
{
	Comparison alone = {.scope = comparison->scope,
	                    .reading = comparison->reading,
	                    .baseline = comparison->baseline,
	                    .test.p = NAN,
	                    .claim = claim_new(NULL, comparison->baseline.config, comparison->scope->target,
	                                       comparison->reading.metric, 0)};
	add_side(table, analysis, comparison, &comparison->baseline)->detail =
	    comparison_sentence(table->arena, analysis, &alone);
}

static void put_answer(Table *table, const Analysis *analysis, Claim claim)
{
	claim.caveats &= ~general_caveats(analysis);
	put_claim(table, &claim)->mark = claim.caveats ? "*" : NULL;
	put_number(table, "change_pct", claim.change_pct)->tone =
	    verdict_significant(claim.verdict) ? verdict_tone(claim.verdict) : TONE_QUIET;
}

/* With one target, its own rows are the answer. `mark` stands for its caveats. */
static const char *claim_in_brief(Arena *arena, const Claim *claim, const char *mark, const char *in_full)
{
	if (!claim_tested(claim) || claim->outcome.cannot_reject)
		return in_full;
	return arena_printf(arena, "%s %s %s on %s%s%s%s", claim->config, words_relation(claim), claim->baseline,
	                    claim->target, mark, known(claim->change_pct) ? ": " : "",
	                    number_change(arena, claim->change_pct));
}

static void add_config(Table *table, const Analysis *analysis, const Comparison *comparison)
{
	add_side(table, analysis, comparison, &comparison->config)->detail =
	    comparison_sentence(table->arena, analysis, comparison);
	put_answer(table, analysis, comparison->claim);
	put_lead_spark(table, analysis, comparison);
	const Row *row = &VEC_LAST(table->rows);
	if (analysis->scopes.count == 1)
		put_text(table, "in_brief",
		         claim_in_brief(table->arena, &comparison->claim, row->claim->caveats ? "*" : "", row->detail));
	put_number(table, "a12", comparison->test.a12);
	put_number(table, "p", comparison->test.p);
}

static void add_total(Table *table, const Analysis *analysis, const Overall *overall)
{
	Row *row = table_add_row(table, NULL, overall->claim.config);
	row->is_total = true;
	row->detail = headline(table->arena, analysis, overall);
	put_answer(table, analysis, overall->claim);
	put_text(table, "in_brief", headline_in_brief(table->arena, analysis, overall));
	if (!overall->tested.count)
		return;
	put_text(table, "tally", arena_printf(table->arena, "%zu▲ %zu▼", overall->wins.count, overall->losses.count));
	put_text(table, "tally_in_words", headline_tally(table->arena, overall, false));
}

bool build_overview(Table *table, Analysis *analysis, Error *error)
{
	if (!analysis_check_metrics(analysis, error))
		return false;
	ComparisonList rows = analysis_summary(analysis);
	add_columns(table, analysis);
	OverallList totals = analysis->scopes.count > 1 ? analysis_overall(analysis) : (OverallList){0};
	VEC_EACH (overall, totals)
		if (overall->claim.outcome.metric == analysis->metrics.at[0])
			add_total(table, analysis, overall);
	const Comparison *previous = NULL;
	size_t first_of_target = table->rows.count;
	VEC_EACH (row, rows) {
		if (row->reading.metric != analysis->metrics.at[0])
			continue;
		bool new_target = !previous || previous->scope != row->scope;
		if (new_target) {
			sparks_scale(table, first_of_target);
			first_of_target = table->rows.count;
		}
		if (new_target || !text_equal(previous->baseline.config, row->baseline.config))
			add_baseline(table, analysis, row);
		if (row->config.config)
			add_config(table, analysis, row);
		previous = row;
	}
	sparks_scale(table, first_of_target);
	overview_order(table, analysis);
	if (!analysis->pairs.at[0].config)
		table->findings = conclusions(table->arena, analysis, table->claims);
	bool compares_configs;
	NameList design = design_findings(table->arena, analysis, &compares_configs);
	if (analysis->experiments)
		VEC_PUSH(table->arena, design,
		         arena_printf(table->arena, "This is experiment %d of %d; the view More lists all.",
		                      analysis->experiment.index + 1, analysis->experiments));
	table->leading_findings = design.count;
	VEC_EACH (sentence, table->findings)
		VEC_PUSH(table->arena, design, *sentence);
	table->findings = design;
	NameList why = code_sentences(table->arena, analysis, NULL);
	VEC_EACH (sentence, why)
		table_add_finding(table, "%s", *sentence);
	table->brief = brief_of_comparisons(table->arena, analysis, rows, analysis->metrics.at[0]);
	return true;
}
