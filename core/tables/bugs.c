#include "core/analysis/bugs.h"
#include "core/present/left_out.h"
#include "core/present/method.h"
#include "core/present/sentences.h"
#include "core/tables/report_tables.h"

static const Column columns[] = {
    {"target", "target", COLUMN_LABEL, ESSENTIAL},
    {"bug", "bug", COLUMN_LABEL, ESSENTIAL},
    {"config", "config", COLUMN_NAME, ESSENTIAL},
    {"n", "n", COLUMN_NUMBER},
    {"found", "found", COLUMN_NUMBER, ESSENTIAL},
    {"mean_s", "mean", COLUMN_SECONDS, ESSENTIAL},
    {"median_s", "median", COLUMN_SECONDS, USEFUL},
    {"rmst_s", "RMST", COLUMN_SECONDS, OPTIONAL},
    {"speedup", "speed-up", COLUMN_FIXED, IMPORTANT},
    {"a12", "Â12", COLUMN_FIXED, IMPORTANT},
    {"p", "p", COLUMN_P, OPTIONAL},
    {"p_logrank", "log-rank", COLUMN_P, OPTIONAL},
    {"p_fisher", "Fisher", COLUMN_P, OPTIONAL},
    {"p_adj", "p adj", COLUMN_P, ESSENTIAL},
    {"reached", "reached", COLUMN_NUMBER, USEFUL},
    {"baseline", "baseline", COLUMN_NAME},
    {"horizon_s", "horizon", COLUMN_SECONDS},
    {"m", "m", COLUMN_NUMBER},
    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},
    {"caveats", "caveats", COLUMN_CAVEATS, OPTIONAL},
    {"compared_s", "compared over", COLUMN_SECONDS},
};

static const char *sentence(const Table *table, const BugRow *row)
{
	Arena *arena = table->arena;
	Buffer text = {0};
	buffer_printf(&text, "On %s, %s found %s in %zu%s trials", row->scope->target, row->side.cell->config,
	              text_equal(row->claim.bug, FIRST_CRASH) ? "a crash" : row->claim.bug, row->side.found,
	              row->side.count ? arena_printf(arena, " of %zu", row->side.count) : "");
	if (row->side.short_misses.count)
		buffer_printf(&text, " (%zu missed it but ended short)", row->side.short_misses.count);
	if (known(row->side.reached))
		buffer_printf(&text, " and reached it in %.0f", row->side.reached);
	if (known(row->side.median_s))
		buffer_printf(&text, ", half of them by %s", number_duration(arena, row->side.median_s));
	if (known(row->claim.outcome.p)) {
		buffer_printf(&text, "; sooner than %s in %.0f%% of pairs (adjusted %s", row->claim.baseline,
		              100 * row->claim.a12, words_p(arena, row->claim.outcome.p_adjusted, table->alpha));
		if (row->compared_s < row->horizon_s)
			buffer_printf(&text, " over the %s that both ran", number_duration(arena, row->compared_s));
		if (known(row->p_logrank))
			buffer_printf(&text, "; log-rank %s", words_p(arena, row->p_logrank, table->alpha));
		if (known(row->p_fisher))
			buffer_printf(&text, "; Fisher's %s", words_p(arena, row->p_fisher, table->alpha));
		buffer_add(&text, ")");
	}
	buffer_add(&text, row->claim.outcome.cannot_reject
	                      ? ". With so few trials, not even complete separation would be significant."
	                      : ".");
	return buffer_finish(&text, arena);
}

static void add_row(Table *table, const BugRow *bug)
{
	const BugSide *side = &bug->side;
	Row *row = table_add_row(table, bug->scope->target, side->cell->config);
	row->detail = sentence(table, bug);
	row->bug = put_text(table, "bug", bug->claim.bug)->text;
	bool has_rate = side->count || !side->cell->members->bugs->only_finders;
	put_number(table, "n", has_rate ? (double)side->count : NAN)->is_count = true;
	put_count(table, "found", side->found)->shown =
	    has_rate ? arena_printf(table->arena, "%zu/%zu", side->found, side->count) : NULL;
	put_number(table, "mean_s", side->mean_s)->tone = side->found ? TONE_PLAIN : TONE_QUIET;
	put_number(table, "median_s", side->median_s);
	put_number(table, "rmst_s", side->rmst_s);
	/* Against a side that never found it, the number says more of the horizon than of the fuzzer. */
	put_number(table, "speedup", bug->speedup)->shown = bug->both_found ? NULL : "";
	put_number(table, "p_logrank", bug->p_logrank);
	put_number(table, "p_fisher", bug->p_fisher);
	put_number(table, "reached", side->reached);
	put_text(table, "baseline", bug->claim.baseline);
	put_number(table, "horizon_s", side->horizon_s);
	put_number(table, "compared_s", bug->compared_s);
	Entry *verdict = put_claim(table, &bug->claim);
	if (bug->claim.outcome.cannot_reject && bug->claim.verdict == VERDICT_NO_EVIDENCE)
		verdict->shown = "cannot tell";
}

