#include "core/claims/gate_terms.h"

#define USUAL_MARGIN 0.9
/* Under this, a bare number was surely meant as a tolerance. */
#define LEAST_BARE_RATIO 0.5

static bool names_target(const Settings *settings, const char *name, const char *target)
{
	return text_equal(name, target) || text_equal(settings_printed_name(settings, name), target);
}

static bool check_target(Arena *arena, const Analysis *analysis, const char *option, const char *kind, const char *name,
                         Error *error)
{
	NameList targets = analysis->campaign->targets;
	VEC_EACH (target, targets)
		if (names_target(analysis->settings, name, *target))
			return true;
	return error_set(error, "--%s: there is no %s '%s'; the targets are %s", option, kind, name,
	                 names_in_words(arena, targets, 20));
}

static bool check_margin(Arena *arena, const Analysis *analysis, const Margin *margin, Error *error)
{
	if (!margin->is_tolerance && margin->value < LEAST_BARE_RATIO)
		return error_set(
		    error, "--margin %g would let a config lose %g%%. Say %g%% to tolerate that little, or %g%% if it is meant",
		    margin->value, 100 * (1 - margin->value), 100 * margin->value, 100 * (1 - margin->value));
	if (!margin->name)
		return true;
	MetricId metric = metric_named(margin->name);
	if (metric == METRIC_COUNT)
		return check_target(arena, analysis, "margin", "metric or target", margin->name, error);
	return analysis->has_metric[metric] || error_set(error, "--margin: the metric %s needs %s, which no trial has",
	                                                 margin->name, metrics[metric].needs);
}

bool gate_terms_check(const Analysis *analysis, Error *error)
{
	const Settings *settings = analysis->settings;
	Arena arena = {0};
	bool valid = true, any_gates = false;
	VEC_EACH (margin, settings->margins)
		valid = valid && check_margin(&arena, analysis, margin, error);
	VEC_EACH (name, settings->watch_only)
		valid = valid && check_target(&arena, analysis, "watch-only", "target", *name, error);
	arena_free(&arena);
	VEC_EACH (scope, analysis->scopes)
		any_gates |= !gate_only_watches(settings, scope->target);
	return valid && (any_gates || error_set(error, "--watch-only names every target, so nothing is left to gate"));
}

MetricList gate_metrics(const Analysis *analysis)
{
	MetricList judged = analysis->metrics;
	if (!metrics_asked_for(analysis->settings))
		judged.count = 1;
	VEC_EACH (margin, analysis->settings->margins) {
		MetricId named = metric_named(margin->name);
		if (named != METRIC_COUNT && !metric_list_has(judged, named))
			judged.at[judged.count++] = named;
	}
	return judged;
}

/* 5% more time is a ratio of 1/1.05. */
static double kept_ratio(const Margin *margin, MetricId metric)
{
	if (!margin->is_tolerance)
		return margin->value;
	return metrics[metric].direction == LOWER_IS_BETTER ? 100 / (100 + margin->value) : (100 - margin->value) / 100;
}

double gate_margin(const Settings *settings, MetricId metric, const char *target)
{
	double for_all = USUAL_MARGIN, named = NAN;
	VEC_EACH (margin, settings->margins) {
		MetricId own = metric_named(margin->name);
		if (!margin->name)
			for_all = kept_ratio(margin, metric);
		else if (own == METRIC_COUNT ? names_target(settings, margin->name, target) : own == metric)
			named = fmin(named, kept_ratio(margin, metric));
	}
	return known_or(named, for_all);
}

double margin_tolerance_pct(double margin, MetricId metric)
{
	return 100 * (metrics[metric].direction == LOWER_IS_BETTER ? 1 / margin - 1 : 1 - margin);
}

bool gate_only_watches(const Settings *settings, const char *target)
{
	VEC_EACH (name, settings->watch_only)
		if (names_target(settings, *name, target))
			return true;
	return false;
}
