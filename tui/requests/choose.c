#include "tui/requests/choose.h"

#include "core/base/unicode.h"
#include "tui/dialogs/dialogs.h"
#include "tui/dialogs/picker.h"
#include "tui/dialogs/prompt.h"
#include "tui/requests/adjust.h"
#include "tui/requests/export.h"
#include "tui/state/pages.h"
#include "tui/state/rows.h"
#include "tui/views/views.h"

bool pick_metric(Workbench *bench, Request request)
{
	(void)request;
	const Analysis *analysis = bench_analysis(bench);
	Arena arena = {0};
	Picker *picker = picker_new(
	    "Metric", "These are the ones that the data have. Exports keep those that were asked for, after this one.");
	for (MetricId metric = 0; metric < METRIC_COUNT; metric++)
		if (analysis->has_metric[metric])
			picker_add(picker,
			           (Choice){metric_names[metric], metric_title(&arena, metric, analysis->scopes.at->unit),
			                    .request = {REQUEST_LEAD_METRIC, metric}, .in_force = metric == leading_metric(bench)});
	arena_free(&arena);
	return dialog_open(bench, picker_of_one(picker));
}

static bool pick_value(Workbench *bench, SettingId id, NameList values, const char *in_force, const char *hint)
{
	Picker *picker = picker_new(setting_specs[id].name, hint);
	VEC_EACH (value, values)
		picker_add(picker,
		           (Choice){*value, .request = {REQUEST_SET, id, *value}, .in_force = text_equal(*value, in_force)});
	return dialog_open(bench, picker_of_one(picker));
}

static bool pick_several(Workbench *bench, SettingId id)
{
	const Analysis *analysis = bench_analysis(bench);
	NameList names = id == SETTING_CONFIGS ? analysis->campaign->configs : analysis->campaign->targets;
	Picker *picker = picker_new(setting_specs[id].name, "Space ticks one. Typing and then Enter takes just those that "
	                                                    "match. Unlike the filter, this changes the correction.");
	VEC_EACH (name, names)
		picker_add(picker,
		           (Choice){*name, .in_force = id == SETTING_CONFIGS ? names_find(analysis->configs, *name) >= 0
		                                                             : analysis_scope(analysis, *name) != NULL});
	return dialog_open(bench, picker_of_several(picker, (Request){REQUEST_SET, id}));
}

static bool ask_value(Workbench *bench, SettingId id)
{
	const SettingSpec *spec = &setting_specs[id];
	const char *layout = bench_campaign(bench)->layout;
	Arena arena = {0};
	dialog_open(bench, prompt_new((Prompt){arena_printf(&arena, "--%s %s", spec->name, spec->argument),
	                                       arena_printf(&arena, "%s. %s", spec->help,
	                                                    spec->keyed ? "A name and = alone remove an entry."
	                                                                : "Empty gives the default."),
	                                       id == SETTING_LAYOUT && strchr(layout, '{') ? layout
	                                       : spec->keyed                               ? ""
	                                                     : settings_text(bench_settings(bench), id),
	                                       {REQUEST_SET, id}}));
	arena_free(&arena);
	return true;
}

static SettingId setting_of(Request request)
{
	static const struct {
		RequestId request;
		SettingId setting;
	} keys[] = {{REQUEST_PICK_BASELINE, SETTING_BASELINE},
	            {REQUEST_PICK_CONFIGS, SETTING_CONFIGS},
	            {REQUEST_PICK_TARGETS, SETTING_TARGETS},
	            {REQUEST_PICK_MEASUREMENT, SETTING_MEASUREMENT},
	            {REQUEST_LAYOUT, SETTING_LAYOUT}};
	EACH (key, keys, COUNT_OF(keys))
		if (key->request == request.id)
			return key->setting;
	return (SettingId)request.number;
}

