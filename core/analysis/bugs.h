/* Time to bug. A trial that misses a bug is censored, never dropped and never counted as 0. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/stats/survival.h"

/* How one config fared with one bug. */
typedef struct BugSide {
	const Cell *cell;
	size_t count, found; /* the first is 0 where the source lacks the trials that found nothing */
	double reached;      /* trials that reached the bug's code; unknown where the source does not say */
	double horizon_s;    /* the target's, or less where its trials ran for less */
	double watched_s;    /* how long its longest trial ran; INFINITY where none missed the bug */
	VEC(const Member *) short_misses;
	LifetimeList lifetimes; /* a miss lasts until the horizon, unless it ended short */
	Sorted times;           /* of those */
	Series survival;
	double mean_s, median_s, rmst_s;
} BugSide;

typedef struct BugRow {
	const Scope *scope;
	double horizon_s;  /* the target's */
	double compared_s; /* the time for which both sides ran */
	bool both_found;   /* in that time; else the speed-up is only a bound */
	bool by_gehan;
	BugSide side;
	double speedup, p_logrank, p_fisher;
	Claim claim; /* its baseline is NULL in a row that is not compared */
} BugRow;

typedef struct BugReport {
	VEC(BugRow) rows;  /* by target, bug and config */
	NameList unknown;  /* ids of trials that say nothing, or not enough, about bugs */
	bool labelled;     /* else they are first crashes */
	bool only_finders; /* on some target; see BugLog */
} BugReport;

/* Times to a bug are compared by their means, unless --center asks for medians. */
bool bugs_by_median(const Settings *settings);
bool analysis_has_bugs(const Analysis *analysis);
/* False without bugs, or without a horizon. */
bool bugs_analyse(Arena *arena, const Analysis *analysis, BugReport *report, Error *error);
/* The stack of that bug, with the smallest input that any trial has for it. NULL unless it is named by its stack. */
const Crash *analysis_bug_crash(const Analysis *analysis, const char *target, const char *bug);
