#include "tui/dialogs/dialogs.h"

static void lay_out(Dialog *dialog, Workbench *bench, Scene *scene, Rect area)
{
	(void)dialog;
	enum { MOST_LISTED = 8 };
	const Study *stored = bench->history.stored;
	Arena *arena = &scene->arena;
	NameList lines = {0};
	VEC_EACH (entry, stored->settings->entries)
		VEC_PUSH(arena, lines,
		         arena_printf(arena, "%s %s", setting_specs[entry->id].name, setting_argument(arena, entry)));
	VEC_EACH (note, stored->notes)
		VEC_PUSH(arena, lines, arena_printf(arena, "note %s", *note));
	if (lines.count > MOST_LISTED) {
		lines.at[MOST_LISTED - 1] = arena_printf(arena, "and %zu more", lines.count - MOST_LISTED + 1);
		lines.count = MOST_LISTED;
	}
	Rect inside = lay_frame(scene, area, 68, (int)lines.count + 3, "Resume?");
	rect_take_top(&inside,
	              scene_paragraph(scene, inside,
	                              "You made these decisions about the same sources before. Go on with them? (y/n)",
	                              INK_TEXT) +
	                  1);
	VEC_EACH (text, lines) {
		Rect line = rect_take_top(&inside, 1);
		scene_text(scene, &line, *text, INK_WARNING);
	}
}

/* Only a clear no declines, since a stray key must not cost anyone their decisions. */
static Reply handle(Dialog *dialog, const Workbench *bench, Request request)
{
	(void)dialog;
	(void)bench;
	uint32_t key = request_key(request);
	if (!key)
		return (Reply){0};
	return (Reply){{key == 'q' ? REQUEST_QUIT : REQUEST_RESUME, key != 'n' && key != 'N' && key != KEY_CODE_ESCAPE},
	               true};
}

Dialog *resume_dialog_new(void)
{
	static const BarKey keys[] = {{'y', "resume"}, {'n', "start afresh"}, {'q', "quit"}, {0}};
	Dialog *dialog = NEW(Dialog, 1);
	*dialog = (Dialog){lay_out, handle, NULL, keys};
	return dialog;
}
