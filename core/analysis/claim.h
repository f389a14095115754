/* One finding. Tables, sentences, macros and exit statuses are made from claims, and none reads another's words. */
#pragma once

#include "core/analysis/family.h"

/* What the gate makes of a claim. */
typedef enum Ruling { RULING_NONE, RULING_PASS, RULING_UNDECIDED, RULING_FAIL } Ruling;

typedef struct Claim {
	/* The question; its metric is in the outcome. */
	const char *config, *baseline;
	const char *target; /* NULL for all together */
	const char *bug;    /* NULL unless it is about the time to one */
	/* The estimate. */
	double a12; /* above 0.5 the config is better */
	Interval a12_range;
	double change_pct;
	double speedup; /* in finding a bug */
	/* The test, within its family. */
	double p;        /* of its look alone */
	Outcome outcome; /* its p allows for the looks of a budget */
	/* What must agree before a verdict takes a side; unknown where there is nothing to ask. */
	double guard_p;            /* of a test that assumes less, allowing for the looks too */
	double guarded_p_adjusted; /* the greater of the two p, corrected */
	Caveat guard_caveat;       /* for when that is not significant */
	double with_short_z;       /* see deaths.h */
	/* The answer. */
	Verdict verdict, put_back_verdict;
	bool denied_by_deaths; /* it would take a side but for with_short_z */
	Ruling ruling;
	unsigned caveats;
	const Member *fragile_on;
} Claim;

typedef VEC(Claim) ClaimList;

/* With no estimate, no test and no verdict yet. */
Claim claim_new(const char *config, const char *baseline, const char *target, MetricId metric, size_t pair);
/* Gives it its test, at a look that may spend that share of α. */
void claim_state_test(Claim *claim, double p, double least_p, double guard_p, double share);
/* Corrects the claims in `count` rows of `stride` bytes among themselves. */
void claims_correct(const Settings *settings, Claim *first, size_t count, size_t stride);
/* That, and gives each tested one its verdict. */
void claims_decide(const Settings *settings, Claim *first, size_t count, size_t stride);
#define CLAIMS_DECIDE(settings, rows) \
	claims_decide(settings, (rows).count ? &(rows).at->claim : NULL, (rows).count, sizeof *(rows).at)
/* The target, with the bug's name unless that is the first crash. */
const char *claim_subject(Arena *arena, const Claim *claim);
const char *ruling_name(Ruling ruling);
/* The worst of them; undecided where there is none. */
Ruling claims_ruling(ClaimList claims);

static inline bool claim_tested(const Claim *claim)
{
	return known(claim->outcome.p);
}
