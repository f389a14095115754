/* A trial's log: what its fuzzer prints, with the time before lines that have none. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

#include <stdio.h>

enum { LAST_LINES = 12 };

typedef struct TrialLog {
	FILE *file;
	double start_s; /* by process_clock_s */
	bool has_own_clock;
	Buffer plain, last[LAST_LINES];
	size_t lines;
} TrialLog;

bool trial_log_open(TrialLog *log, const char *path, Error *error);
/* A LineHandler. */
void trial_log_add(void *context, Span line);
/* Safe to print. */
NameList trial_log_last_lines(Arena *arena, const TrialLog *log);
/* False if some of it could not be written. The last lines stay until trial_log_free. */
bool trial_log_close(TrialLog *log);
void trial_log_free(TrialLog *log);
