#include "tui/requests/reading.h"

#include "tui/dialogs/dialogs.h"
#include "tui/dialogs/picker.h"
#include "tui/requests/choose.h"
#include "tui/requests/decide.h"

bool open_readings(Workbench *bench, Request request)
{
	(void)request;
	return dialog_open(bench, readings_dialog_new());
}

/* Settings that name configs or targets would name nothing under another reading. */
static void forget_names(Settings *settings)
{
	static const SettingId by_name[] = {SETTING_BASELINE, SETTING_COMPARE, SETTING_CONFIGS, SETTING_TARGETS};
	EACH (id, by_name, COUNT_OF(by_name))
		settings_put(settings, (SettingEntry){.id = *id}, NULL);
}

bool choose_reading(Workbench *bench, Request request)
{
	if ((size_t)request.number >= bench_campaign(bench)->mappings.count)
		return true;
	const Mapping *mapping = &bench_campaign(bench)->mappings.at[request.number];
	Study *next = next_study(bench);
	if (!mapping->in_force)
		forget_names(next->settings);
	VEC_EACH (option, mapping->options)
		settings_put(next->settings, *option, NULL);
	return decide(bench, next, arena_printf(&next->arena, "reading: %s", mapping_words(&next->arena, mapping)));
}

bool swap_levels(Workbench *bench, Request request)
{
	const Campaign *campaign = bench_campaign(bench);
	for (request.number = 0; (size_t)request.number < campaign->mappings.count; request.number++)
		if (campaign->mappings.at[request.number].swaps)
			return choose_reading(bench, request);
	return workbench_say(bench, INK_TEXT, "The files fix config and target. --column names others.");
}

bool pick_role(Workbench *bench, Request request)
{
	const ReadingItem *item = &bench_campaign(bench)->items.at[request.number];
	if (item->kind > ITEM_COLUMN)
		return workbench_say(bench, INK_TEXT, "The setting where chooses among sheets and rows.");
	if (item->kind == ITEM_KEY && *item->name == '{')
		return edit_setting(bench, (Request){REQUEST_LAYOUT});
	Arena arena = {0};
	Picker *picker = picker_new(arena_printf(&arena, "What is %s?", item_subject(&arena, item)),
	                            names_join(&arena, item->samples, ", "));
	for (Role role = 0; role < ROLE_COUNT; role++)
		if (role_name(role) && (item->kind == ITEM_COLUMN || role < NAME_ROLES || role == ROLE_IGNORED))
			picker_add(picker,
			           (Choice){role_name(role), role_words(role), .request = {REQUEST_CHANGE_ROLE, role, item->name},
			                    .in_force = role == item->role});
	arena_free(&arena);
	return dialog_open(bench, picker_of_one(picker));
}

static void put_column(Settings *settings, Role role, NameList names)
{
	const char *value =
	    role == ROLE_IGNORED ? names_as_typed(&settings->arena, names) : names_join(&settings->arena, names, "+");
	settings_put(settings, (SettingEntry){SETTING_COLUMN, role_name(role), names.count ? value : NULL}, NULL);
}

/* The names that --column gives the role, but one. */
static NameList stated_but(Settings *settings, Role role, const char *name, bool *had_it)
{
	const char *given = settings_given(settings, SETTING_COLUMN, role_name(role));
	NameList others = {0}, names = {0};
	if (given && !text_equal(given, name))
		names = role == ROLE_IGNORED ? names_parse(&settings->arena, given) : names_split(&settings->arena, given, '+');
	VEC_EACH (one, names)
		if (!text_equal(*one, name))
			VEC_PUSH(&settings->arena, others, *one);
	*had_it = given && (others.count < names.count || !names.count);
	return others;
}

/* Two parts of the id change places, so that neither is left to a new guess. */
bool change_role(Workbench *bench, Request request)
{
	Study *next = next_study(bench);
	Role role = (Role)request.number, before = ROLE_NONE;
	NameList displaced = {0};
	VEC_EACH (item, bench_campaign(bench)->items)
		if (text_equal(item->name, request.text))
			before = item->role;
		else if (item->role == role && item->name && *item->name != '{')
			VEC_PUSH(&next->arena, displaced, item->name);
	for (Role other = 0; other < ROLE_COUNT; other++) {
		bool had_it = false;
		NameList names = role_name(other) ? stated_but(next->settings, other, request.text, &had_it) : (NameList){0};
		names.count = other == role && role != ROLE_IGNORED ? 0 : names.count;
		if (other == role)
			VEC_PUSH(&next->settings->arena, names, request.text);
		if (had_it || other == role)
			put_column(next->settings, other, names);
	}
	if (role < ID_ROLES && before < ID_ROLES && before != role && displaced.count)
		put_column(next->settings, before, displaced);
	if (role != before && MIN(role, before) <= ROLE_TARGET)
		forget_names(next->settings);
	return decide(bench, next, arena_printf(&next->arena, "reading: %s is %s", request.text, role_words(role)));
}
