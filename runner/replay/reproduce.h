/* Runs a saved crash on a sanitizer build, and reads the report. Any thread may call it. */
#pragma once

#include "core/model/crash.h"
#include "importers/format/crash_table.h"
#include "runner/replay/binary.h"
#include "runner/replay/replay.h"

typedef struct Reproducer Reproducer;

typedef struct Reproduction {
	CrashOutcome outcome;
	const Crash *crash; /* the reproducer's; NULL unless it was found */
	bool lacks_names;
	int status; /* with which it exited, where it was not reproduced */
} Reproduction;

/* NULL unless the binary has a sanitizer. */
Reproducer *reproducer_new(const Binary *binary, const ReplayOptions *options, Error *error);
void reproducer_free(Reproducer *reproducer);
bool reproduce(Reproducer *reproducer, const char *input, Reproduction *result, Error *error);
