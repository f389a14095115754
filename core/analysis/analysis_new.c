/* Builds an analysis, step by step. Every step works on the types of analysis.h. */
#include "core/analysis/analysis.h"
#include "core/analysis/budget.h"
#include "core/analysis/groups.h"
#include "core/analysis/horizon.h"
#include "core/analysis/landmarks.h"
#include "core/analysis/likeness.h"
#include "core/analysis/looks.h"
#include "core/analysis/measurements.h"
#include "core/analysis/metrics.h"
#include "core/analysis/random_seeds.h"
#include "core/analysis/roster.h"
#include "core/analysis/scales.h"
#include "core/base/map.h"

static bool has_finds(const Scope *scope)
{
	EACH (member, scope->members, scope->count)
		VEC_EACH (event, member->bugs->events)
			if (isfinite(event->triggered_s) || isfinite(event->reached_s) ||
			    (member->bugs->labelled && isnan(event->triggered_s)))
				return true;
	return false;
}

static void read_metrics_of(void *context, size_t target)
{
	const Analysis *analysis = context;
	Scope *scope = &analysis->scopes.at[target];
	scope->equal_executions = known(scope->budget)
	                              ? budget_executions(scope)
	                              : fewest_executions(scope->members, scope->count, (Selection){0}, scope->horizon_s);
	MetricPoint reading = {0, analysis->settings->preset, scope->horizon_s, scope->equal_executions, NAN};
	EACH (member, scope->members, scope->count)
		for (reading.metric = 0; reading.metric < METRIC_COUNT; reading.metric++)
			member->value[reading.metric] = member_readable(member) ? member_reading(member, &reading) : NAN;
	scope->has_finds = has_finds(scope);
	groups_assign(analysis->settings, scope);
}

static void read_metrics(Analysis *analysis)
{
	enum { FEWEST_TRIALS_SHARED = 100 };
	workers_share(analysis->members.count >= FEWEST_TRIALS_SHARED ? analysis->cache->workers : (Workers){0},
	              analysis->scopes.count, read_metrics_of, analysis);
	VEC_EACH (scope, analysis->scopes)
		EACH (member, scope->members, scope->count)
			for (MetricId metric = 0; metric < METRIC_COUNT; metric++)
				analysis->has_metric[metric] |= known(member->value[metric]);
	analysis->has_metric[METRIC_TIME_TO_COVER] = analysis->has_metric[METRIC_AUC];
}

/* Without --metric, a setting or a budget that only one metric answers to chooses that one. */
static MetricList implied_metrics(const Analysis *analysis)
{
	const Settings *settings = analysis->settings;
	MetricList implied = {0};
	if (settings_given(settings, SETTING_METRIC, NULL))
		return settings->metrics;
	if (settings->goals.count)
		implied.at[implied.count++] = METRIC_TIME_TO_GOAL;
	if (settings->seed_coverages.count)
		implied.at[implied.count++] = METRIC_GAIN;
	bool on_budget = analysis->has_metric[METRIC_FINAL_AT_EXECS];
	VEC_EACH (scope, analysis->scopes)
		on_budget &= known(scope->budget);
	if (on_budget && !implied.count)
		implied.at[implied.count++] = METRIC_FINAL_AT_EXECS;
	return implied.count ? implied : settings->metrics;
}

/* A metric that was asked for and cannot be had is an error in summary_check; a default one is passed over. */
static void choose_metrics(Analysis *analysis)
{
	analysis->settings->metrics = implied_metrics(analysis);
	const MetricList *wanted = &analysis->settings->metrics;
	MetricList *chosen = &analysis->metrics;
	EACH (metric, wanted->at, wanted->count)
		if (analysis->has_metric[*metric])
			chosen->at[chosen->count++] = *metric;
	static const MetricId without_coverage[] = {METRIC_BUGS, METRIC_CORPUS, METRIC_EXECS, METRIC_MEMORY, METRIC_CPU};
	EACH (metric, without_coverage, COUNT_OF(without_coverage))
		if (!chosen->count && analysis->has_metric[*metric] && !metrics_asked_for(analysis->settings))
			chosen->at[chosen->count++] = *metric;
}

static void report_missing_cells(Analysis *analysis, const Scope *scope)
{
	enum { MOST_CONFIGS_SEARCHED = 200 };
	size_t missing = analysis->configs.count - scope->cells.count;
	if (!missing || analysis->settings->history)
		return;
	NameList names = {0};
	EACH (config, analysis->configs.at, MIN(analysis->configs.count, MOST_CONFIGS_SEARCHED))
		if (!scope_cell(scope, *config))
			VEC_PUSH(&analysis->arena, names, *config);
	notice_add(&analysis->arena, &analysis->notices, SEVERITY_WARNING, "the target %s has no trials of %s",
	           scope->target,
	           names.count == missing ? names_in_words(&analysis->arena, names, 8)
	                                  : arena_printf(&analysis->arena, "%zu configs", missing));
}

