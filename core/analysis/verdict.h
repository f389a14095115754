/* What a test amounts to, and what may be wrong with that. */
#pragma once

#include "core/analysis/metrics.h"

typedef enum Verdict {
	VERDICT_BETTER,
	VERDICT_WORSE,
	VERDICT_HIGHER,
	VERDICT_LOWER,
	VERDICT_NEGLIGIBLE,
	VERDICT_PROMISING,
	VERDICT_LEANS_WORSE,
	VERDICT_LEANS_HIGHER,
	VERDICT_LEANS_LOWER,
	VERDICT_NO_EVIDENCE,
	VERDICT_TOO_FEW,
	VERDICT_NOT_COMPARABLE,
	VERDICT_NONE, /* there is nothing to compare with */
} Verdict;

const char *verdict_name(Verdict verdict);
/* VERDICT_NONE when there is none of that name. */
Verdict verdict_named(const char *name);
Verdict verdict_of(double a12, double p, double p_adjusted, double alpha, Direction direction);

static inline bool verdict_significant(Verdict verdict)
{
	return verdict <= VERDICT_NEGLIGIBLE;
}

/* Better, worse, higher or lower. */
static inline bool verdict_has_side(Verdict verdict)
{
	return verdict < VERDICT_NEGLIGIBLE;
}

static inline bool verdict_leans(Verdict verdict)
{
	return verdict > VERDICT_NEGLIGIBLE && verdict < VERDICT_NO_EVIDENCE;
}

/* A leaning is no finding, so it does not count. */
static inline bool verdicts_differ(Verdict a, Verdict b)
{
	return (verdict_leans(a) ? VERDICT_NO_EVIDENCE : a) != (verdict_leans(b) ? VERDICT_NO_EVIDENCE : b);
}

typedef enum Caveat {
	CAVEAT_WIDE_IQR,
	CAVEAT_LATE_DIVERGENCE,
	CAVEAT_SLOWER,
	CAVEAT_FASTER,
	CAVEAT_TINY_CHANGE,
	CAVEAT_ONLY_BY_SPEED,
	CAVEAT_CANNOT_REJECT,
	CAVEAT_FRAGILE,
	CAVEAT_TRIALS_LEFT_OUT,
	CAVEAT_RESTS_ON_LEFT_OUT,
	CAVEAT_HORIZON_CUT,
	CAVEAT_OTHER_BUILD,
	CAVEAT_BASELINE_GUESSED,
	CAVEAT_CENSORED,
	CAVEAT_INTERIM,
	CAVEAT_UNKNOWN_START,
	CAVEAT_LAYOUT_GUESSED,
	CAVEAT_ONE_TARGET,
	CAVEAT_MIXED,
	CAVEAT_TARGETS_LEFT_OUT,
	CAVEAT_UNEQUAL_SPREAD,
	CAVEAT_CROSSING,
	CAVEAT_OVERTAKEN,
	CAVEAT_GROUPED_APART,
	CAVEAT_OTHER_MACHINE,
	CAVEAT_MIXED_VERSIONS,
	CAVEAT_INPUTS_LOST,
	CAVEAT_INPUTS_UNDATED,
	CAVEAT_NOT_INDEPENDENT,
	CAVEAT_OTHER_SEEDS,
	CAVEAT_NOT_THE_AIM,
	CAVEAT_POOLED_VERSIONS,
	CAVEAT_COUNT,
} Caveat;

_Static_assert(CAVEAT_COUNT <= 32, "a set of caveats is an unsigned");

typedef struct CaveatSpec {
	const char *name, *meaning;
} CaveatSpec;

extern const CaveatSpec caveat_specs[CAVEAT_COUNT];

#define BIT(index) (1U << (index))
