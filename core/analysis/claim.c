#include "core/analysis/claim.h"

Claim claim_new(const char *config, const char *baseline, const char *target, MetricId metric, size_t pair)
{
	return (Claim){config,
	               baseline,
	               target,
	               .a12 = NAN,
	               .a12_range = {NAN, NAN},
	               .change_pct = NAN,
	               .speedup = NAN,
	               .outcome = {metric, pair, NAN, NAN},
	               .verdict = VERDICT_NONE,
	               .put_back_verdict = VERDICT_NONE};
}

void claims_decide(const Settings *settings, Claim *first, size_t count, size_t stride)
{
	family_correct(settings, first ? &first->outcome : NULL, count, stride);
	for (size_t i = 0; first && i < count; i++) {
		Claim *claim = (Claim *)((char *)first + i * stride);
		if (claim_tested(claim))
			claim->verdict = verdict_of(claim->a12, claim->outcome.p, claim->outcome.p_adjusted, settings->alpha,
			                            metrics[claim->outcome.metric].direction);
		claim->put_back_verdict = claim->verdict;
	}
}

const char *claim_subject(Arena *arena, const Claim *claim)
{
	if (claim->bug && !text_equal(claim->bug, FIRST_CRASH))
		return arena_printf(arena, "%s %s", claim->target, claim->bug);
	return claim->target ? claim->target : "all targets";
}

const char *ruling_name(Ruling ruling)
{
	static const char *const names[] = {"", "pass", "undecided", "fail"};
	return names[ruling];
}

Ruling claims_ruling(ClaimList claims)
{
	Ruling worst = claims.count ? RULING_PASS : RULING_UNDECIDED;
	VEC_EACH (claim, claims)
		worst = MAX(worst, claim->ruling ? claim->ruling : RULING_UNDECIDED);
	return worst;
}
