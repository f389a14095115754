/* What takes the keys for a while. Dialogs stack. They answer with a request, and change nothing themselves. */
#pragma once

#include "tui/state/state.h"

typedef struct Reply {
	Request request;
	bool closes; /* unless the request fails */
} Reply;

typedef struct BarKey {
	uint32_t key;
	const char *label;
} BarKey;

/* The first member of each dialog's own struct. */
typedef struct Dialog {
	void (*lay_out)(struct Dialog *dialog, Workbench *bench, Scene *scene, Rect area);
	/* The request is a key, a row that was clicked, or a turn of the wheel. */
	Reply (*handle)(struct Dialog *dialog, const Workbench *bench, Request request);
	void (*release)(struct Dialog *dialog); /* may be NULL */
	const BarKey *keys;                     /* for the bottom bar, up to one that is 0 */
	struct Dialog *below;
} Dialog;

/* Takes it over, and returns true, so that a request can end with it. */
bool dialog_open(Workbench *bench, Dialog *dialog);
void dialog_close(Workbench *bench, Dialog *dialog);

/* Clears a frame in the middle of the area, no larger than that, and returns its inside. */
Rect lay_frame(Scene *scene, Rect area, int width, int height, const char *title);
/* The workbench's message if it has one, else the hint. */
void lay_hint(const Workbench *bench, Scene *scene, Rect area, const char *hint);
/* 0 unless the request is a key. */
uint32_t request_key(Request request);
/* Moves an index by the arrows, the wheel and, with `letters`, by j and k. False if the request is none of them. */
bool dialog_moves(Request request, bool letters, size_t *index, size_t count, int page);
/* The first of so many lines to show, as near to `top` as keeps the cursor in sight. */
size_t scrolled_top(size_t top, size_t cursor, int lines);
