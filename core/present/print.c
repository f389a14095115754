#include "config.h"

#include "core/present/print.h"

static const char *chosen_text(Arena *arena, const Settings *settings, SettingId id)
{
	const char *text = settings_text(settings, id);
	return *text ? arena_string(arena, text) : NULL;
}

Print print_of(Arena *arena, const Settings *settings)
{
	Print print = {.paper = settings->paper,
	               .width = settings->width,
	               .width_pt = settings->width_pt,
	               .caption = chosen_text(arena, settings, SETTING_CAPTION),
	               .label = chosen_text(arena, settings, SETTING_LABEL),
	               .bare = settings->tabular == SWITCH_ON,
	               .has_decimals = settings->decimals >= 0,
	               .decimals = settings->decimals,
	               .panels = settings->panels,
	               .axis_labels = settings->axis_labels,
	               .legend = settings->legend};
	VEC_EACH (entry, settings->entries)
		if (entry->id == SETTING_MACRO)
			VEC_PUSH(arena, print.macros,
			         (NameMacro){arena_string(arena, settings_printed_name(settings, entry->key)),
			                     arena_string(arena, entry->value)});
	return print;
}
