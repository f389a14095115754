/* The picker of readings: which names are configs, targets and trials. */
#include "tui/dialogs/dialogs.h"

enum { LINES_EACH = 2, WIDTH = 74 };

typedef struct ReadingsDialog {
	Dialog dialog;
	size_t cursor, top;
} ReadingsDialog;

static void lay_mapping(Scene *scene, Rect lines, const Mapping *mapping, bool selected)
{
	const char *status = mapping->in_force ? "in force" : mapping->is_rival ? "nearly as likely" : "unlikely";
	Rect first = rect_take_top(&lines, 1), words = first;
	scene_text(scene, &words,
	           SCENE_TEXT(scene, "%c %s (%s)", selected ? '>' : ' ', mapping_counts(&scene->arena, mapping), status),
	           mapping->in_force || mapping->is_rival ? INK_TEXT : INK_QUIET);
	scene_text(scene, &lines, SCENE_TEXT(scene, "    %s", mapping_words(&scene->arena, mapping)), INK_QUIET);
	if (selected)
		scene_select(scene, first);
}

static void lay_out(Dialog *dialog, Workbench *bench, Scene *scene, Rect area)
{
	ReadingsDialog *self = (ReadingsDialog *)dialog;
	const Campaign *campaign = bench_campaign(bench);
	size_t count = campaign->mappings.count;
	Rect inside = lay_frame(scene, area, WIDTH, (int)count * LINES_EACH + 5,
	                        "Which names are configs, and which are targets?"),
	     example = rect_take_bottom(&inside, 2);
	if (!count)
		return;
	self->cursor = MIN(self->cursor, count - 1);
	if (inside.height > 2 * LINES_EACH)
		scene_paragraph(scene, rect_take_top(&inside, 2),
		                campaign->doubtful ? "The files leave some doubt. Enter settles it, and the study keeps that."
		                                   : "The files speak for the first.",
		                campaign->doubtful ? INK_WARNING : INK_TEXT);
	self->top = scrolled_top(self->top, self->cursor, inside.height / LINES_EACH);
	for (size_t i = self->top; i < count && inside.height >= LINES_EACH; i++) {
		Rect lines = rect_take_top(&inside, LINES_EACH);
		scene_spot(scene, lines, (Request){REQUEST_SELECT, (long)i});
		lay_mapping(scene, lines, &campaign->mappings.at[i], i == self->cursor);
	}
	scene_paragraph(scene, example, campaign->mappings.at[self->cursor].example, INK_TEXT);
}

static Reply handle(Dialog *dialog, const Workbench *bench, Request request)
{
	ReadingsDialog *self = (ReadingsDialog *)dialog;
	uint32_t key = request_key(request);
	if (key == KEY_CODE_ENTER || (request.id == REQUEST_SELECT && (size_t)request.number == self->cursor))
		return (Reply){{REQUEST_CHOOSE_READING, (long)self->cursor}, true};
	if (request.id == REQUEST_SELECT)
		self->cursor = (size_t)request.number;
	if (dialog_moves(request, true, &self->cursor, bench_campaign(bench)->mappings.count, 3))
		return (Reply){0};
	return (Reply){{key == 'q' ? REQUEST_QUIT : REQUEST_NONE}, key != 0};
}

Dialog *readings_dialog_new(void)
{
	static const BarKey keys[] = {
	    {KEY_CODE_ENTER, "read it so"}, {KEY_CODE_DOWN, "next"}, {KEY_CODE_ESCAPE, "later"}, {'q', "quit"}, {0}};
	ReadingsDialog *self = NEW(ReadingsDialog, 1);
	self->dialog = (Dialog){lay_out, handle, NULL, keys};
	return &self->dialog;
}
