/* A campaign under some settings: who takes part, up to which horizon, and with what result. */
#pragma once

#include "core/model/campaign.h"
#include "core/model/settings.h"

/* A trial that ends before this share of its target's length is short. */
#define SHORT_SHARE 0.95

typedef enum Standing {
	STANDING_INCLUDED,
	STANDING_SHORT,
	STANDING_UNMEASURED,
	STANDING_EXCLUDED,
	STANDING_UNREADABLE
} Standing;

/* A trial as the analysis sees it. */
typedef struct Member {
	const Trial *trial;
	const Coverage *coverage; /* under the measurement in force; NULL without one */
	const BugLog *bugs;       /* likewise, but never NULL */
	const struct Cell *cell;
	const struct Member *next_replicate;
	bool is_replicate; /* an earlier member has its seed */
	Standing standing;
	const char *reason; /* why it is left out */
	bool is_short;      /* even where it is kept */
	double end_s;
	double budget;              /* the executions at which it was to stop; unknown for none */
	double value[METRIC_COUNT]; /* at the horizon, or its last value */
	int group;                  /* from 1; 0 for none */
	unsigned flags;             /* a bit for each Flag, once analysis_flag has run */
	const char *const *flag_reasons;
} Member;

/* The trials of one config on one target. */
typedef struct Cell {
	const char *config;
	const struct Scope *scope;
	Member *members;
	size_t count;
	Unit unit;
	double seed_coverage;            /* what its gain is counted from */
	double total_edges, last_corpus; /* medians, by which scales are compared */
	bool mixed_units, has_replicates;
	size_t settled_at; /* the trials after which the runner stopped it on its overall answer; else 0 */
	bool is_spared;    /* a stop has ended its trials before the budget */
	bool off_scale;    /* its coverage cannot stand on one axis with that of most others */
} Cell;

/* The trials of one target. */
typedef struct Scope {
	const char *target;
	Member *members;
	size_t count;
	VEC(Cell) cells; /* those that have trials, in the order of their configs' names */
	double length_s, horizon_s;
	double equal_executions; /* the fewest that an included trial had at the horizon, or at the budget */
	double budget;           /* the executions at which all are compared; unknown where they ran for a time */
	double goal;             /* from --goal */
	const char *measurement;
	Unit unit; /* that of the configs that are not off_scale */
	bool has_coverage;
	bool has_finds; /* some trial reached a bug or crashed */
} Scope;

typedef struct Pair {
	const char *config; /* NULL where there is no config but the baseline */
	const char *baseline;
} Pair;

typedef VEC(Pair) PairList;
typedef VEC(struct Comparison) ComparisonList;
typedef VEC(struct Overall) OverallList;

typedef struct Analysis {
	Arena arena;
	const Campaign *campaign;
	Settings *settings; /* its own copy */
	RankCache *cache;

	NameList configs;     /* the baseline first */
	const char *baseline; /* NULL under --compare */
	bool baseline_guessed;
	bool pools_versions; /* of a history, in one config */
	PairList pairs;
	bool budget_is_planned; /* so its settings have the budget of a plan, not one that was given */
	int experiments;        /* of a run to which trials were added; else 0 */
	Experiment experiment;  /* then, the one that is analysed */
	const char *measurement;
	bool has_metric[METRIC_COUNT];
	MetricList metrics; /* those that are compared */

	VEC(Member) members;
	VEC(Scope) scopes;
	NoticeList notices;

	const Scope *focus; /* if it is set, the table power, which is slow, has only this target */

	bool names_no_host; /* its tables go to others, who see machines by number and hardware */

	/* Filled in on demand. */
	ComparisonList summary;
	OverallList overall;
	bool summarised, combined, flagged;
} Analysis;

/* Borrows the campaign and the cache. NULL when the settings name something that the campaign lacks. */
Analysis *analysis_new(const Campaign *campaign, const Settings *settings, RankCache *cache, Error *error);
void analysis_free(Analysis *analysis);

/* These give NULL for what does not exist. */
const Scope *analysis_scope(const Analysis *analysis, const char *target);
const Cell *scope_cell(const Scope *scope, const char *config);

/* A config's place among all of the campaign's, which gives it the same colour everywhere. */
int analysis_config_index(const Analysis *analysis, const char *config);
/* The configs that some pair names: all of them, except under --compare. */
NameList analysis_paired_configs(Arena *arena, const Analysis *analysis);
/* The campaign's notices, then the analysis's own. */
NoticeList analysis_notices(Arena *arena, const Analysis *analysis);

static inline bool member_included(const Member *member)
{
	return member->standing == STANDING_INCLUDED;
}

static inline bool member_readable(const Member *member)
{
	return member->standing != STANDING_UNREADABLE;
}

/* Those of a measurement are of the one in force. */
static inline const char *member_detail(const Member *member, Detail detail)
{
	if (detail < TRIAL_DETAILS)
		return detail_of(member->trial->provenance, detail);
	return member->coverage ? detail_of(member->coverage->provenance, detail) : NULL;
}

static inline bool member_spent_budget(const Member *member)
{
	return member->trial->executions >= member->budget;
}
