/* Trials, as assembled from records. Nothing edits a campaign once it is built. */
#pragma once

#include "core/base/text.h"
#include "core/model/record.h"

#define OWN_MEASUREMENT "own"

/* A quantity over time, or only at the trial's end. */
typedef struct Curve {
	Series series;
	double at_end; /* counts only where the series is empty */
} Curve;

typedef struct Coverage {
	const char *measurement;
	Curve curve;
	Series by_executions; /* empty where the pace serves */
	Unit unit;
	bool preferred;
} Coverage;

/* Where one of a trial's fuzzers keeps its files on disk. */
typedef struct Workplace {
	const char *folder;
	double start_unix_s;
	double delay_s; /* after the trial's start */
} Workplace;

typedef struct Trial {
	const char *label[LEVEL_COUNT];
	const char *id;
	const char *id_as_read; /* before --rename */
	const char *path, *format, *seed;
	const char *problem; /* why it cannot be used, or NULL */

	VEC(Coverage) coverages;
	Curve corpus, crashes, bug_count;
	Pace pace;
	BugLog bugs;
	const Bitmap *bitmap;
	Setup setup;
	VEC(Workplace) workplaces;

	double end_s, last_row_s; /* unknown where the source has no times */
	double executions, execs_per_s, execs_as_written;
	double plateau_s, map_size;
	uint64_t fingerprint; /* of its rows; 0 without any */
	bool open_ended, resumed, running;
} Trial;

/* NULL when the trial was not measured that way. */
const Coverage *trial_coverage(const Trial *trial, const char *measurement);
/* The value at a horizon; one recorded only at the end is unknown at a horizon under 95% of that. */
double curve_at(const Curve *curve, double horizon_s, double end_s);

/* A line of the account of what was read. */
typedef struct Provenance {
	const char *path, *outcome;
} Provenance;

typedef struct Campaign {
	Arena arena;
	const char *title;
	VEC(Trial) trials; /* by target, config and name, in natural order */
	NameList configs, targets, measurements;
	NoticeList notices;
	VEC(Provenance) read, skipped;
	const char *layout;         /* the mapping in force, as --layout would give it */
	const char *swapped_layout; /* the same with config and target exchanged, or NULL */
	bool interim;               /* it is being watched */
} Campaign;

/* The campaign borrows from the records that it was assembled from. */
void campaign_free(Campaign *campaign);
