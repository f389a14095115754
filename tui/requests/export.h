/* What the screen shows, written by the same code as on the command line. */
#pragma once

#include "tui/dialogs/picker.h"

/* The table behind the current view, with the screen's filter and order. */
Order table_on_screen(Workbench *bench);
/* A choice for each table and plot, whose name starts with the prefix. */
void add_export_choices(const Workbench *bench, Picker *picker, const char *prefix);

Performer export_screen, pick_export, offer_export, rename_all, write_export, copy_table;