const char *bugs_finding(Arena *arena, ClaimList claims)
{
	ClaimList judged = {0};
	bool labelled = false;
	VEC_EACH (claim, claims) {
		labelled |= !text_equal(claim->bug, FIRST_CRASH);
		if (claim->verdict != VERDICT_NONE && claim->verdict != VERDICT_NOT_COMPARABLE)
			VEC_PUSH(arena, judged, *claim);
	}
	if (!judged.count)
		return NULL;
	return arena_printf(arena, "By time to %s, against %s, %s %s", labelled ? "bug" : "the first crash",
	                    judged.at->baseline, judged.at->config, words_claims(arena, judged));
}

static void add_findings(Table *table, const Analysis *analysis, const BugReport *report)
{
	Arena *arena = table->arena;
	ClaimList *lists = ARENA_NEW(arena, ClaimList, analysis->pairs.count);
	size_t finds = 0;
	VEC_EACH (row, report->rows) {
		finds += row->side.found;
		if (row->claim.baseline)
			VEC_PUSH(arena, lists[row->claim.outcome.pair], row->claim);
	}
	EACH (claims, lists, analysis->pairs.count) {
		const char *finding = bugs_finding(arena, *claims);
		if (finding)
			table_add_finding(table, "%s", finding);
	}
	if (report->only_finders)
		table_add_finding(table,
		                  "The table of crashes lacks the trials that found none, so it gives no rate of finding, no "
		                  "usual time and no test. A row without a bug for each of those trials would.");
	table->is_blank = !finds;
	if (!finds)
		table_add_finding(table, "No trial found a %s, so nothing is tested.", report->labelled ? "bug" : "crash");
}

static void add_left_out(Table *table, const Analysis *analysis, const BugReport *report)
{
	Arena *arena = table->arena;
	AffectedVerdicts affected = {0};
	VEC_EACH (row, report->rows)
		VEC_PUSH(arena, affected,
		         (AffectedVerdict){row->side.cell, scope_cell(row->scope, row->claim.baseline),
		                           arena_printf(arena, "%s %s", row->side.cell->config, row->claim.bug),
		                           row->claim.verdict, row->claim.put_back_verdict});
	VEC_EACH (member, analysis->members)
		if (member->standing >= STANDING_EXCLUDED)
			left_out_add(table, member, member->reason, affected);
	if (report->unknown.count)
		table_add_note(table, "Not counted, since they do not say whether or when they found one: %s.",
		               names_in_words(arena, report->unknown, 30));
}

static void add_unequal_ends(Table *table, const BugReport *report)
{
	Arena *arena = table->arena;
	NameList misses = {0}, pairs = {0};
	Map listed = {0};
	VEC_EACH (row, report->rows) {
		VEC_EACH (miss, row->side.short_misses)
			if (map_add(&listed, (*miss)->trial->id))
				VEC_PUSH(arena, misses,
				         arena_printf(arena, "%s (%s)", (*miss)->trial->id, number_duration(arena, (*miss)->end_s)));
		if (!(row->compared_s < row->horizon_s))
			continue;
		const char *pair = arena_printf(arena, "%s and %s on %s (%s)", row->side.cell->config, row->claim.baseline,
		                                row->scope->target, number_duration(arena, row->compared_s));
		if (map_add(&listed, pair))
			VEC_PUSH(arena, pairs, pair);
	}
	map_free(&listed);
	if (pairs.count)
		table_add_note(table, "Compared only over the time for which both ran, with a later find as a miss: %s.",
		               names_in_words(arena, pairs, 30));
	if (misses.count)
		table_add_note(table,
		               "These ended short without a find, and are censored there; where that is so, Â12 and p are "
		               "Gehan's and the mean is the RMST: %s.",
		               names_in_words(arena, misses, 30));
}

