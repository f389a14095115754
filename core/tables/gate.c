#include "core/claims/gate.h"

#include "core/analysis/scales.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"ratio", "ratio", COLUMN_RATIO, ESSENTIAL},  {"p_keep", "keep", COLUMN_P, IMPORTANT, "p"},
    {"p_lose", "lose", COLUMN_P, IMPORTANT, "p"}, {"status", "status", COLUMN_NAME, ESSENTIAL},
    {"reason", "why", COLUMN_TEXT, USEFUL},       {"trials_needed", "trials needed", COLUMN_NUMBER},
};

static const char *words_obstacle(Arena *arena, const Analysis *analysis, const GateRow *row)
{
	static const char *const plain[] = {
	    [OBSTACLE_TOO_FEW] = "a side has under 2 trials",
	    [OBSTACLE_HORIZON_CUT] = "the horizon is cut: it is under 95% of a side's median end",
	    [OBSTACLE_CENSORED] = "some trials never got there, so their times are only bounds",
	    [OBSTACLE_LAYOUT_GUESSED] =
	        "the reading is a guess; `fuzzstat table readings` gives the option that settles it",
	    [OBSTACLE_BASELINE_GUESSED] = "the baseline is a guess; --baseline names it",
	    [OBSTACLE_DAMAGE] = "part of the input could not be read",
	    [OBSTACLE_RUNNING] = "trials are still running",
	    [OBSTACLE_BUDGET] = "the gate may be looked at once, and the budget is not spent",
	};
	const Side *side = row->weak_side;
	switch (row->obstacle) {
	case OBSTACLE_MISSING:
		return arena_printf(arena, "%s is missing on this target", side ? side->config : "a side");
	case OBSTACLE_LEFT_OUT:
		return arena_printf(arena, "%zu of the %zu trials of %s are left out", side_left_out(side), side->cell->count,
		                    side->config);
	case OBSTACLE_SCALES: {
		const Cell *ours = row->comparison->config.cell, *theirs = row->comparison->baseline.cell;
		return arena_printf(arena, "the scales are unlike: %s",
		                    scale_gap_words(arena, scale_gap(analysis->settings, ours, theirs), ours, theirs));
	}
	default:
		return plain[row->obstacle];
	}
}

static const char *reason(Arena *arena, const Analysis *analysis, const GateRow *row)
{
	if (row->obstacle)
		return words_obstacle(arena, analysis, row);
	if (row->claim.ruling != RULING_UNDECIDED)
		return row->claim.ruling == RULING_FAIL ? "it is significantly under the margin" : NULL;
	if (!known(row->trials_needed))
		return "it is too near the margin for any likely number of trials to decide";
	return arena_printf(arena, "about %.0f trials a side would decide, likely as a %s", row->trials_needed,
	                    row->claim.a12 > 0.5 ? "pass" : "fail");
}

static void add_row(Table *table, const Analysis *analysis, const GateRow *gate)
{
	static const Tone tones[] = {
	    [RULING_PASS] = TONE_GOOD, [RULING_UNDECIDED] = TONE_WARNING, [RULING_FAIL] = TONE_BAD};
	Arena *arena = table->arena;
	const Claim *claim = &gate->claim;
	const char *why = reason(arena, analysis, gate);
	Row *row = table_add_row(table, claim->target, claim->config);
	row->metric = claim->outcome.metric;
	row->detail = arena_printf(arena, "%s against %s on %s: %s%s%s%s%s.", claim->config, claim->baseline, claim->target,
	                           ruling_name(claim->ruling), known(gate->ratio) ? " at a ratio of " : "",
	                           number_fixed(arena, gate->ratio, 3), why ? "; " : "", why ? why : "");
	put_claim(table, claim);
	put_text(table, "metric", metric_names[row->metric]);
	put_text(table, "baseline", claim->baseline);
	put_number(table, "ratio", gate->ratio);
	put_number(table, "p_keep", gate->p_keep)->shown = number_p(arena, gate->p_keep, table->alpha / 2);
	put_number(table, "p_lose", claim->outcome.p)->shown = number_p(arena, claim->outcome.p, table->alpha / 2);
	Entry *status = put_text(table, "status", ruling_name(claim->ruling));
	status->tone = tones[claim->ruling];
	status->strong = claim->ruling == RULING_FAIL;
	put_text(table, "reason", why);
	put_number(table, "trials_needed", gate->trials_needed);
}

static void add_findings(Table *table, const Analysis *analysis, GateRows rows)
{
	static const char *const verbs[] = {
	    [RULING_PASS] = "passes", [RULING_UNDECIDED] = "is undecided", [RULING_FAIL] = "fails"};
	Arena *arena = table->arena;
	size_t counts[RULING_FAIL + 1] = {0};
	Ruling ruling = claims_ruling(table->claims);
	const Row *example = NULL;
	double needed = gate_trials_needed(rows);
	for (size_t i = 0; i < rows.count; i++) {
		const GateRow *row = &rows.at[i];
		counts[row->claim.ruling]++;
		example = !example && ruling != RULING_PASS && row->claim.ruling == ruling ? &table->rows.at[i] : example;
	}
	table_add_finding(
	    table,
	    "The gate %s: of %zu comparison%s, %zu keep%s %g times the baseline's %s, %zu lose%s it, and %zu %s undecided.",
	    verbs[ruling], rows.count, plural(rows.count), counts[RULING_PASS], counts[RULING_PASS] == 1 ? "s" : "",
	    analysis->settings->margin, words_metrics(arena, analysis, one_metric(analysis->metrics.at[0])),
	    counts[RULING_FAIL], counts[RULING_FAIL] == 1 ? "s" : "", counts[RULING_UNDECIDED],
	    counts[RULING_UNDECIDED] == 1 ? "is" : "are");
	if (ruling == RULING_UNDECIDED && needed > 0)
		table_add_finding(table, "A new run with about %.0f trials a side would decide.", needed);
	else if (example)
		table_add_finding(table, "%s", example->detail);
}

bool build_gate(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	const Settings *settings = analysis->settings;
	GateRows rows;
	if (!require_comparisons(table, analysis, error) || !gate_analyse(arena, analysis, &rows, error))
		return false;
	add_pair_columns(table, analysis);
	hide_columns(table, "metric");
	TABLE_COLUMNS(table, columns);
	Extent m = no_extent();
	VEC_EACH (row, rows) {
		add_row(table, analysis, row);
		extent_add(&m, (double)row->claim.outcome.m);
	}
	add_findings(table, analysis, rows);
	Design design = design_of(analysis_summary(analysis));
	table->brief = arena_printf(arena, "%s %s · margin %g · %s", metric_names[analysis->metrics.at[0]],
	                            words_baseline_briefly(arena, analysis), settings->margin,
	                            words_correction_briefly(arena, settings, m));
	table->method = arena_printf(
	    arena,
	    "%s %s, %s, with %s each. The ratio is the median over all pairs of trials. Each config faces %g times the "
	    "baseline in two one-sided %s Mann-Whitney tests. A row passes if p keep is under %g, and fails if p lose is, "
	    "after the %s correction over all rows. The gate judges the typical trial, and passes only if every row does.",
	    words_capital(arena, words_metrics(arena, analysis, one_metric(analysis->metrics.at[0]))),
	    words_baseline(arena, analysis), words_horizon(arena, analysis, analysis_horizons(analysis)),
	    words_trials(arena, design.trials), settings->margin,
	    !design.asymptotic ? "exact"
	    : design.exact     ? "exact or asymptotic"
	                       : "asymptotic",
	    table->alpha / 2, correction_title(settings->correction));
	return true;
}
