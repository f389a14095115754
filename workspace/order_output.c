#include "workspace/order_output.h"

static bool is_kept(SettingId id, const Settings *settings, const FigureSpec *figure)
{
	const char *name = setting_specs[id].name;
	bool given = settings_given(settings, id, NULL);
	if (text_among(name, "metric axis band"))
		return figure && text_among(name, figure->takes) && (given || id != SETTING_METRIC);
	return given && text_among(name, "baseline compare hours configs targets measurement history");
}

bool study_keep_order(Study *study, Order order, const char *file, Error *error)
{
	if (order.trial)
		return error_set(error, "a report cannot draw a single trial, so this plot cannot be kept");
	Arena arena = {0};
	StudyOutput output = {.file = file};
	if (order.table) {
		output.table = order.table->name;
		output.format = order.table_format->name;
		output.filter = order.filter;
		output.sort = order.sort;
	} else {
		output.plot = order.figure->name;
		output.format = order.figure_format->name;
		output.target = order.target;
		output.bug = order.bug;
		if (order.stretch.high > order.stretch.low)
			output.zoom = arena_printf(&arena, "%s:%s", number_exact(&arena, order.stretch.low),
			                           number_exact(&arena, order.stretch.high));
	}
	for (SettingId id = 0; id < SETTING_COUNT; id++)
		if (is_kept(id, study->settings, order.figure))
			VEC_PUSH(&arena, output.settings, (SettingEntry){id, NULL, settings_text(study->settings, id)});
	bool kept = study_add_output(study, &output, error);
	arena_free(&arena);
	return kept;
}
