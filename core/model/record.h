/* What one file says about one trial. A reader fills in what it knows; the rest is NULL or unknown. */
#pragma once

#include "core/base/problem.h"
#include "core/model/cost.h"
#include "core/model/crash.h"
#include "core/model/fact.h"
#include "core/model/pace.h"
#include "core/model/provenance.h"
#include "core/model/reach.h"
#include "core/model/role.h"
#include "core/model/stairs.h"

enum { MOST_TRIALS = 1000000, MOST_BUGS = 10000 /* of one trial */ };

/* What a number counts, in the plural. One that is no coverage has the name that its file gives it. */
typedef const char *Unit;
#define UNIT_EDGES "edges"
#define UNIT_MAP_PERCENT "% of map"
#define UNIT_BRANCHES "branches"
#define UNIT_LINES "lines"
#define UNIT_FUNCTIONS "functions"
#define UNIT_REGIONS "regions"
#define UNIT_FEATURES "features"
#define UNIT_BLOCKS "blocks"
#define UNIT_PERCENT "% covered"

/* How much a key's role is worth. */
typedef enum Force {
	FORCE_NONE,
	FORCE_PLACE,     /* sheets usually have that role in this place */
	FORCE_NAME,      /* its header suggests the role */
	FORCE_QUALIFIES, /* by its format, it joins the role's name where that alone is ambiguous */
	FORCE_DEFINES,   /* by its format, it has the role */
} Force;

/* What tells a series from the others of its file: a column's value, a header, a sheet's name or a JSON key. */
typedef struct Key {
	const char *name, *value;
	Role role;
	Force force;
	bool is_seed; /* if it turns out to tell trials apart, or nothing */
} Key;

typedef struct Keys {
	const Key *at;
	size_t count;
} Keys;

/* The columns that a row can have beside its time. */
typedef enum Quantity { QUANTITY_COVERAGE, QUANTITY_CORPUS, QUANTITY_CRASHES, QUANTITY_BUGS, QUANTITY_COUNT } Quantity;

/* How a table's rows lie in time, where no producer and no column says when they come and when the trial ended. */
typedef enum Spacing { SPACING_STATED, SPACING_EVEN, SPACING_UNEVEN } Spacing;

/* A file's rows, with the clock repaired. */
typedef struct Timeline {
	Series series[QUANTITY_COUNT];
	const Stairs *coverage_by_executions; /* NULL unless rows can share a time */
	Pace pace;
	size_t rows;
	double end_s;
	double origin_unix_s; /* the date of time 0, where rows carry dates */
	uint64_t fingerprint;
	bool resumed;
	bool joined;     /* the clock or the counter started again, so recorded totals cover the last launch alone */
	bool open_ended; /* the last row is the last find, not the end */
	Spacing spacing;
	/* A last row that leaps is held back, since only the trial's totals can tell whether it is real. */
	const struct Timeline *with_last_row;
	size_t last_row_line;
} Timeline;

/* Values at the end of a run. */
typedef struct Totals {
	double value[QUANTITY_COUNT];
	double duration_s, executions;
	double execs_per_s;      /* given where the executions are not */
	double execs_as_written; /* fuzzer_stats' execs_per_sec, whatever that version means by it */
	double start_unix_s, update_unix_s, last_find_unix_s, last_crash_unix_s;
	double map_size;
	double process_id;
	double stability_pct, hangs;
	Cost cost;
	bool says_no_edges; /* a count of 0, which some versions leave at exit */
} Totals;

Totals totals_unknown(void);

/* How a fuzzer was started. */
typedef struct Setup {
	VEC(Fact) facts; /* what must be the same in all trials of a config: options, version, build */
	const char *banner;
	const char *instance;    /* the name after -M or -S */
	const char *random_seed; /* where the command line fixes it */
	bool is_main;
	bool resumed;
	bool knows_command, knows_environment;
	bool has_no_clock;  /* its times are estimates */
	bool shares_corpus; /* one of several libFuzzer jobs */
	bool uninstrumented;
	bool dates_crash_early; /* by its last line of progress, which may lie half the run back */
	bool logs_no_end;       /* it writes no row for a crash, so a miss is known only up to its last row */
} Setup;

#define FACT_VERSION "version"
#define FACT_BINARY "binary"
#define FACT_MAP_SIZE "total_edges"
#define FACT_SEEDS "-i"
#define FACT_BUDGET "-E"
#define FACT_INSTANCES "instances"

/* NULL when the setup has no such fact. */
const char *setup_fact(const Setup *setup, const char *name);
/* Whether the setup would have this fact if it held: without a command line, no option is known to be absent. */
bool setup_can_tell(const Setup *setup, const char *name);

#define FIRST_CRASH "first-crash"

/* Times are INFINITY for never, and unknown when the source does not say. */
typedef struct BugEvent {
	const char *name;
	double reached_s, triggered_s;
	const Crash *crash; /* the one with the smallest input; NULL unless the bug is named by its stack */
} BugEvent;

/* When the bugs of a log were named by their stacks. */
typedef enum Naming {
	NAMED_NOW,     /* so the settings hold */
	NAMED_STORED,  /* by `fuzzstat crashes`, which kept one stack for each */
	NAMED_EARLIER, /* the same, by the rules of an earlier release */
} Naming;

typedef struct BugLog {
	VEC(BugEvent) events;  /* a bug that is absent was not found */
	bool labelled;         /* real bugs, as opposed to saved crashes */
	bool only_finders;     /* its source has no trial that found nothing, whether or not there was one */
	size_t seeds, untimed; /* saved crashes that are seeds, and finds whose names have no time */
	int depth;             /* the frames by which its bugs are named; 0 where their source names them */
	Naming naming;
	size_t hangs, exhausted; /* saved inputs that timed out, and ran out of memory, which are no crashes */
	size_t unnamed;          /* crashes that gave no stack, or did not recur in a replay */
	double end_s;            /* of the trial, for want of its own files; 0 where the log does not say */
	uint32_t *index;         /* of a long log, by name: an open hash table of places in `events`, from 1 */
} BugLog;

/* Keeps the earliest times of each bug. The name and the crash are copied. */
void bug_log_add(Arena *arena, BugLog *log, BugEvent event);
const BugEvent *bug_log_find(const BugLog *log, const char *name);

/* Which of a trial's measurements is used when none is asked for. */
typedef enum Preference {
	PREFER_NONE,
	PREFER_FIRST,    /* before the others, though after the fuzzer's own count */
	PREFER_REPORTED, /* its producer reports this one */
} Preference;

typedef struct Record {
	Keys keys;
	const char *measurement; /* NULL for the fuzzer's own count */
	const char *problem;     /* why it holds nothing of use */
	const Timeline *timeline;
	const Totals *totals;
	const Bitmap *bitmap;
	const Setup *setup;
	const BugLog *bugs;
	const BugLog *reported; /* the crashes whose stacks the fuzzer's own output shows */
	const TrialReach *reach;
	const Provenance *provenance;
	const struct Manifest *manifest; /* in the one record of a manifest */
	Unit unit;                       /* NULL where the file does not name its number */
	Preference preference;
	bool is_report; /* of a tool such as lcov */
	bool neutral;   /* measured apart from the fuzzer, so its build does not matter */
} Record;

/* Its last coverage, or unknown. */
double record_final(const Record *record);
/* Whether equal content would be more than chance. */
bool record_is_distinctive(const Record *record);
/* Equal for records of equal content, whatever their keys. */
uint64_t record_fingerprint(const Record *record);
/* Whether both describe the same aspect of a trial, so that one trial cannot have both. */
bool records_overlap(const Record *a, const Record *b);
