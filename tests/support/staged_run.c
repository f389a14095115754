#include "tests/support/staged_run.h"

#include "core/claims/overall.h"
#include "core/claims/stopping.h"

static Trial trial_with(Arena *arena, double edges)
{
	Trial trial = trial_unknown();
	trial.id = trial.id_as_read = "";
	trial.format = "table";
	VEC_PUSH(arena, trial.coverages,
	         (Coverage){OWN_MEASUREMENT, {.at_end = edges}, .unit = UNIT_EDGES, .neutral = true});
	return trial;
}

/* `launched` has the trials so far of each cell. */
static Campaign *campaign_so_far(const Staging *staging, const Plan *plan, const int *launched)
{
	Campaign *campaign = NEW(Campaign, 1);
	Arena *arena = &campaign->arena;
	VEC_PUSH(arena, campaign->measurements, OWN_MEASUREMENT);
	VEC_PUSH(arena, campaign->baselines, plan->baseline);
	VEC_EACH (config, plan->configs)
		VEC_PUSH(arena, campaign->configs, config->name);
	for (size_t cell = 0; cell < staging->targets * staging->configs; cell++)
		for (int i = 0; i < launched[cell]; i++) {
			Trial trial = trial_with(arena, staging->values[cell * (size_t)staging->trials + (size_t)i]);
			trial.label[ROLE_CONFIG] = plan->configs.at[cell % staging->configs].name;
			trial.label[ROLE_TARGET] = plan->targets.at[cell / staging->configs].name;
			trial.label[ROLE_TRIAL] = run_trial_name(arena, i + 1);
			VEC_PUSH(arena, campaign->trials, trial);
		}
	return campaign;
}

static Plan plan_of(Arena *arena, const Staging *staging)
{
	Plan plan = {.baseline = "c0", .stop = staging->stop};
	for (size_t i = 0; i < staging->configs; i++)
		VEC_PUSH(arena, plan.configs, (PlanSection){arena_printf(arena, "c%zu", i)});
	for (size_t i = 0; i < staging->targets; i++)
		VEC_PUSH(arena, plan.targets, (PlanSection){arena_printf(arena, "t%zu", i)});
	return plan;
}

Campaign *staged_campaign(const Staging *staging)
{
	Arena arena = {0};
	Plan plan = plan_of(&arena, staging);
	int *launched = ARENA_NEW(&arena, int, staging->targets * staging->configs);
	EACH (count, launched, staging->targets * staging->configs)
		*count = staging->trials;
	Campaign *campaign = campaign_so_far(staging, &plan, launched);
	arena_adopt(&campaign->arena, &arena);
	return campaign;
}

static Settings *settings_of(Arena *arena, const Staging *staging)
{
	Settings *settings = settings_new();
	settings_set(settings, SETTING_METRIC, "final", NULL);
	/* Only the tests of single targets would differ, and take most of the time. */
	if (staging->stop != STOP_TARGETS)
		settings_set(settings, SETTING_TEST, "asymptotic", NULL);
	if (staging->batch) {
		settings_set(settings, SETTING_BUDGET, arena_printf(arena, "%d", staging->trials), NULL);
		settings_set(settings, SETTING_BATCH, arena_printf(arena, "%d", staging->batch), NULL);
		settings_set(settings, SETTING_STOP, stop_rule_names[staging->stop], NULL);
	}
	return settings;
}

StagedResult staged_run(const Staging *staging, RankCache *cache)
{
	Arena arena = {0};
	Plan plan = plan_of(&arena, staging);
	Settings *settings = settings_of(&arena, staging);
	size_t cells = staging->targets * staging->configs;
	int *launched = ARENA_NEW(&arena, int, cells), step = staging->batch ? staging->batch : staging->trials;
	StopList stops = {0};
	StagedResult result = {0};
	for (int look = step; look <= staging->trials; look += step) {
		double ran = 0, planned = 0;
		bool any = false;
		for (size_t cell = 0; cell < cells; cell++) {
			bool exists = known(staging->values[cell * (size_t)staging->trials]),
			     is_open = exists && stops_leave_open(stops, &plan, plan.configs.at[cell % staging->configs].name,
			                                          plan.targets.at[cell / staging->configs].name, 0);
			launched[cell] = is_open ? look : launched[cell];
			any |= is_open;
			ran += launched[cell];
			planned += exists * staging->trials;
		}
		if (!any)
			break;
		result.share = ran / planned;
		Campaign *campaign = campaign_so_far(staging, &plan, launched);
		Analysis *analysis = analysis_new(campaign, settings, cache, NULL);
		StopList due = stops_due(analysis);
		VEC_EACH (stop, due) {
			result.is_beaten[analysis_config_index(analysis, stop->config)] |=
			    text_equal(stop->verdict, STOPPED_BEATEN);
			VEC_PUSH(&arena, stops, *stop);
		}
		OverallList all = staging->stop == STOP_BEST ? (OverallList){0} : analysis_overall(analysis);
		VEC_EACH (overall, all)
			result.overall[analysis_config_index(analysis, overall->claim.config)] = overall->claim.verdict;
		analysis_free(analysis);
		campaign_free(campaign);
	}
	settings_free(settings);
	arena_free(&arena);
	return result;
}
