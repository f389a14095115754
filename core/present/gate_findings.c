#include "core/present/gate_findings.h"

#include "core/analysis/bugs.h"
#include "core/claims/overall.h"
#include "core/present/gate_words.h"
#include "core/present/method.h"

enum { MOST_NAMED = 3, MOST_CONFIGS_TOLD = 4, MOST_BUGS_NAMED = 8 };

/* Speeds that differ by less are left to the table. */
#define NOTABLE_SPEED_PCT 10

/* Some rows, by what they are about. */
typedef struct RowSet {
	NameList targets, configs, baselines;
	MetricList metrics;
	Extent tolerances_pct;
	const GateRow *first;
	size_t count;
} RowSet;

static void add_name(Arena *arena, NameList *names, const char *name)
{
	if (!names->count || !text_equal(VEC_LAST(*names), name))
		VEC_PUSH(arena, *names, name);
}

static void set_add(Arena *arena, RowSet *set, const GateRow *row)
{
	MetricId metric = row->claim.outcome.metric;
	if (!set->count++) {
		set->first = row;
		set->tolerances_pct = no_extent();
	}
	add_name(arena, &set->targets, row->claim.target);
	add_name(arena, &set->configs, row->claim.config);
	add_name(arena, &set->baselines, row->claim.baseline);
	if (!metric_list_has(set->metrics, metric))
		set->metrics.at[set->metrics.count++] = metric;
	extent_add(&set->tolerances_pct, margin_tolerance_pct(row->margin, metric));
}

static bool same_pair(const Claim *claim, Pair pair)
{
	return text_equal(claim->config, pair.config) && text_equal(claim->baseline, pair.baseline);
}

/* "within 5% of main in final edges" */
static const char *goal_words(Arena *arena, const Analysis *analysis, RowSet set)
{
	names_sort(&set.baselines);
	const char *baseline = set.baselines.count == 1 ? set.baselines.at[0] : "its baseline",
	           *what = words_metrics(arena, analysis, set.metrics);
	if (set.tolerances_pct.high - set.tolerances_pct.low > 1e-9)
		return arena_printf(arena, "within the margins of %s in %s", baseline, what);
	if (set.first->margin > 1)
		return arena_printf(arena, "%g times as good as %s in %s", set.first->margin, baseline, what);
	if (set.first->margin == 1)
		return arena_printf(arena, "ahead of %s in %s", baseline, what);
	return arena_printf(arena, "within %.3g%% of %s in %s", set.tolerances_pct.low, baseline, what);
}

static const char *targets_words(Arena *arena, const Analysis *analysis, NameList targets)
{
	if (targets.count == analysis->scopes.count && targets.count > 2)
		return arena_printf(arena, "all %zu targets", targets.count);
	return names_in_words(arena, targets, MOST_NAMED);
}

/* A pass is told of all rows; anything else of the first config and metric that has it. */
static const char *ruling_words(Arena *arena, const Analysis *analysis, GateRows rows, Ruling ruling)
{
	RowSet set = {0};
	size_t others = 0;
	VEC_EACH (row, rows) {
		if (row->is_watched || row->claim.ruling != ruling)
			continue;
		const Claim *first = set.first ? &set.first->claim : &row->claim;
		if (ruling == RULING_PASS || (same_pair(&row->claim, (Pair){first->config, first->baseline}) &&
		                              row->claim.outcome.metric == first->outcome.metric))
			set_add(arena, &set, row);
		else
			others++;
	}
	if (!set.first)
		return "The gate is undecided: it has nothing to compare";
	names_sort(&set.configs);
	const char *who = set.configs.count == 1 ? set.configs.at[0] : "every config",
	           *goal = goal_words(arena, analysis, set), *where = targets_words(arena, analysis, set.targets),
	           *more = others ? arena_printf(arena, " (and likewise in %zu more row%s)", others, plural(others)) : "";
	if (ruling == RULING_PASS)
		return arena_printf(arena, "The gate passes: %s stays %s on %s", who, goal, where);
	if (ruling == RULING_FAIL)
		return arena_printf(arena, "The gate fails: %s does not stay %s on %s%s", who, goal, where, more);
	return arena_printf(arena, "The gate is undecided: %s may or may not stay %s on %s%s", who, goal, where, more);
}

