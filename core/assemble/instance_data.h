/* What is known of one fuzzer process. */
#pragma once

#include "core/assemble/placement.h"

/* What some trials that are assembled together keep, and what there is to say of them. Start from a zeroed one. */
typedef struct Assembly {
	Arena arena;
	NoticeList notices;
} Assembly;

typedef struct Instance {
	Curve curve[QUANTITY_COUNT];
	const Stairs *coverage_by_executions;
	Pace pace;
	Unit unit;
	Totals totals;
	const Bitmap *bitmap;
	Setup setup;
	double end_s, last_row_s, executions, execs_per_s;
	double start_unix_s, delay_s;
	const char *disk_path; /* of one of its files */
	double first_crash_s;  /* INFINITY for none; unknown when there was one, or may have been, at an unknown time */
	uint64_t fingerprint;
	const char *name;
	NameList irregularities;
	bool has_rows, open_ended, resumed, counts_crashes;
} Instance;
