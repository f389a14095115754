#include "tui/requests/adjust.h"

#include "tui/requests/decide.h"
#include "tui/state/view.h"

/* KEY= removes an entry. */
bool set_setting(Workbench *bench, Request request)
{
	SettingId id = (SettingId)request.number;
	const char *text = request.text;
	if (!setting_specs[id].keyed || !text_ends(text, "=")) {
		bool accepted = (setting_specs[id].keyed && !*text) || decide_setting(bench, id, text);
		if (accepted && id == SETTING_METRIC)
			bench->listed_metrics = bench_settings(bench)->metrics;
		return accepted;
	}
	Study *next = next_study(bench);
	settings_put(next->settings, (SettingEntry){id, arena_span(&next->arena, text, strlen(text) - 1)}, NULL);
	return decide(bench, next, "Removed");
}

bool step_setting(Workbench *bench, Request request)
{
	SettingId id = request.id == REQUEST_NEXT_CORRECTION ? SETTING_CORRECTION
	               : request.id == REQUEST_NEXT_AXIS     ? SETTING_AXIS
	               : request.id == REQUEST_NEXT_BAND     ? SETTING_BAND
	                                                     : (SettingId)request.number;
	Arena arena = {0};
	NameList choices = names_split(&arena, setting_specs[id].choices, ' ');
	size_t index =
	    (size_t)(names_find(choices, settings_text(bench_settings(bench), id)) + (request.from < 0 ? -1 : 1)) +
	    choices.count;
	bool done = decide_setting(bench, id, choices.at[index % choices.count]);
	arena_free(&arena);
	return done;
}

static bool snapshot_follows(const Workbench *bench, SettingId id)
{
	return text_equal(settings_given(bench_settings(bench), id, NULL),
	                  settings_given(bench->snapshot->study->settings, id, NULL));
}

MetricId leading_metric(const Workbench *bench)
{
	return snapshot_follows(bench, SETTING_METRIC) ? bench_analysis(bench)->metrics.at[0]
	                                               : bench_settings(bench)->metrics.at[0];
}

const char *wished_baseline(const Workbench *bench)
{
	const char *given = settings_given(bench_settings(bench), SETTING_BASELINE, NULL);
	return given && !snapshot_follows(bench, SETTING_BASELINE) ? given : bench_analysis(bench)->baseline;
}

/* The screen shows the first metric of the list. The ones that were asked for stay in it, and so in exports. */
bool lead_metric(Workbench *bench, Request request)
{
	const Analysis *analysis = bench_analysis(bench);
	MetricId next = (MetricId)request.number;
	Study *study = next_study(bench);
	Buffer list = {0};
	buffer_add(&list, metric_names[next]);
	EACH (listed, bench->listed_metrics.at, bench->listed_metrics.count)
		if (*listed != next && analysis->has_metric[*listed])
			buffer_join(&list, ",", metric_names[*listed]);
	/* A goal or a budget would choose another metric, were the usual ones not named. */
	bool implied =
	    study->settings->goals.count || study->settings->seed_coverages.count || known(analysis->scopes.at->budget);
	bool usual = !implied && text_equal(list.bytes, setting_specs[SETTING_METRIC].fallback);
	settings_put(study->settings, (SettingEntry){SETTING_METRIC, NULL, usual ? NULL : list.bytes}, NULL);
	buffer_free(&list);
	return decide(bench, study, arena_printf(&study->arena, "metric: %s", metric_names[next]));
}

bool next_metric(Workbench *bench, Request request)
{
	MetricId first = leading_metric(bench);
	for (request.number = (first + 1) % METRIC_COUNT; request.number != first;
	     request.number = (request.number + 1) % METRIC_COUNT)
		if (bench_analysis(bench)->has_metric[request.number])
			return lead_metric(bench, request);
	return workbench_say(bench, INK_TEXT, "The data have no other metric.");
}

bool next_baseline(Workbench *bench, Request request)
{
	(void)request;
	NameList configs = bench_analysis(bench)->configs;
	if (configs.count < 2)
		return workbench_say(bench, INK_TEXT, "There is only one config.");
	Arena arena = {0};
	configs.at = ARENA_COPY(&arena, configs.at, configs.count);
	names_sort(&configs);
	bool done = decide_setting(bench, SETTING_BASELINE,
	                           configs.at[(size_t)(names_find(configs, wished_baseline(bench)) + 1) % configs.count]);
	arena_free(&arena);
	return done;
}

/* 2 relative, 2 absolute, 3 relative, and so on to 4. */
bool next_grouping(Workbench *bench, Request request)
{
	(void)request;
	Study *next = next_study(bench);
	bool absolute = next->settings->group_by == GROUP_RELATIVE;
	int groups = absolute ? next->settings->groups : next->settings->groups >= 4 ? 2 : next->settings->groups + 1;
	settings_put(next->settings, (SettingEntry){SETTING_GROUP_BY, NULL, absolute ? "absolute" : NULL}, NULL);
	settings_put(next->settings,
	             (SettingEntry){SETTING_GROUPS, NULL, groups == 2 ? NULL : arena_printf(&next->arena, "%d", groups)},
	             NULL);
	return decide(bench, next, arena_printf(&next->arena, "%d %s groups", groups, absolute ? "absolute" : "relative"));
}

/* Of the selected target, or the shortest of all. */
static double automatic_horizon(const Workbench *bench)
{
	const Analysis *analysis = bench_analysis(bench);
	double horizon_s = NAN;
	for (size_t i = 0; i < analysis->scopes.count; i++)
		if (bench->view->id != VIEW_TARGET || text_equal(analysis->scopes.at[i].target, buffer_text(&bench->target)))
			horizon_s = fmin(horizon_s, bench->snapshot->automatic_horizons_s[i]);
	return horizon_s;
}

bool move_horizon(Workbench *bench, Request request)
{
	static const double steps_s[] = {1, 2, 5, 10, 30, 60, 180, 360, 900, 1800, 3600, 7200, 14400, 43200, 86400};
	int step = request.id == REQUEST_EARLIER ? -1 : 1;
	double now_s = bench_settings(bench)->horizon_s, full_s = automatic_horizon(bench);
	const double *size = steps_s;
	while (size + 1 < steps_s + COUNT_OF(steps_s) && full_s / *size > 12.5)
		size++;
	double places = known_or(now_s, full_s) / *size,
	       moved_s = *size * (step < 0 ? ceil(places - 0.25) - 1 : floor(places + 0.25) + 1);
	bool automatic = moved_s > full_s - *size / 4 && step > 0;
	if (!(moved_s > 0) || (automatic && !known(now_s)) || (step > 0 && now_s >= full_s))
		return workbench_say(bench, INK_TEXT,
		                     known(full_s) ? "The horizon can go no further that way."
		                                   : "The trials record no times, so there is no horizon to move.");
	Study *next = next_study(bench);
	settings_put(
	    next->settings,
	    (SettingEntry){SETTING_HOURS, NULL, automatic ? NULL : arena_printf(&next->arena, "%.10g", moved_s / 3600)},
	    NULL);
	return decide(
	    bench, next,
	    arena_printf(&next->arena, "horizon: %s", automatic ? "automatic" : number_duration(&next->arena, moved_s)));
}
