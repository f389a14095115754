/* Changes to the study: each is wished of the worker, which saves it, and can be undone. */
#pragma once

#include "tui/state/state.h"

/* Asks for a snapshot of the study as it stands. */
void wish_study(Workbench *bench, Rereading rereading, bool saves);
/* The study under the lens, if there is one. Free it. */
Study *shown_study(const Workbench *bench);
void drop_lens(Workbench *bench);
/* Takes the study over. `deed` says what was done. */
bool decide(Workbench *bench, Study *next, const char *deed);
/* The same for one setting, as its option would take it. False, with a message, for a bad value. */
bool decide_setting(Workbench *bench, SettingId id, const char *text);
/* After a refusal: forgets the last decision, or goes back to the last study that the worker accepted. */
void take_back(Workbench *bench);
void history_free(History *history);

Performer undo, redo, resume, ask_note, add_note, reload;

static inline Study *next_study(const Workbench *bench)
{
	return study_copy(bench->history.study);
}
