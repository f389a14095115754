/* What takes the keys for a while. Dialogs stack. */
#pragma once

#include "tui/workbench/state.h"

typedef struct Caret {
	int x, y; /* hidden at an x below 0 */
} Caret;

/* The first member of each dialog's own struct. */
typedef struct Dialog {
	Caret (*draw)(struct Dialog *dialog, Workbench *bench, Canvas *canvas, Rect area);
	bool (*key)(struct Dialog *dialog, Workbench *bench, uint32_t key); /* false closes it */
	void (*release)(struct Dialog *dialog);                             /* may be NULL */
	const char *keys; /* for the bottom bar: "Enter\tsave\tEsc\tcancel" */
	struct Dialog *below;
} Dialog;

void dialog_open(Workbench *bench, Dialog *dialog);
void dialog_close(Workbench *bench, Dialog *dialog);
/* Clears a frame in the middle of the area, no larger than that, and returns its inside. */
Rect draw_frame(Canvas *canvas, Rect area, int width, int height, const char *title);
/* Moves an index by the usual keys; false if the key is none of them. */
bool move_by_key(size_t *index, size_t count, int page, uint32_t key);

typedef struct Prompt {
	const char *title, *hint, *text;
	bool (*accept)(Workbench *bench, const char *text, int argument); /* false keeps it open */
	void (*follow)(Workbench *bench,
	               const char *text); /* at each change, and with the first text on Esc; may be NULL */
	int argument;
} Prompt;

/* Copies the strings. */
void open_prompt(Workbench *bench, Prompt prompt);
void open_help(Workbench *bench);
void open_settings(Workbench *bench);
/* Asks for one setting's value. */
void open_setting_prompt(Workbench *bench, SettingId id);
void open_readings(Workbench *bench);
void open_export(Workbench *bench);
/* Offers the decisions that were stored for these sources. */
void open_resume_offer(Workbench *bench);
