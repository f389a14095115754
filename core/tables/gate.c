#include "core/claims/gate.h"

#include "core/present/gate_words.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"ratio", "ratio", COLUMN_RATIO, ESSENTIAL},  {"p_keep", "keep", COLUMN_P, IMPORTANT, "p"},
    {"p_lose", "lose", COLUMN_P, IMPORTANT, "p"}, {"status", "status", COLUMN_NAME, ESSENTIAL},
    {"reason", "why", COLUMN_TEXT, USEFUL},       {"trials_needed", "trials needed", COLUMN_NUMBER},
    {"caveats", "caveats", COLUMN_CAVEATS},
};

static void add_row(Table *table, const Analysis *analysis, const GateRow *gate)
{
	static const Tone tones[] = {
	    [RULING_PASS] = TONE_GOOD, [RULING_UNDECIDED] = TONE_WARNING, [RULING_FAIL] = TONE_BAD};
	Arena *arena = table->arena;
	const Claim *claim = &gate->claim;
	const char *why = gate_reason(arena, analysis, gate);
	Row *row = table_add_row(table, claim->target, claim->config);
	row->metric = claim->outcome.metric;
	row->detail =
	    arena_printf(arena, "%s against %s on %s%s: %s%s%s%s%s.", claim->config, claim->baseline, claim->target,
	                 gate_metrics(analysis).count > 1 ? arena_printf(arena, ", by %s", metric_names[row->metric]) : "",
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
	    analysis->settings->margin, words_metrics(arena, analysis, gate_metrics(analysis)), counts[RULING_FAIL],
	    counts[RULING_FAIL] == 1 ? "s" : "", counts[RULING_UNDECIDED], counts[RULING_UNDECIDED] == 1 ? "is" : "are");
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
	if (!require_comparisons(table, analysis, error) ||
	    !gate_analyse(arena, analysis, gate_metrics(analysis), &rows, error))
		return false;
	add_pair_columns(table, analysis);
	if (gate_metrics(analysis).count == 1)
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
	    "after the %s correction over all rows. Brunner and Munzel's test must agree. The gate judges the typical "
	    "trial, and passes only if every row does.",
	    words_capital(arena, words_metrics(arena, analysis, gate_metrics(analysis))), words_baseline(arena, analysis),
	    words_horizon(arena, analysis, analysis_horizons(analysis)), words_trials(arena, design.trials),
	    settings->margin,
	    !design.asymptotic ? "exact"
	    : design.exact     ? "exact or asymptotic"
	                       : "asymptotic",
	    table->alpha / 2, correction_title(settings->correction));
	return true;
}
