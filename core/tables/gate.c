#include "core/claims/gate.h"

#include "core/present/gate_findings.h"
#include "core/present/gate_words.h"
#include "core/present/method.h"
#include "core/tables/comparison_rows.h"

static void add_columns(Table *table, const Analysis *analysis, GateRows rows)
{
	bool margins_differ = false;
	VEC_EACH (row, rows)
		margins_differ |= row->margin != rows.at->margin;
	const char *interval = arena_printf(table->arena, "%g%% interval", 100 * (1 - table->alpha));
	const Column columns[] = {
	    {"ratio", "ratio", COLUMN_RATIO},
	    {"p_keep", "p to pass", COLUMN_P},
	    {"p_lose", "p to fail", COLUMN_P},
	    {"status", "status", COLUMN_NAME, ESSENTIAL},
	    {"reason", "why", COLUMN_TEXT},
	    {"trials_needed", "trials needed", COLUMN_NUMBER},
	    {"caveats", "caveats", COLUMN_CAVEATS},
	    {"change_pct", "change", COLUMN_CHANGE, ESSENTIAL},
	    {"change_low_pct", "from", COLUMN_CHANGE, IMPORTANT, interval},
	    {"change_high_pct", "to", COLUMN_CHANGE, IMPORTANT, interval},
	    {"margin", "margin", COLUMN_RATIO, margins_differ ? USEFUL : DATA_ONLY},
	    {"speed_pct", "speed", COLUMN_CHANGE, IMPORTANT},
	    {"verdict", "verdict", COLUMN_VERDICT},
	    {"watch_only", "watch only", COLUMN_NAME},
	    {"note", "note", COLUMN_TEXT, IMPORTANT},
	};
	add_pair_columns(table, analysis);
	table_column(table, "metric")->priority = gate_metrics(analysis).count > 1 ? ESSENTIAL : DATA_ONLY;
	if (analysis->pairs.count == 1)
		hide_columns(table, "config baseline");
	TABLE_COLUMNS(table, columns);
}

/* "-5%" for a loss of coverage, and "+5%" for one of time. */
static const char *margin_text(Arena *arena, const GateRow *gate)
{
	double change_pct = gate_change_pct(gate->margin, gate->claim.outcome.metric);
	return arena_printf(arena, change_pct == 0 ? "%.3g%%" : "%+.3g%%", change_pct);
}

static const char *row_sentence(Arena *arena, const Analysis *analysis, const GateRow *gate)
{
	const Claim *claim = &gate->claim;
	const char *note = gate_note(arena, analysis, gate);
	Buffer text = {0};
	buffer_printf(&text, "%s against %s on %s: %s", claim->config, claim->baseline, claim->target,
	              ruling_name(claim->ruling));
	if (known(claim->change_pct)) {
		buffer_printf(&text, ", with %s %s", metric_names[claim->outcome.metric],
		              number_change(arena, claim->change_pct));
		if (known(gate->change_pct.low))
			buffer_printf(&text, " (%s)", words_extent(arena, gate->change_pct, number_change));
		buffer_printf(&text, " against a margin of %s", margin_text(arena, gate));
	}
	if (known(gate->speed) && claim->outcome.metric != METRIC_EXECS)
		buffer_printf(&text, "; speed %s", number_change(arena, 100 * (gate->speed - 1)));
	if (claim->ruling == RULING_FAIL)
		buffer_printf(&text, "; %s", gate_reason(arena, analysis, gate));
	buffer_printf(&text, "%s%s.", *note ? "; " : "", note);
	return buffer_finish(&text, arena);
}

