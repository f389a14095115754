#include "core/analysis/caveats.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/comparison_rows.h"

static void add_columns(Table *table, const Analysis *analysis)
{
	static const Column last[] = {
	    {"holds", "holds", COLUMN_NAME, ESSENTIAL},
	    {"a12_all", "Â12", COLUMN_FIXED, USEFUL, "all trials"},
	    {"verdict_all", "verdict", COLUMN_VERDICT, USEFUL, "all trials"},
	    {"verdict_at_execs", "equal execs", COLUMN_VERDICT, IMPORTANT},
	};
	table_add_columns(table, &(Column){"group", "group", COLUMN_NUMBER, ESSENTIAL}, 1);
	add_summary_columns(table, analysis);
	TABLE_COLUMNS(table, last);
	hide_columns(table, "horizon_s median_baseline median_config mean_baseline mean_config iqr_baseline iqr_config p");
	table_column(table, "execs_baseline")->priority = table_column(table, "execs_config")->priority = IMPORTANT;
	table_column(table, "n_baseline")->priority = table_column(table, "n_config")->priority = OPTIONAL;
	table_column(table, "caveats")->priority = OPTIONAL;
	table_column(table, "change_pct")->priority = table_column(table, "p_adj")->priority = USEFUL;
}

static Verdict verdict_at_executions(ComparisonList at_executions, const Comparison *row)
{
	VEC_EACH (other, at_executions)
		if (other->scope == row->scope && other->claim.outcome.pair == row->claim.outcome.pair)
			return other->claim.verdict;
	return VERDICT_NONE;
}

/* Returns false when the group points the other way. */
static bool add_group(Table *table, const Analysis *analysis, const Comparison *part, const Comparison *whole,
                      Verdict at_executions)
{
	Row *row = add_summary_row(table, analysis, part);
	bool holds = ORDER(part->test.a12, 0.5) == ORDER(whole->test.a12, 0.5);
	put_number(table, "group", part->selection.group);
	if (claim_tested(&part->claim))
		put_text(table, "holds", holds ? "yes" : "no")->tone = holds ? TONE_PLAIN : TONE_WARNING;
	put_number(table, "a12_all", whole->test.a12);
	put_verdict(table, "verdict_all", whole->claim.verdict);
	put_verdict(table, "verdict_at_execs", at_executions);
	row->detail =
	    arena_printf(table->arena, "With all trials: %s%s. In group %d, %s", words_verdict(whole->claim.verdict),
	                 claim_tested(&whole->claim) ? arena_printf(table->arena, ", Â12 %.2f", whole->test.a12) : "",
	                 part->selection.group, row->detail);
	return holds || !claim_tested(&part->claim);
}

bool build_groups(Table *table, Analysis *analysis, Error *error)
{
	if (!require_comparisons(table, analysis, error))
		return false;
	if (!analysis->has_metric[METRIC_EXECS])
		return error_set(error, "throughput groups need execs/s, which no trial records");
	Arena *arena = table->arena;
	const Settings *settings = analysis->settings;
	size_t count = (size_t)settings->groups;
	ComparisonList whole = analysis_summary(analysis), *parts = ARENA_NEW(arena, ComparisonList, count),
	               all_parts = {0}, at_executions = {0};
	for (size_t i = 0; i < count; i++) {
		Question question = {.selection.group = (int)i + 1};
		parts[i] = compare(arena, analysis, question);
		caveats_add(analysis, question, parts[i]);
		VEC_EACH (row, parts[i])
			VEC_PUSH(arena, all_parts, *row);
	}
	if (analysis->has_metric[METRIC_FINAL_AT_EXECS])
		at_executions = compare(arena, analysis, (Question){.metrics = one_metric(METRIC_FINAL_AT_EXECS)});

	add_columns(table, analysis);
	NameList turning = {0};
	for (size_t i = 0; i < whole.count; i++) {
		const Comparison *row = &whole.at[i];
		bool holds = true;
		EACH (part, parts, count)
			holds &= add_group(table, analysis, &part->at[i], row, verdict_at_executions(at_executions, row));
		if (!holds)
			VEC_PUSH(arena, turning,
			         arena_printf(arena, "%s on %s (%s)", row->config.config, row->scope->target,
			                      metric_names[row->reading.metric]));
	}
	if (!known(design_of(all_parts).m.low))
		table_add_finding(table, "No group has 2 trials on each side.");
	else if (turning.count)
		table_add_finding(table, "Some group points the other way for %s.", names_in_words(arena, turning, 8));
	else
		table_add_finding(table, "Every group that can be tested points the same way as all trials.");
	const char *kind = setting_choice(arena, SETTING_GROUP_BY, (int)settings->group_by);
	table->method = arena_printf(
	    arena,
	    "%s Trials are split into %zu %s groups by execs/s, group 1 the slowest, and each group is its own family. "
	    "A result holds when Â12 lies on the same side of 0.5 as for all trials.",
	    method_of_comparisons(arena, analysis, all_parts), count, kind);
	table->brief = arena_printf(arena, "%zu %s groups, 1 the slowest · %s %s", count, kind,
	                            metric_names[analysis->metrics.at[0]], words_baseline_briefly(arena, analysis));
	return true;
}
