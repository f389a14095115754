/* Every setting, from the table that defines the options. */
#include "tui/workbench/decide.h"
#include "tui/workbench/dialogs/dialog.h"

typedef struct SettingsDialog {
	Dialog dialog;
	size_t cursor, top;
} SettingsDialog;

/* KEY= removes an entry. */
static bool accept_value(Workbench *bench, const char *text, int id)
{
	if (!setting_specs[id].keyed || !text_ends(text, "=")) {
		bool accepted = (setting_specs[id].keyed && !*text) || decide_setting(bench, (SettingId)id, text);
		if (accepted && id == SETTING_METRIC)
			bench->listed_metrics = bench->analysis->metrics;
		return accepted;
	}
	Study *next = study_copy(bench->study);
	settings_put(next->settings, (SettingEntry){(SettingId)id, arena_span(&next->arena, text, strlen(text) - 1)}, NULL);
	return decide(bench, next, "Removed");
}

void open_setting_prompt(Workbench *bench, SettingId id)
{
	const SettingSpec *spec = &setting_specs[id];
	Buffer title = {0}, hint = {0};
	const char *text = spec->keyed ? "" : settings_text(bench->study->settings, id);
	buffer_printf(&title, "--%s %s", spec->name, spec->argument);
	buffer_printf(&hint, "%s. %s", spec->help,
	              spec->keyed ? "A name and = alone remove an entry." : "Empty gives the default.");
	open_prompt(bench, (Prompt){title.bytes, hint.bytes,
	                            id == SETTING_LAYOUT && strchr(bench->data->campaign->layout, '{')
	                                ? bench->data->campaign->layout
	                                : text,
	                            accept_value, NULL, (int)id});
	buffer_free(&title);
	buffer_free(&hint);
}

static const char *value_words(Arena *arena, const Workbench *bench, SettingId id)
{
	const Settings *settings = bench->study->settings;
	NameList entries = {0};
	VEC_EACH (entry, settings->entries)
		if (entry->id == id)
			VEC_PUSH(arena, entries, setting_argument(arena, entry));
	if (entries.count || setting_specs[id].keyed)
		return names_join(arena, entries, "  ");
	const char *in_force = id == SETTING_BASELINE      ? bench->analysis->baseline
	                       : id == SETTING_MEASUREMENT ? bench->analysis->measurement
	                       : id == SETTING_LAYOUT      ? bench->data->campaign->layout
	                                                   : NULL;
	return in_force ? in_force : id == SETTING_CONFIGS || id == SETTING_TARGETS ? "all" : settings_text(settings, id);
}

static Caret draw(Dialog *dialog, Workbench *bench, Canvas *canvas, Rect area)
{
	enum { NAME_WIDTH = 15 };
	SettingsDialog *self = (SettingsDialog *)dialog;
	Rect inside = draw_frame(canvas, area, 76, SETTING_COUNT + 3, "Settings"), words = rect_take_bottom(&inside, 2);
	size_t lines = (size_t)MAX(inside.height - 1, 1);
	self->top = CLAMP(self->top, self->cursor - MIN(self->cursor, lines - 1), self->cursor);
	for (SettingId id = (SettingId)self->top; id < MIN(self->top + lines, SETTING_COUNT); id++) {
		int y = inside.y + (int)(id - self->top);
		bool chosen = false;
		VEC_EACH (entry, bench->study->settings->entries)
			chosen |= entry->id == id;
		const char *value = value_words(canvas->arena, bench, id);
		canvas_text(canvas, inside.x, y, NAME_WIDTH,
		            arena_printf(canvas->arena, "%c %s", id == self->cursor ? '>' : ' ', setting_specs[id].name),
		            INK_TEXT);
		canvas_text(canvas, inside.x + NAME_WIDTH, y, inside.width - NAME_WIDTH,
		            setting_specs[id].choices && id == self->cursor ? arena_printf(canvas->arena, "‹ %s ›", value)
		                                                            : value,
		            chosen ? INK_TITLE : INK_QUIET);
		for (int x = inside.x; id == self->cursor && x < rect_right(inside); x++)
			canvas_cell(canvas, x, y)->selected = true;
	}
	if (self->top + lines < SETTING_COUNT)
		canvas_text(canvas, inside.x + 2, rect_bottom(inside) - 1, inside.width, "↓ more", INK_QUIET);
	canvas_paragraph(canvas, words, bench->message.length ? bench->message.bytes : setting_specs[self->cursor].help,
	                 bench->message.length ? bench->message_ink : INK_TEXT);
	return (Caret){-1};
}

static bool take_key(Dialog *dialog, Workbench *bench, uint32_t key)
{
	SettingsDialog *self = (SettingsDialog *)dialog;
	SettingId id = (SettingId)self->cursor;
	bool forward = key == KEY_CODE_ENTER || key == KEY_CODE_RIGHT || key == 'l' || key == ' ',
	     back = key == KEY_CODE_LEFT || key == 'h';
	if (setting_specs[id].choices && (forward || back))
		cycle_setting(bench, id, forward ? 1 : -1);
	else if (forward)
		open_setting_prompt(bench, id);
	else if (key == 'u')
		undo_decision(bench);
	else
		move_by_key(&self->cursor, SETTING_COUNT, 10, key);
	return key != KEY_CODE_ESCAPE && key != 'q' && key != 'o';
}

void open_settings(Workbench *bench)
{
	SettingsDialog *self = NEW(SettingsDialog, 1);
	self->dialog = (Dialog){draw, take_key, NULL, "↑↓\tchoose\tEnter\tchange\tu\tundo\tEsc\tclose"};
	dialog_open(bench, &self->dialog);
}