static void add_row(Table *table, const Analysis *analysis, const GateRow *gate)
{
	static const Tone tones[] = {
	    [RULING_PASS] = TONE_GOOD, [RULING_UNDECIDED] = TONE_WARNING, [RULING_FAIL] = TONE_BAD};
	Arena *arena = table->arena;
	const Claim *claim = &gate->claim;
	Row *row = table_add_row(table, claim->target, claim->config);
	row->metric = claim->outcome.metric;
	row->detail = row_sentence(arena, analysis, gate);
	put_claim(table, claim);
	/* The table's claims give the exit status. */
	if (gate->is_watched)
		table->claims.count--;
	put_text(table, "metric", metric_names[row->metric]);
	put_text(table, "baseline", claim->baseline);
	put_number(table, "ratio", gate->ratio);
	put_number(table, "p_keep", gate->p_keep)->shown = number_p(arena, gate->p_keep, table->alpha / 2);
	put_number(table, "p_lose", claim->outcome.p)->shown = number_p(arena, claim->outcome.p, table->alpha / 2);
	Entry *status = put_text(table, "status", ruling_name(claim->ruling));
	status->tone = gate->is_watched ? TONE_QUIET : tones[claim->ruling];
	status->strong = claim->ruling == RULING_FAIL && !gate->is_watched;
	if (gate->is_watched)
		status->shown = arena_printf(arena, "(%s)", status->text);
	put_text(table, "reason", gate_reason(arena, analysis, gate));
	put_number(table, "trials_needed", gate->trials_needed);
	put_number(table, "change_low_pct", gate->change_pct.low);
	put_number(table, "change_high_pct", gate->change_pct.high);
	put_number(table, "margin", gate->margin)->shown = margin_text(arena, gate);
	put_number(table, "speed_pct", 100 * (gate->speed - 1));
	put_text(table, "watch_only", gate->is_watched ? "yes" : "no");
	put_text(table, "note", gate_note(arena, analysis, gate));
}

static void describe_method(Table *table, const Analysis *analysis, GateRows rows)
{
	Arena *arena = table->arena;
	const Settings *settings = analysis->settings;
	Extent m = no_extent();
	ComparisonList compared = {0};
	VEC_EACH (row, rows) {
		extent_add(&m, (double)row->claim.outcome.m);
		if (row->comparison)
			VEC_PUSH(arena, compared, *row->comparison);
	}
	Design design = design_of(compared);
	const char *form = design.exact ? "exact or asymptotic" : "asymptotic";
	table->brief = arena_printf(arena, "%s %s · margin %s · %s", metric_names[analysis->metrics.at[0]],
	                            words_baseline_briefly(arena, analysis), settings_text(settings, SETTING_MARGIN),
	                            words_correction_briefly(arena, settings, m));
	table->method = arena_printf(
	    arena,
	    "%s %s, %s, with %s each. The change is the median over all pairs of trials (that of the means, where a value "
	    "is 0), with Hodges and Lehmann's uncorrected interval; speed is the change in median execs/s. A row passes if "
	    "a one-sided "
	    "%s Mann-Whitney test at %g puts it on the good side of the margin (%s), and fails if one puts it on the bad "
	    "side, after the %s correction over the rows. Brunner and Munzel's test must agree. The gate judges the "
	    "typical trial, and passes only if every row does.",
	    words_capital(arena, words_metrics(arena, analysis, gate_metrics(analysis))), words_baseline(arena, analysis),
	    words_horizon(arena, analysis, analysis_horizons(analysis)), words_trials(arena, design.trials),
	    design.asymptotic ? form : "exact", table->alpha / 2, settings_text(settings, SETTING_MARGIN),
	    correction_title(settings->correction));
}

bool build_gate(Table *table, Analysis *analysis, Error *error)
{
	GateRows rows;
	if (!require_comparisons(table, analysis, error) ||
	    !gate_analyse(table->arena, analysis, gate_metrics(analysis), &rows, error))
		return false;
	add_columns(table, analysis, rows);
	VEC_EACH (row, rows)
		add_row(table, analysis, row);
	table->status = ruling_name(gate_ruling(rows));
	table->findings = gate_findings(table->arena, analysis, rows);
	describe_method(table, analysis, rows);
	return true;
}
