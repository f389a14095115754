/* A table or a figure, its file, format, columns and names, with a preview. */
#pragma once

#include "tui/dialogs/dialog.h"

typedef struct Export {
	Order order;
	const char *path;
	const char *names; /* all of OLD=NEW,... */
	bool is_kept;      /* among the study's outputs */
} Export;

/* The order has no format yet. Its strings are copied. */
Dialog *export_dialog_new(const Workbench *bench, Order order);
/* Whether the dialog, which may be NULL, is one of those. */
bool is_export_dialog(const Dialog *dialog);
