#include "tui/dialogs/dialog.h"

bool dialog_open(Workbench *bench, Dialog *dialog)
{
	dialog->below = bench->dialog;
	bench->dialog = dialog;
	return true;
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

Rect lay_frame(Scene *scene, Rect area, int width, int height, const char *title)
{
	Rect frame = {.width = width + 12 > area.width ? area.width : width + 4, .height = MIN(height + 2, area.height)};
	frame.x = area.x + (area.width - frame.width) / 2;
	frame.y = area.y + (area.height - frame.height) / 2;
	scene_fill(scene, frame, L'─', INK_FRAME);
	scene_fill(scene, (Rect){frame.x, frame.y + 1, frame.width, frame.height - 2}, L'│', INK_FRAME);
	scene_fill(scene, (Rect){frame.x + 1, frame.y + 1, frame.width - 2, frame.height - 2}, ' ', INK_TEXT);
	for (int corner = 0; corner < 4; corner++)
		scene_fill(
		    scene,
		    (Rect){corner % 2 ? rect_right(frame) - 1 : frame.x, corner / 2 ? rect_bottom(frame) - 1 : frame.y, 1, 1},
		    (uint32_t)L"┌┐└┘"[corner], INK_FRAME);
	scene_text(scene, &(Rect){frame.x + 2, frame.y, frame.width - 4, 1}, SCENE_TEXT(scene, " %s ", title), INK_TITLE);
	return (Rect){frame.x + 2, frame.y + 1, frame.width - 4, frame.height - 2};
}

void lay_hint(const Workbench *bench, Scene *scene, Rect area, const char *hint)
{
	scene_paragraph(scene, area, bench->message.length ? bench->message.bytes : hint,
	                bench->message.length ? bench->message_ink : INK_QUIET);
}

uint32_t request_key(Request request)
{
	return request.id == REQUEST_KEY ? (uint32_t)request.number : 0;
}

bool dialog_moves(Request request, bool letters, size_t *index, size_t count, int page)
{
	uint32_t key = request_key(request);
	return request_moves(key >= KEY_CODE_UP || (key && letters) ? request_for_key(key) : request, index, count, page);
}

size_t scrolled_top(size_t top, size_t cursor, int lines)
{
	return CLAMP(top, cursor - MIN(cursor, (size_t)MAX(lines, 1) - 1), cursor);
}
