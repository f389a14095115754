#include "core/claims/trend.h"

#include "core/analysis/comparison.h"

/* People look every night. */
#define USUAL_ALPHA 0.01
/* Which targets to name, once a change is established. */
#define MOVED_ALPHA 0.05

MetricList trend_metrics(const Analysis *analysis)
{
	return metrics_asked_for(analysis->settings) ? analysis->metrics : one_metric(analysis->metrics.at[0]);
}

double trend_center(const Trend *trend, size_t target, Stretch stretch)
{
	NumberList pool = {0};
	for (size_t version = stretch.from; version < stretch.to; version++) {
		Sorted own = trend->values.at[version * trend->values.targets + target];
		EACH (value, own.at, own.count)
			VEC_PUSH(NULL, pool, *value);
	}
	double center =
	    description_center(describe(sort_values(pool.at, pool.count)),
	                       metrics[trend->metric].is_rare_count ? CENTER_MEAN : trend->analysis->settings->center);
	free(pool.at);
	return center;
}

Stretch trend_stretch(const Trend *trend, size_t index)
{
	if (index < trend->changes.count)
		return trend->changes.at[index].step.before;
	return index ? trend->changes.at[index - 1].step.after : (Stretch){0, trend->values.versions};
}

unsigned trend_circumstances_at(const Trend *trend, size_t version)
{
	unsigned caveats = 0;
	EACH (changed, trend->circumstances.changed + version * trend->values.targets, trend->values.targets)
		caveats |= *changed;
	return caveats;
}

static void gather_values(Arena *arena, Trend *trend)
{
	const Analysis *analysis = trend->analysis;
	NameList versions = trend->order.names;
	Sorted *values = ARENA_NEW(arena, Sorted, versions.count * analysis->scopes.count);
	trend->values = (VersionValues){versions.count, analysis->scopes.count, values};
	VEC_EACH (version, versions) {
		size_t trials = 0;
		VEC_EACH (scope, analysis->scopes) {
			const Cell *cell = scope_cell(scope, *version);
			if (metrics[trend->metric].of_coverage && cell && cell->unit &&
			    (cell->mixed_units || !text_equal(cell->unit, scope->unit)))
				VEC_PUSH(arena, trend->other_unit, arena_printf(arena, "%s on %s", *version, scope->target));
			else
				*values = cell_sample(arena, cell, (Selection){0}, member_metric, &trend->metric).values;
			trials += values++->count;
		}
		if (!trials)
			VEC_PUSH(arena, trend->blank, *version);
	}
}

static int by_size(const void *a, const void *b)
{
	const TargetMove *first = a, *second = b;
	int order = ORDER(fabs(known_or(second->change_pct, INFINITY)), fabs(known_or(first->change_pct, INFINITY)));
	return order ? order : text_order(first->target, second->target);
}

Verdict trend_verdict(MetricId metric, bool rose)
{
	Direction direction = metrics[metric].direction;
	if (direction == NO_BETTER_SIDE)
		return rose ? VERDICT_HIGHER : VERDICT_LOWER;
	return rose == (direction == HIGHER_IS_BETTER) ? VERDICT_BETTER : VERDICT_WORSE;
}

typedef struct Leaning {
	double logs, ranks;
} Leaning;

/* Its side is that of the targets that moved, since the noise of many others can outweigh one of those. */
static TrendStep step_between(Arena *arena, const Trend *trend, Stretch before, Stretch after, double p)
{
	const char *const *names = trend->order.names.at;
	TrendStep step = {claim_new(names[after.from], names[before.to - 1], NULL, trend->metric, 0), before, after};
	const RankShift *shifts = stretches_shifts(arena, trend->values, before, after);
	Leaning all = {0}, moved = {0};
	size_t risen = 0;
	for (size_t target = 0; target < trend->values.targets; target++) {
		double lead = shifts[target].lead,
		       log_ratio = log(trend_center(trend, target, after) / trend_center(trend, target, before));
		log_ratio = isfinite(log_ratio) ? log_ratio : NAN;
		step.targets += known(log_ratio);
		all = (Leaning){all.logs + known_or(log_ratio, 0), all.ranks + known_or(lead, 0)};
		if (shifts[target].p >= MOVED_ALPHA / (double)trend->values.targets)
			continue;
		/* A centre of 0 on one side is as far as a target can move. */
		moved = (Leaning){moved.logs + known_or(log_ratio, copysign(1, lead)), moved.ranks + lead};
		bool rose = (known_or(log_ratio, 0) != 0 ? log_ratio : lead) > 0;
		risen += rose;
		VEC_PUSH(arena, step.moved,
		         (TargetMove){trend->analysis->scopes.at[target].target, 100 * expm1(log_ratio), rose});
	}
	VEC_SORT(step.moved, by_size);
	Leaning leaning = step.moved.count ? moved : all;
	claim_state_test(&step.claim, p, NAN, NAN, 1);
	step.claim.change_pct = step.targets ? 100 * expm1(all.logs / (double)step.targets) : NAN;
	bool rose = (leaning.logs != 0 ? leaning.logs : leaning.ranks) > 0;
	step.claim.verdict = trend_verdict(trend->metric, rose);
	step.claim.caveats = risen && risen < step.moved.count ? BIT(CAVEAT_MIXED) : 0;
	if (rose ? step.claim.change_pct < 0 : step.claim.change_pct > 0)
		step.claim.caveats |= BIT(CAVEAT_CROSSING);
	return step;
}

