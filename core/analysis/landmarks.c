#include "core/analysis/landmarks.h"

#include "core/analysis/metrics.h"
#include "core/analysis/sample.h"
#include "core/base/suggest.h"

static bool check_targets(Analysis *analysis, SettingId id, LandmarkList landmarks, Error *error)
{
	NameList targets = analysis->campaign->targets;
	VEC_EACH (landmark, landmarks)
		if (landmark->target && names_find(targets, landmark->target) < 0 &&
		    names_find(targets, settings_printed_name(analysis->settings, landmark->target)) < 0)
			return error_set(error, "--%s: there is no target '%s'; %s", setting_specs[id].name, landmark->target,
			                 names_suggest(&analysis->arena, targets, landmark->target));
	return true;
}

bool landmarks_check(Analysis *analysis, Error *error)
{
	return check_targets(analysis, SETTING_GOAL, analysis->settings->goals, error) &&
	       check_targets(analysis, SETTING_SEED_COVERAGE, analysis->settings->seed_coverages, error);
}

static double named_coverage(const Settings *settings, LandmarkList landmarks, const char *target)
{
	double for_all = NAN;
	VEC_EACH (landmark, landmarks) {
		if (!landmark->target)
			for_all = landmark->coverage;
		else if (text_equal(landmark->target, target) ||
		         text_equal(settings_printed_name(settings, landmark->target), target))
			return landmark->coverage;
	}
	return for_all;
}

/* A later row has finds in it, and a row of 0 was written before the seeds ran. */
static double starting_coverage(const Member *member, const void *horizon_s)
{
	Series series = member->coverage ? member->coverage->curve.series : (Series){0};
	bool early = series.count && series_point(series, 0).x <= fmin(60, 0.1 * *(const double *)horizon_s);
	return early && series_point(series, 0).y > 0 ? series_point(series, 0).y : NAN;
}

void landmarks_settle(const Settings *settings, Scope *scope)
{
	scope->goal = named_coverage(settings, settings->goals, scope->target);
	double lowest = NAN;
	VEC_EACH (cell, scope->cells) {
		cell->seed_coverage =
		    cell_describe(cell, (Selection){.put_back = true}, starting_coverage, &scope->horizon_s).median;
		lowest = cell->off_scale ? lowest : fmin(lowest, cell->seed_coverage);
	}
	/* One value for all, or a config that is quick to its first finds would be charged for them. */
	VEC_EACH (cell, scope->cells)
		if (!cell->off_scale)
			cell->seed_coverage = known_or(named_coverage(settings, settings->seed_coverages, scope->target), lowest);
}

void landmarks_report(Analysis *analysis, const Scope *scope, MetricId metric)
{
	Arena *arena = &analysis->arena;
	const Settings *settings = analysis->settings;
	if (metric == METRIC_TIME_TO_GOAL && !known(scope->goal))
		notice_add(arena, &analysis->notices, SEVERITY_NOTE, "%s: --goal names no coverage for it", scope->target);
	if (!metrics[metric].is_over_seeds || known(named_coverage(settings, settings->seed_coverages, scope->target)))
		return;
	double seeds = NAN;
	VEC_EACH (cell, scope->cells)
		seeds = cell->off_scale ? seeds : cell->seed_coverage;
	notice_add(
	    arena, &analysis->notices, SEVERITY_NOTE, "%s: %s; --seed-coverage names it", scope->target,
	    known(seeds)
	        ? arena_printf(arena,
	                       "the seeds' coverage is taken to be %s, from the first rows, which may hold early finds",
	                       number_round(arena, seeds))
	        : "the seeds' coverage is unknown, as no row is from the start");
}