bool edit_setting(Workbench *bench, Request request)
{
	const Analysis *analysis = bench_analysis(bench);
	SettingId id = setting_of(request);
	const SettingSpec *spec = &setting_specs[id];
	if (id == SETTING_BASELINE)
		return pick_value(bench, id, analysis->configs, wished_baseline(bench),
		                  analysis->baseline_guessed
		                      ? "The one in force is a guess. Enter confirms it, and the study keeps that."
		                      : "Every other config is compared with it.");
	if (id == SETTING_CONFIGS || id == SETTING_TARGETS)
		return pick_several(bench, id);
	if (id == SETTING_MEASUREMENT && analysis->campaign->measurements.count < 2)
		return workbench_say(bench, INK_TEXT,
		                     "The trials were measured in only one way; `fuzzstat measure` adds another.");
	if (id == SETTING_MEASUREMENT)
		return pick_value(bench, id, analysis->campaign->measurements, analysis->measurement, spec->help);
	if (!spec->choices)
		return ask_value(bench, id);
	Arena arena = {0};
	pick_value(bench, id, names_split(&arena, spec->choices, ' '), settings_text(bench_settings(bench), id),
	           spec->help);
	arena_free(&arena);
	return true;
}

bool pick_sort(Workbench *bench, Request request)
{
	(void)request;
	const Table *table = current_rows(bench);
	if (!table)
		return true;
	const char *sort = buffer_text(&current_place(bench)->sort);
	Picker *picker = picker_new("Sort by", "The same column again reverses the order.");
	VEC_EACH (column, table->columns)
		if (column->priority != DATA_ONLY && column->type != COLUMN_SPARK)
			picker_add(picker, (Choice){column->key, text_equal(column->key, column->title) ? NULL : column->title,
			                            .request = {REQUEST_SORT_BY, .text = column->key},
			                            .in_force = text_equal(column->key, sort + (*sort == '-'))});
	return dialog_open(bench, picker_of_one(picker));
}

bool find_target(Workbench *bench, Request request)
{
	(void)request;
	Picker *picker = picker_new("Go to a target", "");
	VEC_EACH (scope, bench_analysis(bench)->scopes)
		picker_add(picker, (Choice){scope->target, .request = {REQUEST_SHOW_TARGET, .text = scope->target}});
	return dialog_open(bench, picker_of_one(picker));
}

static void add_pages(const Workbench *bench, Arena *arena, Picker *picker)
{
	for (ViewId id = 0; id < (ViewId)TAB_COUNT; id++)
		for (size_t page = 0; page < views[id]->page_count; page++) {
			const Page *each = &views[id]->pages[page];
			if (!page_may_apply(bench, each))
				continue;
			const char *name = page_name(each);
			picker_add(picker,
			           (Choice){arena_printf(arena, "view %s", name ? name : text_folded(arena, views[id]->title)),
			                    name && table_named(name) ? table_named(name)->title : NULL,
			                    arena_printf(arena, "%c", view_key(id)),
			                    {REQUEST_VIEW, id, .page = page}});
		}
}

bool find_action(Workbench *bench, Request request)
{
	(void)request;
	Arena arena = {0};
	Picker *picker = picker_new("Actions", "Every action, view, setting, theme and export. Its key is at the right.");
	for (RequestId id = 0; id < REQUEST_COUNT; id++)
		if (request_specs[id].name && id != REQUEST_FIND_ACTION)
			picker_add(picker,
			           (Choice){request_specs[id].name, request_specs[id].help, request_keys(&arena, id), {id}});
	add_pages(bench, &arena, picker);
	for (SettingId id = 0; id < SETTING_COUNT; id++)
		picker_add(picker, (Choice){arena_printf(&arena, "set %s", setting_specs[id].name), setting_specs[id].help,
		                            .request = {REQUEST_EDIT_SETTING, id}});
	EACH (name, theme_names, theme_count)
		picker_add(picker,
		           (Choice){arena_printf(&arena, "theme %s", *name), .request = {REQUEST_USE_THEME, .text = *name}});
	add_export_choices(bench, picker, "export ");
	arena_free(&arena);
	return dialog_open(bench, picker_of_one(picker));
}

bool open_settings(Workbench *bench, Request request)
{
	(void)request;
	return dialog_open(bench, settings_dialog_new());
}

bool open_help(Workbench *bench, Request request)
{
	(void)request;
	return dialog_open(bench, help_dialog_new());
}