static const Overall *overall_of(Analysis *analysis, Pair pair, MetricId metric)
{
	OverallList all = analysis_overall(analysis);
	VEC_EACH (overall, all)
		if (same_pair(&overall->claim, pair) && overall->claim.outcome.metric == metric)
			return overall;
	return NULL;
}

/* A significant change that the ruling does not tell of. Many small ones may show only together. */
static const char *change_phrase(Arena *arena, Analysis *analysis, GateRows rows, Pair pair, MetricId metric,
                                 Verdict verdict)
{
	NameList targets = {0};
	Extent changes = no_extent();
	bool any_fails = false;
	VEC_EACH (row, rows) {
		if (!same_pair(&row->claim, pair) || row->claim.outcome.metric != metric)
			continue;
		any_fails |= row->claim.ruling == RULING_FAIL;
		if (row->claim.verdict != verdict || (row->claim.ruling == RULING_FAIL && verdict == VERDICT_WORSE))
			continue;
		VEC_PUSH(arena, targets, row->claim.target);
		extent_add(&changes, row->claim.change_pct);
	}
	const char *where = targets_words(arena, analysis, targets);
	if (!targets.count) {
		const Overall *overall = any_fails || analysis->scopes.count < 2 ? NULL : overall_of(analysis, pair, metric);
		if (!overall || overall->claim.verdict != verdict)
			return NULL;
		where = "the targets taken together";
		extent_add(&changes, overall->claim.change_pct);
	}
	const char *size = words_extent(arena, changes, number_change);
	return arena_printf(arena, "is significantly %s%s on %s%s", verdict_name(verdict),
	                    gate_metrics(analysis).count > 1 ? arena_printf(arena, " by %s", metric_names[metric]) : "",
	                    where, known(changes.low) ? arena_printf(arena, " (%s)", size) : "");
}

static void add_speed_phrases(Arena *arena, const Analysis *analysis, GateRows rows, Pair pair, NameList *phrases)
{
	NameList slower = {0}, explained = {0};
	double logs = 0, count = 0;
	VEC_EACH (row, rows) {
		if (!same_pair(&row->claim, pair))
			continue;
		if (row->claim.caveats & BIT(CAVEAT_ONLY_BY_SPEED))
			add_name(arena, &explained, row->claim.target);
		if (row->claim.caveats & BIT(CAVEAT_SLOWER))
			add_name(arena, &slower, row->claim.target);
		if (isfinite(log(row->speed))) {
			logs += log(row->speed);
			count++;
		}
	}
	double change_pct = count > 0 ? 100 * expm1(logs / count) : 0;
	if (fabs(change_pct) >= NOTABLE_SPEED_PCT && !metric_list_has(gate_metrics(analysis), METRIC_EXECS))
		VEC_PUSH(arena, *phrases,
		         arena_printf(arena, "runs %.0f%% %s", fabs(change_pct), change_pct < 0 ? "slower" : "faster"));
	if (slower.count && change_pct > -NOTABLE_SPEED_PCT)
		VEC_PUSH(arena, *phrases, arena_printf(arena, "runs slower on %s", targets_words(arena, analysis, slower)));
	if (explained.count)
		VEC_PUSH(arena, *phrases,
		         arena_printf(arena, "differs only by its speed on %s", targets_words(arena, analysis, explained)));
}