static bool bears_on(const TrendStep *step, const char *target)
{
	VEC_EACH (move, step->moved)
		if (move->target == target)
			return true;
	return !step->moved.count;
}

/* A target that lacks the versions at the change shows what happened to it with its next trials. */
static unsigned caveats_of(const Trend *trend, const TrendChange *change)
{
	size_t targets = trend->values.targets;
	unsigned caveats = trend->analysis->campaign->interim ? BIT(CAVEAT_INTERIM) : 0;
	for (size_t target = 0; target < targets; target++) {
		if (!bears_on(&change->step, trend->analysis->scopes.at[target].target))
			continue;
		for (size_t version = change->earliest; version < change->step.after.to; version++) {
			caveats |= trend->circumstances.changed[version * targets + target];
			if (version >= change->latest && trend->values.at[version * targets + target].count)
				break;
		}
	}
	return caveats;
}

static void add_changes(Arena *arena, Trend *trend)
{
	ChangePoints cuts = change_points_find(arena, trend->values, trend->alpha);
	VEC_EACH (cut, cuts) {
		Stretch before = {cut > cuts.at ? cut[-1].at : 0, cut->at},
		        after = {cut->at, cut < &VEC_LAST(cuts) ? cut[1].at : trend->values.versions};
		TrendChange change = {step_between(arena, trend, before, after, cut->p), cut->earliest, cut->latest};
		change.step.claim.caveats |= caveats_of(trend, &change);
		VEC_PUSH(arena, trend->changes, change);
	}
}

/* Changes that all go the way of their sum need no further test. */
static TrendStep latest_against(Arena *arena, const Trend *trend, size_t earlier)
{
	Stretch before = trend_stretch(trend, earlier), latest = VEC_LAST(trend->changes).step.after;
	TrendStep step = step_between(arena, trend, before, latest, NAN);
	bool one_way = true;
	double p = 0;
	EACH (change, trend->changes.at + earlier, trend->changes.count - earlier) {
		one_way &= change->step.claim.verdict == step.claim.verdict;
		step.claim.caveats |= change->step.claim.caveats & ~(BIT(CAVEAT_MIXED) | BIT(CAVEAT_CROSSING));
		p = fmax(p, change->step.claim.p);
	}
	claim_state_test(&step.claim, one_way ? p : stretches_p(trend->values, before, latest, trend->alpha), NAN, NAN, 1);
	if (!one_way && step.claim.p > trend->alpha)
		step.claim.verdict = VERDICT_NO_EVIDENCE;
	return step;
}

/* Whether the latest stretch does less well against the first's earlier one than against the second's. */
static bool stands_lower(const TrendStep *first, const TrendStep *second)
{
	MetricId metric = first->claim.outcome.metric;
	bool lower_is_better = metrics[metric].direction == LOWER_IS_BETTER;
	Verdict behind = trend_verdict(metric, lower_is_better);
	if ((first->claim.verdict == behind) != (second->claim.verdict == behind))
		return first->claim.verdict == behind;
	return (lower_is_better ? -1 : 1) * (first->claim.change_pct - second->claim.change_pct) < 0;
}

static void find_standing(Arena *arena, Trend *trend)
{
	TrendStep *standing = &trend->standing;
	*standing = (TrendStep){claim_new(VEC_LAST(trend->order.names), NULL, NULL, trend->metric, 0),
	                        .after = trend_stretch(trend, 0)};
	claim_state_test(&standing->claim, 1, NAN, NAN, 1);
	standing->claim.verdict = trend->is_too_short ? VERDICT_TOO_FEW : VERDICT_NO_EVIDENCE;
	standing->claim.outcome.cannot_reject = trend->is_too_short && !trend->changes.count;
	for (size_t earlier = 0; earlier < trend->changes.count; earlier++) {
		TrendStep step = latest_against(arena, trend, earlier);
		if (!earlier || stands_lower(&step, standing))
			*standing = step;
	}
}

Trend *trend_analyse(Arena *arena, const Analysis *analysis, MetricId metric, Error *error)
{
	const Settings *settings = analysis->settings;
	Trend *trend = ARENA_NEW(arena, Trend, 1);
	*trend = (Trend){analysis, metric, settings_given(settings, SETTING_ALPHA, NULL) ? settings->alpha : USUAL_ALPHA};
	if (metrics[metric].chases_baseline) {
		error_set(error, "%s needs a baseline, and a history has none; --goal sets a fixed goal", metric_names[metric]);
		return NULL;
	}
	if (!analysis_check_metrics(analysis, error) || !versions_order(arena, analysis, &trend->order, error))
		return NULL;
	gather_values(arena, trend);
	trend->circumstances = circumstances_of(arena, analysis, trend->order.names);
	size_t usable = trend->values.versions - trend->blank.count;
	trend->is_too_short = usable < change_points_fewest_versions(trend->alpha);
	if (usable >= FEWEST_VERSIONS)
		add_changes(arena, trend);
	find_standing(arena, trend);
	return trend;
}
