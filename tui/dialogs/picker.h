/* A list that narrows as one types, to choose one thing or several from. */
#pragma once

#include "tui/dialogs/dialog.h"

typedef struct Choice {
	const char *name;
	const char *about, *keys; /* may be NULL */
	Request request;
	bool in_force; /* one is selected at first; of several, it is ticked */
} Choice;

typedef struct Picker Picker;

/* These copy their strings. */
Picker *picker_new(const char *title, const char *hint);
void picker_add(Picker *picker, Choice choice);
/* It answers with the request of the one that is chosen. */
Dialog *picker_of_one(Picker *picker);
/* It answers with this request, whose text lists the ticked names, or is empty for all. */
Dialog *picker_of_several(Picker *picker, Request request);