/* "is significantly worse on lua (-6.0%), and runs 60% slower"; NULL where there is nothing to add. */
static const char *remarks_on(Arena *arena, Analysis *analysis, GateRows rows, Pair pair)
{
	static const Verdict sides[] = {VERDICT_WORSE, VERDICT_BETTER};
	MetricList judged = gate_metrics(analysis);
	NameList phrases = {0};
	EACH (side, sides, COUNT_OF(sides))
		EACH (metric, judged.at, judged.count) {
			const char *phrase = change_phrase(arena, analysis, rows, pair, *metric, *side);
			if (phrase)
				VEC_PUSH(arena, phrases, phrase);
		}
	add_speed_phrases(arena, analysis, rows, pair, &phrases);
	if (phrases.count > 1)
		VEC_LAST(phrases) = arena_printf(arena, "and %s", VEC_LAST(phrases));
	return phrases.count ? names_join(arena, phrases, ", ") : NULL;
}

static const char *watched_sentence(Arena *arena, const Analysis *analysis, GateRows rows)
{
	NameList targets = {0};
	VEC_EACH (scope, analysis->scopes) {
		if (!gate_only_watches(analysis->settings, scope->target))
			continue;
		Ruling worst = RULING_PASS;
		VEC_EACH (row, rows)
			if (row->claim.target == scope->target)
				worst = MAX(worst, row->claim.ruling);
		VEC_PUSH(arena, targets, arena_printf(arena, "%s (%s)", scope->target, ruling_name(worst)));
	}
	return targets.count ? arena_printf(arena, "Watched, and not gating: %s.", names_in_words(arena, targets, 6))
	                     : NULL;
}

/* NULL for a trial that lasted, or still runs. */
static const char *death_of(Arena *arena, const Member *member)
{
	const Trial *trial = member->trial;
	const char *ending = trial->run_record ? trial->run_record->ending : NULL;
	if (trial->running || member->standing == STANDING_EXCLUDED || !(ending || member->is_short || trial->problem))
		return NULL;
	if (!known(member->end_s))
		return arena_printf(arena, "%s (%s)", trial->id, ending ? ending : "no values");
	return arena_printf(arena, "%s (%s%safter %s)", trial->id, ending ? ending : "", ending ? " " : "",
	                    number_duration(arena, member->end_s));
}

static const char *deaths_sentence(Arena *arena, const Analysis *analysis)
{
	NameList configs = analysis_paired_configs(arena, analysis), shares = {0}, dead = {0};
	/* The baseline is the first, and of least interest. */
	for (size_t i = configs.count; i-- > 0;) {
		size_t before = dead.count, all = 0;
		VEC_EACH (scope, analysis->scopes) {
			const Cell *cell = scope_cell(scope, configs.at[i]);
			if (!cell)
				continue;
			all += cell->count;
			EACH (member, cell->members, cell->count) {
				const char *death = death_of(arena, member);
				if (death)
					VEC_PUSH(arena, dead, death);
			}
		}
		if (dead.count > before || configs.count == 2)
			VEC_PUSH(arena, shares, arena_printf(arena, "%zu of %zu in %s", dead.count - before, all, configs.at[i]));
	}
	if (!dead.count)
		return NULL;
	return arena_printf(arena, "Dead trials: %s: %s.", names_in_words(arena, shares, MOST_CONFIGS_TOLD),
	                    names_in_words(arena, dead, MOST_NAMED));
}

/* Among the rows of one bug on one target. */
static const BugRow *row_of(const BugRow *rows, size_t count, const char *config)
{
	EACH (row, rows, count)
		if (text_equal(row->claim.config, config))
			return row;
	return NULL;
}

static void add_if_new(Arena *arena, const Analysis *analysis, const BugRow *ours, const BugRow *theirs, NameList *bugs)
{
	if (!ours || !theirs || !ours->side.found || theirs->side.found)
		return;
	const Claim *claim = &ours->claim;
	const char *share = ours->side.count ? arena_printf(arena, " of %zu", ours->side.count) : "";
	VEC_PUSH(arena, *bugs,
	         arena_printf(arena, "%s on %s (%zu%s trials%s)",
	                      text_equal(claim->bug, FIRST_CRASH) ? "a crash" : claim->bug, claim->target, ours->side.found,
	                      share, analysis->pairs.count > 1 ? arena_printf(arena, " of %s", claim->config) : ""));
}

