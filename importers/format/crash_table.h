/* The table that `crashes` writes. fuzzstat-formats(5) defines it. */
#pragma once

typedef enum CrashColumn {
	CRASH_CONFIG,
	CRASH_TARGET,
	CRASH_TRIAL,
	CRASH_BUG,
	CRASH_TIME,
	CRASH_OUTCOME,
	CRASH_COUNT,
	CRASH_END,
	CRASH_DEPTH,
	CRASH_KIND,
	CRASH_STACK,
	CRASH_INPUT,
	CRASH_SIZE,
	CRASH_BYTES,
	CRASH_PROVENANCE,
	CRASH_NAMING,
	/* CRASH_NAMING_RULES; an earlier release wrote none */ /* in the first row of each trial */
	CRASH_COLUMN_COUNT,
} CrashColumn;

/* What a row says: of a trial and a bug, or of one saved crash that is no find. */
typedef enum CrashOutcome {
	OUTCOME_FOUND,
	OUTCOME_MISSED,
	OUTCOME_SEED,
	OUTCOME_HANG, /* this and the next were saved as that, and are not replayed */
	OUTCOME_EXHAUSTED,
	OUTCOME_NOT_REPRODUCED,
	OUTCOME_TIMED_OUT,
	OUTCOME_NO_REPORT,
	OUTCOME_COUNT,
} CrashOutcome;

enum { MOST_INPUT_BYTES_KEPT = 4096 };

extern const char *const crash_column_names[CRASH_COLUMN_COUNT];
extern const char *const crash_outcome_names[OUTCOME_COUNT];

enum { CRASH_NAMING_RULES = 2 };
