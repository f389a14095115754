/* One line of input, at the bottom of the screen so that the view stays in sight. */
#pragma once

#include "tui/dialogs/dialog.h"

typedef struct Prompt {
	const char *title, *hint, *text;
	Request accept;   /* gets the text */
	RequestId follow; /* is asked for at each change, and with the first text on Esc */
} Prompt;

/* Copies the strings. */
Dialog *prompt_new(Prompt prompt);
