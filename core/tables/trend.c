#include "core/claims/trend.h"

#include "core/present/method.h"
#include "core/present/trend_words.h"
#include "core/tables/comparison_rows.h"

static const Column columns[] = {
    {"metric", "metric", COLUMN_LABEL, ESSENTIAL},      {"config", "version", COLUMN_NAME, ESSENTIAL},
    {"earliest", "earliest", COLUMN_NAME, USEFUL},      {"latest", "latest", COLUMN_NAME, USEFUL},
    {"change_pct", "change", COLUMN_CHANGE, ESSENTIAL}, {"p", "p", COLUMN_P, IMPORTANT},
    {"verdict", "verdict", COLUMN_VERDICT, ESSENTIAL},  {"caveats", "caveats", COLUMN_CAVEATS, ESSENTIAL},
    {"moved", "targets that moved", COLUMN_LIST},       {"before", "last version before", COLUMN_NAME},
};

static void put_version(Table *table, const Trend *trend, const char *key, size_t version)
{
	put_text(table, key, trend->order.names.at[version])->shown = trend_version_name(table->arena, trend, version);
}

static void add_change(Table *table, const Trend *trend, const TrendChange *change)
{
	Arena *arena = table->arena;
	Row *row = table_add_row(table, NULL, change->step.claim.config);
	row->metric = trend->metric;
	row->detail = trend_change_sentence(arena, trend, change);
	table_add_finding(table, "%s", row->detail);
	NameList moved = {0};
	VEC_EACH (move, change->step.moved)
		VEC_PUSH(arena, moved, move->target);
	put_text(table, "metric", metric_names[trend->metric]);
	put_version(table, trend, "config", change->step.after.from);
	put_version(table, trend, "earliest", change->earliest);
	put_version(table, trend, "latest", change->latest);
	put_claim(table, &change->step.claim);
	put_text(table, "moved", names_join(arena, moved, ";"));
	put_version(table, trend, "before", change->earliest - 1);
}

static void add_notes(Table *table, NameList notes)
{
	VEC_EACH (note, notes)
		if (names_find(table->notes, *note) < 0)
			table_add_note(table, "%s", *note);
}

/* No baseline takes part, so neither its guess nor its verdicts are told. */
static void disclose(Table *table, const Analysis *analysis)
{
	Analysis without_baseline = *analysis;
	without_baseline.baseline_guessed = without_baseline.pools_versions = false;
	add_notes(table, words_disclosures(table->arena, &without_baseline));
	VEC_EACH (member, analysis->members) {
		if (member_included(member))
			continue;
		const char *kind = member->standing == STANDING_EXCLUDED ? "excluded: " : "",
		           *put_back = member->standing == STANDING_SHORT ? "--short carry counts it" : "not tried";
		VEC_PUSH(table->arena, table->left_out,
		         (LeftOut){arena_string(table->arena, member->trial->id),
		                   arena_printf(table->arena, "%s%s", kind, member->reason),
		                   member_readable(member) ? put_back : "it has no values"});
	}
}

/* A doubtful order undoes all that follows, so it then comes first. */
static void describe_order(Table *table, const Trend *trend)
{
	if (trend->order.is_arbitrary || trend->order.runs_backward)
		table_add_finding(table, "%s", trend_order_sentence(table->arena, trend));
	else
		table_add_note(table, "%s", trend_order_sentence(table->arena, trend));
}

static void describe_method(Table *table, const Trend *trend)
{
	Arena *arena = table->arena;
	const Analysis *analysis = trend->analysis;
	size_t versions = trend->values.versions, targets = trend->values.targets;
	table->brief = arena_printf(arena, "%s · %zu versions %s · α %g", metric_names[trend->metric], versions,
	                            trend_order_words(trend), trend->alpha);
	table->method = arena_printf(
	    arena,
	    "%s of %zu version%s on %zu target%s, %s. Changes are found by permuting whole versions' mean ranks, at α = %g "
	    "for the whole history. A change is the geometric mean over targets of the ratio of %ss in the stretches on "
	    "either side. The newest version alone cannot show one; that is for the gate.",
	    words_capital(arena, words_metrics(arena, analysis, trend_metrics(analysis))), versions, plural(versions),
	    targets, plural(targets), words_horizon(arena, analysis, analysis_horizons(analysis)), trend->alpha,
	    metrics[trend->metric].is_rare_count ? "mean" : words_center(analysis->settings));
}

/* A newest version that broke altogether must not pass on the strength of those before it. */
static Claim standing_claim(Arena *arena, const Trend *trend)
{
	Claim claim = trend->standing.claim;
	claim.config = arena_string(arena, VEC_LAST(trend->order.names));
	claim.baseline = arena_string(arena, claim.baseline);
	if (claim.verdict != VERDICT_WORSE && names_find(trend->blank, claim.config) >= 0) {
		claim.verdict = VERDICT_TOO_FEW;
		claim.outcome.p = NAN;
	}
	return claim;
}

bool build_trend(Table *table, Analysis *analysis, Error *error)
{
	Arena *arena = table->arena;
	MetricList followed = trend_metrics(analysis);
	ClaimList standings = {0};
	if (!analysis_check_metrics(analysis, error))
		return false;
	TABLE_COLUMNS(table, columns);
	if (followed.count == 1)
		hide_columns(table, "metric");
	EACH (metric, followed.at, followed.count) {
		const Trend *trend = trend_analyse(arena, analysis, *metric, error);
		if (!trend)
			return false;
		table->alpha = trend->alpha;
		if (metric == followed.at)
			describe_order(table, trend);
		const char *standing = trend_standing_sentence(arena, trend);
		if (names_find(table->findings, standing) < 0)
			table_add_finding(table, "%s", standing);
		VEC_EACH (change, trend->changes)
			add_change(table, trend, change);
		if (trend->blank.count)
			table_add_finding(table, "Nothing is known of %s in %s, where no trial counts.", metric_names[*metric],
			                  names_in_words(arena, trend->blank, 4));
		add_notes(table, trend_notes(arena, trend));
		if (metric == followed.at)
			describe_method(table, trend);
		Claim claim = standing_claim(arena, trend);
		VEC_PUSH(arena, standings, claim);
		if (!table->status || claim.verdict == VERDICT_WORSE)
			table->status = verdict_name(claim.verdict);
	}
	/* A loss that was made good must not fail a job for ever. */
	table->claims = standings;
	table->is_blank = !table->rows.count;
	disclose(table, analysis);
	return true;
}
