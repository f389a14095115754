/* Changes to the study: each is recomputed, saved and can be undone. */
#pragma once

#include "tui/workbench/state.h"

/* Takes the study over. `what` says what was done. False, with a message, if it cannot be applied. */
bool decide(Workbench *bench, Study *next, const char *what);
/* The same for one setting, as its option would take it. */
bool decide_setting(Workbench *bench, SettingId id, const char *text);
/* To the next or the previous value of a choice. */
void cycle_setting(Workbench *bench, SettingId id, int step);
void undo_decision(Workbench *bench);

/* Takes over the data, which may be the present ones, and the study. Nothing changes if they do not fit together. */
bool adopt(Workbench *bench, Data *data, Study *study, Error *error);
/* Sets `unsaved` if it fails. */
void save_study(Workbench *bench);
