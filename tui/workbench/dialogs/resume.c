#include "tui/workbench/decide.h"
#include "tui/workbench/dialogs/dialog.h"

static Caret draw(Dialog *dialog, Workbench *bench, Canvas *canvas, Rect area)
{
	(void)dialog;
	enum { MOST_LISTED = 8 };
	const Study *stored = bench->store.last;
	Arena *arena = canvas->arena;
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
	Rect inside = draw_frame(canvas, area, 68, (int)lines.count + 3, "Resume?");
	rect_take_top(&inside,
	              canvas_paragraph(canvas, inside,
	                               "You made these decisions about the same sources before. Go on with them? (y/n)",
	                               INK_TEXT) +
	                  1);
	VEC_EACH (line, lines)
		if (inside.height)
			canvas_text(canvas, inside.x, rect_take_top(&inside, 1).y, inside.width, *line, INK_WARNING);
	return (Caret){-1};
}

/* Only a clear no declines, since a stray key must not cost anyone their decisions. */
static bool take_key(Dialog *dialog, Workbench *bench, uint32_t key)
{
	(void)dialog;
	bench->leaving = key == 'q';
	bench->store.set_aside = key == 'n' || key == 'N' || key == KEY_CODE_ESCAPE;
	if (bench->leaving || bench->store.set_aside)
		return false;
	Study *next = study_new(bench->study->sources, bench->store.last->settings, bench->store.last->notes);
	VEC_EACH (entry, bench->study->settings->entries)
		settings_put(next->settings, *entry, NULL);
	bench->store.set_aside = !decide(bench, next, "Your earlier decisions are in force");
	bench->listed_metrics = bench->analysis->metrics;
	return false;
}

void open_resume_offer(Workbench *bench)
{
	Dialog *dialog = NEW(Dialog, 1);
	*dialog = (Dialog){draw, take_key, NULL, "y\tresume\tn\tstart afresh\tq\tquit"};
	dialog_open(bench, dialog);
}
