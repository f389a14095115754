#include "core/analysis/verdict.h"

const char *verdict_name(Verdict verdict)
{
	static const char *const names[] = {
	    "better",       "worse",       "higher",      "lower",   "negligible",     "promising", "leans-worse",
	    "leans-higher", "leans-lower", "no-evidence", "too-few", "not-comparable", ""};
	return names[verdict];
}

Verdict verdict_named(const char *name)
{
	Verdict verdict = 0;
	while (verdict < VERDICT_NONE && !text_equal(verdict_name(verdict), name))
		verdict++;
	return verdict;
}

Verdict verdict_of(double a12, double p, double p_adjusted, double alpha, Direction direction)
{
	bool sided = direction != NO_BETTER_SIDE;
	if (p_adjusted < alpha) {
		if (a12 > 0.56)
			return sided ? VERDICT_BETTER : VERDICT_HIGHER;
		if (a12 < 0.44)
			return sided ? VERDICT_WORSE : VERDICT_LOWER;
		return VERDICT_NEGLIGIBLE;
	}
	if (p < 0.2 && a12 > 0.6)
		return sided ? VERDICT_PROMISING : VERDICT_LEANS_HIGHER;
	if (p < 0.2 && a12 < 0.4)
		return sided ? VERDICT_LEANS_WORSE : VERDICT_LEANS_LOWER;
	return VERDICT_NO_EVIDENCE;
}

const CaveatSpec caveat_specs[CAVEAT_COUNT] = {
    [CAVEAT_WIDE_IQR] = {"wide-iqr", "better, but with more than twice the baseline's IQR"},
    [CAVEAT_LATE_DIVERGENCE] = {"late-divergence",
                                "the IQR bands are apart at the horizon, but overlap for 75% of the time or more"},
    [CAVEAT_SLOWER] = {"slower", "runs at under 80% of the baseline's execs/s"},
    [CAVEAT_FASTER] = {"faster", "runs at over 125% of the baseline's execs/s"},
    [CAVEAT_TINY_CHANGE] = {"tiny-change", "significant, but the medians differ by under 0.5%"},
    [CAVEAT_ONLY_BY_SPEED] = {"only-by-speed", "the winner is over 10% faster, and does not win at equal executions"},
    [CAVEAT_CANNOT_REJECT] = {"cannot-reject", "with so few trials, not even complete separation would be significant"},
    [CAVEAT_FRAGILE] = {"fragile", "leaving out one side's best or worst trial changes whether it is significant"},
    [CAVEAT_TRIALS_LEFT_OUT] = {"trials-left-out", "some trials are short, excluded, unreadable or without a value"},
    [CAVEAT_RESTS_ON_LEFT_OUT] = {"rests-on-left-out", "the result depends on which trials were left out"},
    [CAVEAT_HORIZON_CUT] = {"horizon-cut", "the horizon is under 95% of a side's median end"},
    [CAVEAT_OTHER_BUILD] = {"other-build", "the two sides count coverage with different fuzzers or binaries"},
    [CAVEAT_BASELINE_GUESSED] = {"baseline-guessed", "the baseline is a guess; --baseline names it"},
    [CAVEAT_CENSORED] = {"censored",
                         "trials that never got there count as the horizon, so a time shown is a lower bound"},
    [CAVEAT_INTERIM] = {"interim", "trials are still running"},
    [CAVEAT_UNKNOWN_START] =
        {"unknown-start", "the curves are unknown before their first rows, and that stretch could change the verdict"},
    [CAVEAT_LAYOUT_GUESSED] =
        {"layout-guessed",
         "which names are configs and targets is a guess; `fuzzstat table readings` shows the others"},
    [CAVEAT_ONE_TARGET] = {"one-target",
                           "one target stands out, and without it the result is not significant or much smaller"},
    [CAVEAT_MIXED] = {"mixed", "some target is significant the other way"},
    [CAVEAT_TARGETS_LEFT_OUT] = {"targets-left-out", "some targets have no test, and do not count"},
    [CAVEAT_UNEQUAL_SPREAD] = {"unequal-spread", "not significant once the sides may differ in spread"},
    [CAVEAT_CROSSING] = {"crossing",
                         "the ranks and the size of the change point opposite ways, so neither side is simply ahead"},
    [CAVEAT_OVERTAKEN] = {"overtaken", "the row is of an earlier look, and the latest does not bear it out"},
    [CAVEAT_GROUPED_APART] = {"grouped-apart",
                              "not significant once it is allowed for that each side was split by its own speeds"},
    [CAVEAT_OTHER_MACHINE] = {"other-machine", "the two sides ran on unlike machines"},
    [CAVEAT_OTHER_SEEDS] = {"other-seeds", "the two sides started from different seeds"},
    [CAVEAT_MIXED_VERSIONS] = {"mixed-versions",
                               "the trials of one side ran several versions of the fuzzer or the target"},
    [CAVEAT_INPUTS_LOST] = {"inputs-lost", "inputs crashed or hung in the replay, so some coverage is too low"},
    [CAVEAT_NOT_INDEPENDENT] = {"not-independent",
                                "trials of one side shared a random seed or a corpus, so p may be too small"},
    [CAVEAT_NOT_THE_AIM] = {"not-the-aim",
                            "the trials were spent on the answer over all targets, and one target may need more"},
    [CAVEAT_POOLED_VERSIONS] = {"pooled-versions", "a side pools versions of a history, so p is too small"},
    [CAVEAT_INPUTS_UNDATED] = {"inputs-undated", "inputs have no time but their files' dates, which a copy changes"},
};
