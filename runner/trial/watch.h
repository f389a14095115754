/*
 * Notes when each input and crash appears in a trial's folders, and keeps a link to it, since a fuzzer may delete it.
 * It looks rather than being told, which also works in any container and on any file system.
 */
#pragma once

#include "runner/replay/finds.h"

typedef struct Watch Watch;

/* `seeds` is the trial's copy of them, or NULL. What that holds now is no find. */
Watch *watch_new(const char *out, const char *seeds);
/* Notes what is new. Returns the seconds to wait for the next look, so that looking costs little. */
double watch_look(Watch *watch, double elapsed_s);

typedef struct Tally {
	size_t inputs, crashes;
	size_t failures; /* crashes, and inputs that ran out of time or memory */
	double first_crash_s;
} Tally;

Tally watch_tally(const Watch *watch);
/* Whether it saved one of those failures in the last so many seconds, even under a name that it had used before. */
bool watch_saw_failure(const Watch *watch, double seconds);
/* Removes the copy of the seeds and the links that are not needed, writes the notes, and frees it. */
bool watch_finish(Watch *watch, double end_s, Error *error);
/* The clock of files' dates. */
double unix_clock_s(void);
