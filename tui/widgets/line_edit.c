#include "tui/widgets/line_edit.h"

#include "core/base/unicode.h"

enum { MOST_BYTES = 2000 };

void line_edit_set(LineEdit *edit, const char *text, bool is_proposal)
{
	buffer_cut(&edit->text, 0);
	buffer_add(&edit->text, text);
	edit->cursor = edit->text.length;
	edit->is_proposal = is_proposal;
}

static size_t neighbour(const LineEdit *edit, int step)
{
	size_t at = edit->cursor;
	while (step < 0 ? at > 0 : at < edit->text.length) {
		at += (size_t)step;
		if ((edit->text.bytes[at] & 0xc0) != 0x80)
			break;
	}
	return at;
}

static void replace(LineEdit *edit, size_t from, size_t to, uint32_t character)
{
	Buffer text = {0};
	buffer_append(&text, buffer_text(&edit->text), from);
	if (character)
		utf8_add(&text, character);
	edit->cursor = text.length;
	buffer_add(&text, buffer_text(&edit->text) + to);
	buffer_free(&edit->text);
	edit->text = text;
}

bool line_edit_key(LineEdit *edit, uint32_t key)
{
	size_t at = edit->cursor, length = edit->text.length;
	if (key == KEY_CODE_LEFT || key == KEY_CODE_RIGHT)
		edit->cursor = neighbour(edit, key == KEY_CODE_LEFT ? -1 : 1);
	else if (key == KEY_CODE_HOME || key == CONTROL('a'))
		edit->cursor = 0;
	else if (key == KEY_CODE_END || key == CONTROL('e'))
		edit->cursor = length;
	else if (key == KEY_CODE_BACKSPACE)
		replace(edit, neighbour(edit, -1), at, 0);
	else if (key == KEY_CODE_DELETE || key == CONTROL('k'))
		replace(edit, at, key == KEY_CODE_DELETE ? neighbour(edit, 1) : length, 0);
	else if (key == CONTROL('u') || key == CONTROL('w'))
		replace(edit, 0, at, 0);
	else if (key < ' ' || (key >= 0x7f && key < 0xa0) || key >= KEY_CODE_UP)
		return false;
	else if (length < MOST_BYTES)
		replace(edit, edit->is_proposal ? 0 : at, at, key);
	edit->is_proposal = false;
	return true;
}

void lay_line_edit(Scene *scene, Rect line, const LineEdit *edit)
{
	const char *start = arena_string(&scene->arena, buffer_text(&edit->text)),
	           *before = arena_span(&scene->arena, start, edit->cursor), *shown = before;
	while (*shown && scene_measure(scene, shown) >= line.width - 1)
		utf8_next(&shown);
	scene->caret_x = line.x + scene_measure(scene, shown);
	scene->caret_y = line.y;
	scene_text(scene, &line, start + (shown - before), edit->is_proposal ? INK_TITLE : INK_TEXT);
}
