#include "tui/requests/sides.h"

#include "tui/requests/decide.h"
#include "tui/requests/navigate.h"
#include "tui/state/rows.h"

bool show_trend(Workbench *bench, Request request)
{
	(void)request;
	if (!bench_settings(bench)->history && !decide_setting(bench, SETTING_HISTORY, "yes"))
		return false;

	show_view(bench, VIEW_TREND);
	return true;
}

/* The side's versions all take its name. False if a target would too. */
static bool pool(const Workbench *bench, Settings *lens, const Entry *side, Error *error)
{
	NameList versions = names_parse(&lens->arena, side->text);
	VEC_EACH (version, versions) {
		if (names_find(bench_campaign(bench)->targets, *version) >= 0)
			return error_set(error, "%s names both a version and a target; give the version's folder another name",
			                 *version);
		bool is_renamed = false;
		VEC_EACH (entry, bench_settings(bench)->entries) {
			if (entry->id != SETTING_RENAME || !text_equal(entry->value, *version))
				continue;
			is_renamed = true;
			settings_put(lens, (SettingEntry){SETTING_RENAME, entry->key, side->shown}, NULL);
		}
		if (!is_renamed)
			settings_put(lens, (SettingEntry){SETTING_RENAME, *version, side->shown}, NULL);
	}
	return true;
}

/* Then --configs says what to read of each version, and must stay. */
static bool are_configs_spent(const Campaign *campaign)
{
	VEC_EACH (notice, campaign->notices)
		if (notice->code == CODE_CONFIGS_CHOSEN)
			return true;
	return false;
}

static bool pair_up(const Workbench *bench, Settings *lens, const char *before, const char *after, Error *error)
{
	Arena *arena = &lens->arena;
	const char *names[] = {after, before}, *pair = arena_printf(arena, "%s:%s", after, before);
	if (are_configs_spent(bench_campaign(bench)))
		return settings_set(lens, SETTING_COMPARE, names_as_typed(arena, (NameList){&pair, 1}), error);
	return settings_set(lens, SETTING_BASELINE, before, error) &&
	       settings_set(lens, SETTING_CONFIGS, names_as_typed(arena, (NameList){names, COUNT_OF(names)}), error);
}

bool compare_sides(Workbench *bench, Request request)
{
	(void)request;
	const Table *table = current_rows(bench);
	const Entry *before = row_entry(table, selected_row(bench), "before"),
	            *after = row_entry(table, selected_row(bench), "after");
	Settings *lens = settings_new();
	Error error;
	if (!pool(bench, lens, before, &error) || !pool(bench, lens, after, &error) ||
	    !pair_up(bench, lens, before->shown, after->shown, &error)) {
		settings_free(lens);
		return workbench_say(bench, INK_BAD, "The sides cannot be compared: %s.", error.message);
	}
	settings_free(bench->lens);
	bench->lens = lens;
	wish_study(bench, REREAD_NOTHING, false);
	Place *overview = &bench->places[VIEW_OVERVIEW];
	buffer_cut(&overview->row_key, 0);
	overview->top = 0;
	return enter_view(bench, (Request){.number = VIEW_OVERVIEW});
}
