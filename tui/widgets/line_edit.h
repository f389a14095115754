/* One line of text being typed. */
#pragma once

#include "tui/state/scene.h"

typedef struct LineEdit {
	Buffer text;
	size_t cursor;    /* in bytes */
	bool is_proposal; /* typing replaces it, and moving in it keeps it */
} LineEdit;

void line_edit_set(LineEdit *edit, const char *text, bool is_proposal);
/* False if the key is not one that edits. */
bool line_edit_key(LineEdit *edit, uint32_t key);
/* With the caret in it. */
void lay_line_edit(Scene *scene, Rect line, const LineEdit *edit);
