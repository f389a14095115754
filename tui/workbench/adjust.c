#include "tui/workbench/adjust.h"

#include "core/present/method.h"
#include "tui/workbench/decide.h"
#include "tui/workbench/views/views.h"

/* The screen shows the first metric of the list. The ones that were asked for stay in it, and so in exports. */
void next_metric(Workbench *bench)
{
	const Analysis *analysis = bench->analysis;
	MetricId next = analysis->metrics.at[0];
	for (int tried = 0; tried < METRIC_COUNT && (!tried || !analysis->has_metric[next]); tried++)
		next = (next + 1) % METRIC_COUNT;
	if (!analysis->has_metric[next] || (analysis->metrics.count && next == analysis->metrics.at[0])) {
		workbench_say(bench, INK_TEXT, "The data have no other metric.");
		return;
	}
	Study *study = study_copy(bench->study);
	Buffer list = {0};
	buffer_add(&list, metrics[next].name);
	EACH (listed, bench->listed_metrics.at, bench->listed_metrics.count)
		if (*listed != next && analysis->has_metric[*listed])
			buffer_join(&list, ",", metrics[*listed].name);
	/* A goal or a budget would choose another metric, were the usual ones not named. */
	bool implied =
	    study->settings->goals.count || study->settings->seed_coverages.count || known(analysis->scopes.at->budget);
	bool usual = !implied && text_equal(list.bytes, setting_specs[SETTING_METRIC].fallback);
	settings_put(study->settings, (SettingEntry){SETTING_METRIC, NULL, usual ? NULL : list.bytes}, NULL);
	buffer_free(&list);
	decide(bench, study, arena_printf(&study->arena, "metric: %s", metrics[next].name));
}

void next_baseline(Workbench *bench)
{
	Arena arena = {0};
	NameList configs = {0};
	VEC_EACH (config, bench->analysis->configs)
		VEC_PUSH(&arena, configs, arena_string(&arena, *config));
	names_sort(&configs);
	if (configs.count > 1)
		decide_setting(bench, SETTING_BASELINE,
		               configs.at[(size_t)(names_find(configs, bench->analysis->baseline) + 1) % configs.count]);
	else
		workbench_say(bench, INK_TEXT, "There is only one config.");
	arena_free(&arena);
}

/* Opens the view; once there: 2 relative, 2 absolute, 3 relative, and so on to 4. */
void next_grouping(Workbench *bench)
{
	if (bench->view != VIEW_GROUPS) {
		open_view(bench, VIEW_GROUPS);
		return;
	}
	Study *next = study_copy(bench->study);
	bool absolute = next->settings->group_by == GROUP_RELATIVE;
	int groups = absolute ? next->settings->groups : next->settings->groups >= 4 ? 2 : next->settings->groups + 1;
	settings_put(next->settings, (SettingEntry){SETTING_GROUP_BY, NULL, absolute ? "absolute" : NULL}, NULL);
	settings_put(next->settings,
	             (SettingEntry){SETTING_GROUPS, NULL, groups == 2 ? NULL : arena_printf(&next->arena, "%d", groups)},
	             NULL);
	decide(bench, next, arena_printf(&next->arena, "%d %s groups", groups, absolute ? "absolute" : "relative"));
}

/* Of the selected target, or the shortest of all. */
static double automatic_horizon(Workbench *bench, Settings *settings)
{
	settings_put(settings, (SettingEntry){.id = SETTING_HOURS}, NULL);
	Analysis *analysis = analysis_new(bench->data->campaign, settings, &bench->cache, NULL);
	const Scope *scope =
	    analysis && bench->view == VIEW_TARGET ? analysis_scope(analysis, buffer_text(&bench->target)) : NULL;
	double horizon_s = scope ? scope->horizon_s : analysis ? analysis_horizons(analysis).low : NAN;
	analysis_free(analysis);
	return horizon_s;
}

void move_horizon(Workbench *bench, int step)
{
	static const double steps_s[] = {1, 2, 5, 10, 30, 60, 180, 360, 900, 1800, 3600, 7200, 14400, 43200, 86400};
	Study *next = study_copy(bench->study);
	double now_s = next->settings->horizon_s, full_s = automatic_horizon(bench, next->settings);
	const double *size = steps_s;
	while (size + 1 < steps_s + COUNT_OF(steps_s) && full_s / *size > 12.5)
		size++;
	double places = known_or(now_s, full_s) / *size,
	       moved_s = *size * (step < 0 ? ceil(places - 0.25) - 1 : floor(places + 0.25) + 1);
	bool automatic = moved_s > full_s - *size / 4 && step > 0;
	if (!(moved_s > 0) || (automatic && !known(now_s)) || (step > 0 && now_s >= full_s)) {
		workbench_say(bench, INK_TEXT,
		              known(full_s) ? "The horizon can go no further that way."
		                            : "The trials record no times, so there is no horizon to move.");
		study_free(next);
		return;
	}
	if (!automatic)
		settings_set(next->settings, SETTING_HOURS, arena_printf(&next->arena, "%.10g", moved_s / 3600), NULL);
	decide(bench, next,
	       arena_printf(&next->arena, "horizon: %s", automatic ? "automatic" : number_duration(&next->arena, moved_s)));
}

/* Settings that name configs or targets would name nothing under another reading. */
void choose_mapping(Workbench *bench, const Mapping *mapping)
{
	static const SettingId by_name[] = {SETTING_BASELINE, SETTING_COMPARE, SETTING_CONFIGS, SETTING_TARGETS};
	Study *next = study_copy(bench->study);
	EACH (id, by_name, mapping->in_force ? 0 : COUNT_OF(by_name))
		settings_put(next->settings, (SettingEntry){.id = *id}, NULL);
	VEC_EACH (option, mapping->options)
		settings_put(next->settings, *option, NULL);
	decide(bench, next, arena_printf(&next->arena, "reading: %s", mapping_words(&next->arena, mapping)));
}

void swap_levels(Workbench *bench)
{
	VEC_EACH (mapping, bench->data->campaign->mappings)
		if (mapping->swaps) {
			choose_mapping(bench, mapping);
			return;
		}
	workbench_say(bench, INK_TEXT, "The files fix config and target. --column names others.");
}
