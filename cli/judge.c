#include "cli/judge.h"

#include "core/tables/tables.h"

static ExitStatus judge_claims(ClaimList claims, const Options *options)
{
	enum { MOST_NAMED = 8 };
	Arena arena = {0};
	NameList named = {0};
	size_t tested = 0, hopeless = 0;
	VEC_EACH (claim, claims) {
		tested += claim_tested(claim);
		hopeless += claim_tested(claim) && claim->outcome.cannot_reject;
		if (!(options->failing & BIT(claim->verdict)))
			continue;
		VEC_PUSH(&arena, named,
		         arena_printf(&arena, "%s on %s is %s, by %s", claim->config,
		                      claim->target ? claim->target : "all targets", verdict_name(claim->verdict),
		                      claim->bug ? claim->bug : metric_names[claim->outcome.metric]));
	}
	if (named.count)
		say("--fail-on: %s%s", names_join(&arena, (NameList){named.at, MIN(named.count, MOST_NAMED)}, "; "),
		    named.count > MOST_NAMED ? arena_printf(&arena, "; and %zu more", named.count - MOST_NAMED) : "");
	arena_free(&arena);
	if (named.count)
		return STATUS_VERDICT;
	/* That nobody found a bug is a result: such rows have a baseline and no verdict. */
	bool found_nothing = false;
	VEC_EACH (claim, claims)
		found_nothing |= claim->bug && claim->baseline && claim->verdict == VERDICT_NONE;
	if (!tested && !found_nothing) {
		say("--fail-on: no comparison could be made, so there is no verdict to pass on");
		return STATUS_TROUBLE;
	}
	if (hopeless < tested)
		return STATUS_DONE;
	say("warning: --fail-on: no test could have been significant, so this shows nothing; `fuzzstat gate` would not "
	    "pass");
	return options->value[OPTION_STRICT] && tested ? STATUS_TROUBLE : STATUS_DONE;
}

ExitStatus judge_verdicts(Analysis *analysis, const Options *options, const Table *table)
{
	if (!options->failing)
		return STATUS_DONE;
	Arena arena = {0};
	if (!table || !table_named(table->name)->has_own_verdicts)
		table = table_build(&arena, table_named(analysis->metrics.count ? "summary" : "bugs"), analysis, NULL);
	ExitStatus status = judge_claims(table ? table->claims : (ClaimList){0}, options);
	arena_free(&arena);
	return status;
}

ExitStatus judge_history(Analysis *analysis, const Options *options)
{
	Arena arena = {0};
	const Table *table = options->failing ? table_build(&arena, table_named("trend"), analysis, NULL) : NULL;
	ExitStatus status = judge_verdicts(analysis, options, table);
	arena_free(&arena);
	return status;
}

ExitStatus judge_gate(ClaimList claims)
{
	Ruling ruling = claims_ruling(claims);
	return ruling == RULING_PASS ? STATUS_DONE : ruling == RULING_FAIL ? STATUS_VERDICT : STATUS_UNDECIDED;
}