/* The highest coverage of a cell in which no trial's ever rose; else unknown. */
static double flat_level(const Cell *cell)
{
	double level = NAN;
	EACH (member, cell->members, cell->count) {
		Series series = member->coverage && member_included(member) ? member->coverage->curve.series : (Series){0};
		if (series.count && (series.count < 2 || series_last_rise(series) > series_point(series, 0).x ||
		                     series_point(series, 0).x > 0.1 * member->end_s))
			return NAN;
		level = series.count ? fmax(level, series_point(series, 0).y) : level;
	}
	return level;
}

/* A harness alone has a handful of edges; a higher level may be a target that its seeds exhaust. */
static void report_flat_coverage(Analysis *analysis, const Scope *scope)
{
	enum { MOST_IN_A_HARNESS = 20 };
	NameList flat = {0}, bare = {0};
	VEC_EACH (cell, scope->cells) {
		double level = flat_level(cell);
		if (known(level))
			VEC_PUSH(&analysis->arena, flat, cell->config);
		if (level <= MOST_IN_A_HARNESS && cell->unit[0] != '%')
			VEC_PUSH(&analysis->arena, bare, cell->config);
	}
	if (bare.count || flat.count == scope->cells.count)
		notice_add(
		    &analysis->arena, &analysis->notices, bare.count ? SEVERITY_WARNING : SEVERITY_NOTE,
		    "%s: coverage never rose after the first row in any trial of %s; is the code under test instrumented?",
		    scope->target, names_in_words(&analysis->arena, bare.count ? bare : flat, 4));
}

static void report_mixed_versions(Analysis *analysis, const Scope *scope)
{
	VEC_EACH (cell, scope->cells)
		if (cell->count > 1 && cell_mixes_versions(cell))
			notice_add(&analysis->arena, &analysis->notices, SEVERITY_WARNING,
			           "%s: %s, and are pooled; --exclude leaves out those of one", scope->target,
			           aspect_difference(&analysis->arena, ASPECT_VERSIONS, cell, cell));
}

static void report_unknown_values(Analysis *analysis, const Scope *scope, MetricId metric)
{
	Arena *arena = &analysis->arena;
	NameList ids = {0};
	MetricId stored = metrics[metric].chases_baseline ? METRIC_AUC : metric;
	EACH (member, scope->members, scope->count)
		if (member_included(member) && !known(member->value[stored]))
			VEC_PUSH(arena, ids, member->trial->id);
	if (ids.count)
		notice_add(arena, &analysis->notices, SEVERITY_NOTE,
		           "%s is unknown at the horizon, and not counted, for %zu trial%s: %s", metric_names[metric],
		           ids.count, plural(ids.count), names_in_words(arena, ids, 3));
}

/* A version's trials share a day and a machine, and the sides of a change were chosen by their results. */
static bool pools_versions(Analysis *analysis)
{
	Map firsts = {0};
	bool pools = false;
	VEC_EACH (member, analysis->members) {
		const char *version = member->trial->label_as_read[ROLE_CONFIG];
		MapEntry *first = map_entry(&firsts, span_of(member->trial->label[ROLE_CONFIG]));
		if (first->value)
			pools |= !text_equal(first->value, version);
		else
			first->value = arena_string(&analysis->arena, version);
	}
	map_free(&firsts);
	return pools;
}

Analysis *analysis_new(const Campaign *campaign, const Settings *settings, RankCache *cache, Error *error)
{
	Analysis *analysis = NEW(Analysis, 1);
	analysis->campaign = campaign;
	analysis->settings = settings_copy(settings);
	analysis->cache = cache;
	if (!schedule_check(settings, error) || !roster_build(analysis, error) || !landmarks_check(analysis, error)) {
		analysis_free(analysis);
		return NULL;
	}
	VEC_EACH (scope, analysis->scopes) {
		measurement_settle(analysis, scope);
		horizon_settle(analysis, scope);
		scales_settle(analysis, scope);
		landmarks_settle(analysis->settings, scope);
		report_missing_cells(analysis, scope);
		report_flat_coverage(analysis, scope);
		report_mixed_versions(analysis, scope);
		const char *same_seed = shared_random_seeds(&analysis->arena, scope);
		if (same_seed)
			notice_add(&analysis->arena, &analysis->notices, SEVERITY_WARNING, "%s: %s", scope->target, same_seed);
	}
	read_metrics(analysis);
	analysis->pools_versions = settings->history && pools_versions(analysis);
	bool all_alike = true;
	VEC_EACH (scope, analysis->scopes)
		all_alike &= text_equal(scope->measurement, analysis->scopes.at->measurement);
	if (all_alike)
		analysis->measurement = analysis->scopes.at->measurement;
	choose_metrics(analysis);
	VEC_EACH (scope, analysis->scopes)
		EACH (metric, analysis->metrics.at, analysis->metrics.count) {
			landmarks_report(analysis, scope, *metric);
			report_unknown_values(analysis, scope, *metric);
		}
	return analysis;
}