static void add_stack_notes(Table *table, const Analysis *analysis)
{
	Arena *arena = table->arena;
	Extent depths = no_extent();
	NameList trials = {0};
	size_t unnamed = 0, hangs = 0, exhausted = 0;
	VEC_EACH (member, analysis->members) {
		const BugLog *log = member->bugs;
		if (log->depth)
			extent_add(&depths, log->depth);
		if (log->unnamed)
			VEC_PUSH(arena, trials, arena_printf(arena, "%s (%zu)", member->trial->id, log->unnamed));
		unnamed += log->unnamed;
		hangs += log->hangs;
		exhausted += log->exhausted;
	}
	if (known(depths.low))
		table_add_note(table,
		               "Bugs are crashes grouped by their kind and the top %s frame%s of their stacks. Stacks only "
		               "approximate bugs: one bug may have several, and two may share one.",
		               words_extent(arena, depths, number_round), plural((size_t)depths.high));
	if (hangs + exhausted)
		table_add_note(table,
		               "Counted apart, as no bug: %zu saved input%s that timed out, and %zu that ran out of memory.",
		               hangs, plural(hangs), exhausted);
	if (unnamed)

		table_add_note(table, "%zu saved crash%s did not reproduce with a stack, and count%s as no bug: %s.", unnamed,
		               unnamed == 1 ? "" : "es", unnamed == 1 ? "s" : "", names_in_words(arena, trials, 30));
}

bool build_bugs(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	BugReport report;
	if (!bugs_analyse(arena, analysis, &report, error))
		return false;
	TABLE_COLUMNS(table, columns);
	if (!analysis->baseline)
		table_column(table, "baseline")->priority = ESSENTIAL;
	if (!report.labelled)
		table_column(table, "bug")->priority = OPTIONAL;
	bool by_median = bugs_by_median(analysis->settings), by_gehan = false;
	if (settings_given(analysis->settings, SETTING_CENTER, NULL)) {
		table_column(table, by_median ? "median_s" : "mean_s")->priority = ESSENTIAL;
		table_column(table, by_median ? "mean_s" : "median_s")->priority = DATA_ONLY;
	}
	Extent trials = no_extent(), m = no_extent(), horizons = no_extent();
	VEC_EACH (row, report.rows) {
		add_row(table, row);
		extent_add(&trials, (double)row->side.count);
		extent_add(&horizons, row->side.horizon_s);
		by_gehan |= row->by_gehan;
		if (row->side.horizon_s < row->horizon_s)
			table_column(table, "horizon_s")->priority = IMPORTANT;
		extent_add(&m, (double)row->claim.outcome.m);
	}
	add_findings(table, analysis, &report);
	add_left_out(table, analysis, &report);
	add_unequal_ends(table, &report);
	add_stack_notes(table, analysis);
	if (analysis_paired_configs(arena, analysis).count < analysis->configs.count)
		table_add_note(table, "Only the configs that are compared are shown.");
	const char *what = report.labelled ? "bug" : "the first crash";
	bool asymptotic = analysis->settings->test != TEST_EXACT || 2 * trials.high > MOST_TRIALS_FOR_EXACT_TEST;
	table->brief =
	    arena_printf(arena, "time to %s %s · %s", report.labelled ? "bug" : "first crash",
	                 words_baseline_briefly(arena, analysis), words_correction_briefly(arena, analysis->settings, m));
	table->method = arena_printf(
	    arena,
	    "Time to %s %s, %s, with %s each. The mean, Â12 and p count "
	    "a miss as the horizon; the median and the restricted "
	    "mean (RMST) are Kaplan-Meier's. The speed-up is a ratio of %ss. p is from %s%s, adjusted by %s.",
	    what, words_baseline(arena, analysis), words_horizon(arena, analysis, horizons), words_trials(arena, trials),
	    by_median ? "median" : "mean", words_test(analysis->settings->test != TEST_ASYMPTOTIC, asymptotic),
	    by_gehan ? ", in Gehan's form where a miss ended short" : "", words_correction(arena, analysis->settings, m));
	return true;
}
