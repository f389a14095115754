/* Trials, as assembled from records. Nothing edits a campaign once it is built. */
#pragma once

#include "core/base/text.h"
#include "core/model/account.h"
#include "core/model/factor.h"
#include "core/model/manifest.h"
#include "core/model/record.h"
#include "core/model/settings.h"

#define OWN_MEASUREMENT "own"

/* A quantity over time, or only at the trial's end. */
typedef struct Curve {
	Series series;
	double at_end;    /* counts only where the series is empty, or its rows fall short */
	bool falls_short; /* the rows do not get as far as the recorded totals, which are its last point */
	double cut_s;     /* if above 0, nothing is known between this row and that point */
} Curve;

typedef struct Coverage {
	const char *measurement;
	Curve curve;
	const Stairs *by_executions; /* NULL where the pace serves */
	Unit unit;
	Preference preference;
	bool neutral;
	const TrialReach *reach;      /* NULL unless it was measured on a coverage build */
	const Provenance *provenance; /* of the replay; may be NULL */
	bool is_report;               /* see Record */
} Coverage;

/* The same bugs, timed in another way. */
typedef struct BugTiming {
	const char *measurement;
	BugLog log;
} BugTiming;

/* Where one of a trial's fuzzers keeps its files on disk. */
typedef struct Workplace {
	const char *folder;
	const char *file; /* one of its own there; other trials' logs may lie beside it */
	double start_unix_s;
	double delay_s; /* after the trial's start */
	bool resumed;
} Workplace;

/* A record that a trial was made from. */
typedef struct TrialPart {
	const char *file;
	const Record *record;
} TrialPart;

typedef struct Trial {
	const char *label[ID_ROLES];
	const char *id;
	const char *id_as_read, *label_as_read[ID_ROLES]; /* before --rename */
	const char *path, *format, *seed;
	const char *problem;     /* why it cannot be used, or NULL */
	NameList irregularities; /* what is odd about its files, in words */

	VEC(Coverage) coverages;
	Curve corpus, crashes, bug_count, hangs;
	Pace pace;
	BugLog bugs;
	VEC(BugTiming) bug_timings;
	BugLog reported; /* see Record; its depth is 0 where there is none */
	const Bitmap *bitmap;
	Setup setup;
	const Provenance *provenance; /* NULL where nothing is known */
	VEC(Workplace) workplaces;
	VEC(TrialPart) parts;
	/* Both are NULL unless `fuzzstat run` launched it. */
	const RunTrial *run_record;
	const Plan *plan;
	const Variant *variant; /* NULL where its config has no factors */

	double end_s, last_row_s; /* unknown where the source has no times */
	double executions, execs_per_s, execs_as_written;
	double plateau_s, map_size, stability_pct;
	Cost cost;
	uint64_t fingerprint; /* of its rows; 0 without any */
	bool open_ended, resumed, running;
} Trial;

/* One without names, of which no number is known. */
Trial trial_unknown(void);
/* NULL when the trial was not measured that way. */
const Coverage *trial_coverage(const Trial *trial, const char *measurement);
/* Its bugs as that measurement times them, else as the fuzzer does. */
const BugLog *trial_bugs(const Trial *trial, const char *measurement);
/* The value at a horizon; one recorded only at the end is unknown at a horizon under 95% of that. */
double curve_at(const Curve *curve, double horizon_s, double end_s);

/* A line of the account of what was read. */
typedef struct FileOutcome {
	const char *path, *outcome;
} FileOutcome;
typedef VEC(FileOutcome) FileOutcomes;

/* One way to give the names in paths and files their roles. */
typedef struct Mapping {
	OptionList options;  /* that select it; none where the files leave no choice */
	const char *example; /* a trial's path, and the id that it gets */
	const char *reasons; /* the terms of its score */
	size_t configs, targets, trials;
	double score;
	bool in_force;
	bool is_rival; /* nearly as likely as the one in force */
	bool swaps;    /* config and target, against the one in force */
} Mapping;
typedef VEC(Mapping) MappingList;

/* The options as a shell would take them, or "as the files name it". */
const char *mapping_words(Arena *arena, const Mapping *mapping);
/* "2 configs, 3 targets, 18 trials" */
const char *mapping_counts(Arena *arena, const Mapping *mapping);

/* An output of `fuzzstat run`. */
typedef struct RunOutput {
	const Manifest *manifest;
	bool is_active; /* a runner is at work in it */
	size_t running;
} RunOutput;
typedef VEC(RunOutput) RunOutputs;

typedef struct Campaign {
	Arena arena;
	const char *title;
	VEC(Trial) trials; /* by target, config and name, in natural order */
	NameList configs, targets, measurements;
	NameList baselines;    /* the configs whose names say so, the likeliest first */
	VEC(Fact) respellings; /* a name that was merged into another, and that other */
	FactorList factors;
	const Variant **variants; /* for each config, or NULL; there are none without factors */
	RunOutputs runs;
	double read_unix_s; /* against which the age of running trials counts */
	NoticeList notices;
	FileOutcomes read, skipped;
	ReadingItems items;
	MappingList mappings; /* the one in force, then the next best */
	const char *layout;   /* the one in force, in words */
	bool has_source_coverage;
	bool doubtful;       /* it has a rival */
	bool rests_on_names; /* other configs or targets in the settings may give another reading */
	bool interim;        /* it is being watched */
} Campaign;

/* The campaign borrows from the records that it was assembled from. */
void campaign_free(Campaign *campaign);

/* NULL for a config without factors. */
const Variant *campaign_variant(const Campaign *campaign, const char *config);
/* Like mapping_counts. */
const char *campaign_counts(Arena *arena, const Campaign *campaign);
