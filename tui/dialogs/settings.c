/* Every setting, from the table that defines the options. */
#include "tui/dialogs/dialogs.h"

typedef struct SettingsDialog {
	Dialog dialog;
	size_t cursor, top;
} SettingsDialog;

static const char *value_words(Arena *arena, const Workbench *bench, SettingId id)
{
	const Settings *settings = bench_settings(bench);
	NameList entries = {0};
	VEC_EACH (entry, settings->entries)
		if (entry->id == id)
			VEC_PUSH(arena, entries, setting_argument(arena, entry));
	if (entries.count || setting_specs[id].keyed)
		return names_join(arena, entries, "  ");
	const char *in_force = id == SETTING_BASELINE      ? bench_analysis(bench)->baseline
	                       : id == SETTING_MEASUREMENT ? bench_analysis(bench)->measurement
	                       : id == SETTING_LAYOUT      ? bench_campaign(bench)->layout
	                                                   : NULL;
	return in_force ? in_force : id == SETTING_CONFIGS || id == SETTING_TARGETS ? "all" : settings_text(settings, id);
}

static void lay_setting(const Workbench *bench, Scene *scene, Rect line, SettingId id, bool selected)
{
	enum { NAME_WIDTH = 17 };
	bool chosen = false;
	VEC_EACH (entry, bench_settings(bench)->entries)
		chosen |= entry->id == id;
	const char *value = arena_string(&scene->arena, value_words(&scene->arena, bench, id));
	Rect rest = line, name = rect_take_left(&rest, NAME_WIDTH);
	scene_text(scene, &name, SCENE_TEXT(scene, "%c %s", selected ? '>' : ' ', setting_specs[id].name), INK_TEXT);
	scene_text(scene, &rest, setting_specs[id].choices && selected ? SCENE_TEXT(scene, "‹ %s ›", value) : value,
	           chosen ? INK_TITLE : INK_QUIET);
	scene_spot(scene, line, (Request){REQUEST_SELECT, id});
	if (selected)
		scene_select(scene, line);
}

static void lay_out(Dialog *dialog, Workbench *bench, Scene *scene, Rect area)
{
	SettingsDialog *self = (SettingsDialog *)dialog;
	Rect inside = lay_frame(scene, area, 76, SETTING_COUNT + 3, "Settings"), words = rect_take_bottom(&inside, 2),
	     more = rect_take_bottom(&inside, 1);
	self->top = scrolled_top(self->top, self->cursor, inside.height);
	size_t id = self->top;
	for (; id < SETTING_COUNT && inside.height; id++)
		lay_setting(bench, scene, rect_take_top(&inside, 1), (SettingId)id, id == self->cursor);
	scene_text(scene, &more, id < SETTING_COUNT ? "  ↓ more" : "", INK_QUIET);
	lay_hint(bench, scene, words, setting_specs[self->cursor].help);
}

static Reply handle(Dialog *dialog, const Workbench *bench, Request request)
{
	(void)bench;
	SettingsDialog *self = (SettingsDialog *)dialog;
	uint32_t key = request_key(request);
	long id = (long)self->cursor;
	RequestId asked = request_for_key(key).id;
	if (setting_specs[id].choices && (asked == REQUEST_LEFT || asked == REQUEST_RIGHT || key == ' '))
		return (Reply){{REQUEST_STEP_SETTING, id, .from = asked == REQUEST_LEFT ? -1 : 1}};
	if (asked == REQUEST_OPEN || asked == REQUEST_RIGHT || (request.id == REQUEST_SELECT && request.number == id))
		return (Reply){{REQUEST_EDIT_SETTING, id}};
	if (asked == REQUEST_UNDO || asked == REQUEST_REDO)
		return (Reply){{asked}};
	if (request.id == REQUEST_SELECT)
		self->cursor = (size_t)request.number;
	dialog_moves(request, true, &self->cursor, SETTING_COUNT, 10);
	return (Reply){.closes = asked == REQUEST_BACK || asked == REQUEST_CLOSE || asked == REQUEST_SETTINGS};
}

Dialog *settings_dialog_new(void)
{
	static const BarKey keys[] = {
	    {KEY_CODE_ENTER, "change"}, {KEY_CODE_DOWN, "next"}, {'u', "undo"}, {KEY_CODE_ESCAPE, "close"}, {0}};
	SettingsDialog *self = NEW(SettingsDialog, 1);
	self->dialog = (Dialog){lay_out, handle, NULL, keys};
	return &self->dialog;
}
