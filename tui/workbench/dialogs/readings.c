/* The picker of readings: which names are configs, targets and trials. */
#include "tui/workbench/adjust.h"
#include "tui/workbench/dialogs/dialog.h"

enum { LINES_EACH = 2, WIDTH = 74 };

typedef struct ReadingsDialog {
	Dialog dialog;
	size_t cursor;
} ReadingsDialog;

static void draw_mapping(Canvas *canvas, Rect lines, const Mapping *mapping, bool selected)
{
	const char *status = mapping->in_force ? "in force" : mapping->is_rival ? "nearly as likely" : "unlikely";
	canvas_text(
	    canvas, lines.x, lines.y, lines.width,
	    arena_printf(canvas->arena, "%c %s (%s)", selected ? '>' : ' ', mapping_counts(canvas->arena, mapping), status),
	    mapping->in_force || mapping->is_rival ? INK_TEXT : INK_QUIET);
	canvas_text(canvas, lines.x + 4, lines.y + 1, lines.width - 4, mapping_words(canvas->arena, mapping), INK_QUIET);
	for (int x = lines.x; selected && x < rect_right(lines); x++)
		canvas_cell(canvas, x, lines.y)->selected = true;
}

static Caret draw(Dialog *dialog, Workbench *bench, Canvas *canvas, Rect area)
{
	ReadingsDialog *self = (ReadingsDialog *)dialog;
	const Campaign *campaign = bench->data->campaign;
	size_t count = campaign->mappings.count;
	self->cursor = MIN(self->cursor, count - 1);
	Rect inside =
	    draw_frame(canvas, area, WIDTH, (int)count * LINES_EACH + 5, "Which names are configs, and which are targets?");
	Rect example = rect_take_bottom(&inside, 2);
	if (inside.height > 2 * LINES_EACH)
		canvas_text(canvas, inside.x, rect_take_top(&inside, 2).y, inside.width,
		            campaign->doubtful ? "The files leave some doubt. Enter settles it, and the study keeps that."
		                               : "The files speak for the first.",
		            campaign->doubtful ? INK_WARNING : INK_TEXT);
	size_t shown = (size_t)MAX(inside.height / LINES_EACH, 1),
	       top = self->cursor < shown ? 0 : self->cursor - shown + 1;
	for (size_t i = top; i < count && inside.height >= LINES_EACH; i++)
		draw_mapping(canvas, rect_take_top(&inside, LINES_EACH), &campaign->mappings.at[i], i == self->cursor);
	canvas_paragraph(canvas, example, campaign->mappings.at[self->cursor].example, INK_TEXT);
	return (Caret){-1};
}

static bool take_key(Dialog *dialog, Workbench *bench, uint32_t key)
{
	ReadingsDialog *self = (ReadingsDialog *)dialog;
	const Campaign *campaign = bench->data->campaign;
	if (move_by_key(&self->cursor, campaign->mappings.count, 3, key))
		return true;
	if (key == KEY_CODE_ENTER)
		choose_mapping(bench, &campaign->mappings.at[self->cursor]);
	bench->leaving = key == 'q';
	return false;
}

void open_readings(Workbench *bench)
{
	if (bench->data->campaign->mappings.count < 2) {
		workbench_say(bench, INK_TEXT, "The files and the settings leave only one reading.");
		return;
	}
	ReadingsDialog *self = NEW(ReadingsDialog, 1);
	self->dialog = (Dialog){draw, take_key, NULL, "↑↓\tchoose\tEnter\tread it so\tEsc\tlater\tq\tquit"};
	dialog_open(bench, &self->dialog);
}