static const char *new_bugs_sentence(Arena *arena, const Analysis *analysis)
{
	BugReport report;
	if (!analysis_has_bugs(analysis) || !bugs_analyse(arena, analysis, &report, NULL))
		return NULL;
	NameList bugs = {0};
	const BugRow *rows = report.rows.at;
	for (size_t first = 0, end = 0; first < report.rows.count; first = end) {
		while (end < report.rows.count && rows[end].scope == rows[first].scope &&
		       text_equal(rows[end].claim.bug, rows[first].claim.bug))
			end++;
		VEC_EACH (pair, analysis->pairs)
			add_if_new(arena, analysis, row_of(rows + first, end - first, pair->config),
			           row_of(rows + first, end - first, pair->baseline), &bugs);
	}
	if (!bugs.count)
		return NULL;
	return arena_printf(arena, "New bugs, which no trial of %s found: %s.",
	                    analysis->baseline ? analysis->baseline : "the baseline",
	                    names_in_words(arena, bugs, MOST_BUGS_NAMED));
}

/* What stands in the way of the first undecided row, or else how many trials it takes. */
static const char *remedy_sentence(Arena *arena, const Analysis *analysis, GateRows rows)
{
	double needed = gate_trials_needed(rows);
	if (needed > 0)
		return arena_printf(arena, "A new run with about %.0f trials a side would decide.", needed);
	VEC_EACH (row, rows)
		if (!row->is_watched && row->claim.ruling == RULING_UNDECIDED && !known(row->trials_needed))
			return arena_printf(arena, "On %s, %s.", row->claim.target, gate_reason(arena, analysis, row));
	return NULL;
}

/* "Within 95%" is easily read as "keeps 95%". */
static const char *wide_margin_sentence(Arena *arena, const Settings *settings)
{
	VEC_EACH (margin, settings->margins)
		if (margin->is_tolerance && margin->value >= 80)
			return arena_printf(arena, "A margin of %g%% tolerates a loss of that much; to keep %g%%, say %g%%.",
			                    margin->value, margin->value, 100 - margin->value);
	return NULL;
}

NameList gate_findings(Arena *arena, Analysis *analysis, GateRows rows)
{
	Ruling ruling = gate_ruling(rows);
	bool is_alone = analysis->pairs.count == 1;
	const char *remarks = is_alone ? remarks_on(arena, analysis, rows, analysis->pairs.at[0]) : NULL;
	NameList findings = {0};
	VEC_PUSH(arena, findings,
	         arena_printf(arena, "%s%s%s.", ruling_words(arena, analysis, rows, ruling), remarks ? "; it " : "",
	                      remarks ? remarks : ""));
	for (size_t i = 0; !is_alone && i < MIN(analysis->pairs.count, MOST_CONFIGS_TOLD); i++) {
		Pair pair = analysis->pairs.at[i];
		if ((remarks = remarks_on(arena, analysis, rows, pair)))
			VEC_PUSH(arena, findings, arena_printf(arena, "Against %s, %s %s.", pair.baseline, pair.config, remarks));
	}
	const char *const others[] = {ruling == RULING_UNDECIDED ? remedy_sentence(arena, analysis, rows) : NULL,
	                              wide_margin_sentence(arena, analysis->settings),
	                              watched_sentence(arena, analysis, rows), deaths_sentence(arena, analysis),
	                              new_bugs_sentence(arena, analysis)};
	EACH (other, others, COUNT_OF(others))
		if (*other)
			VEC_PUSH(arena, findings, *other);
	return findings;
}
