#include "tui/workbench/dialogs/dialog.h"

void dialog_open(Workbench *bench, Dialog *dialog)
{
	dialog->below = bench->dialog;
	bench->dialog = dialog;
}

void dialog_close(Workbench *bench, Dialog *dialog)
{
	Dialog **link = &bench->dialog;
	while (*link != dialog)
		link = &(*link)->below;
	*link = dialog->below;
	if (dialog->release)
		dialog->release(dialog);
	free(dialog);
}

Rect draw_frame(Canvas *canvas, Rect area, int width, int height, const char *title)
{
	Rect frame = {.width = MIN(width + 4, area.width), .height = MIN(height + 2, area.height)};
	frame.x = area.x + (area.width - frame.width) / 2;
	frame.y = area.y + (area.height - frame.height) / 2;
	canvas_fill(canvas, frame, L'─', INK_FRAME);
	canvas_fill(canvas, (Rect){frame.x, frame.y + 1, frame.width, frame.height - 2}, L'│', INK_FRAME);
	canvas_fill(canvas, (Rect){frame.x + 1, frame.y + 1, frame.width - 2, frame.height - 2}, ' ', INK_TEXT);
	for (int corner = 0; corner < 4; corner++)
		canvas_put(canvas, corner % 2 ? rect_right(frame) - 1 : frame.x, corner / 2 ? rect_bottom(frame) - 1 : frame.y,
		           (uint32_t)L"┌┐└┘"[corner], INK_FRAME);
	canvas_text(canvas, frame.x + 2, frame.y, frame.width - 4, arena_printf(canvas->arena, " %s ", title), INK_TITLE);
	return (Rect){frame.x + 2, frame.y + 1, frame.width - 4, frame.height - 2};
}

bool move_by_key(size_t *index, size_t count, int page, uint32_t key)
{
	long step = key == KEY_CODE_UP || key == 'k'     ? -1
	            : key == KEY_CODE_DOWN || key == 'j' ? 1
	            : key == KEY_CODE_PAGE_UP            ? -page
	            : key == KEY_CODE_PAGE_DOWN          ? page
	            : key == KEY_CODE_HOME               ? -(long)count
	            : key == KEY_CODE_END                ? (long)count
	                                                 : 0;
	*index = (size_t)CLAMP((long)*index + step, 0, (long)count - 1);
	return step != 0;
}
