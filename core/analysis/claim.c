#include "core/analysis/claim.h"
#include <gsl/gsl_cdf.h>

Claim claim_new(const char *config, const char *baseline, const char *target, MetricId metric, size_t pair)
{
	return (Claim){config,
	               baseline,
	               target,
	               .a12 = NAN,
	               .a12_range = {NAN, NAN},
	               .change_pct = NAN,
	               .speedup = NAN,
	               .p = NAN,
	               .outcome = {metric, pair, NAN, NAN},
	               .guard_p = NAN,
	               .guard_caveat = CAVEAT_UNEQUAL_SPREAD,
	               .with_short_z = NAN,
	               .verdict = VERDICT_NONE,
	               .put_back_verdict = VERDICT_NONE};
}

static double spent(double p, double share)
{
	return p > share ? 1 : p / share;
}

void claim_state_test(Claim *claim, double p, double least_p, double guard_p, double share)
{
	claim->p = p;
	claim->outcome.p = spent(p, share);
	claim->outcome.least_p = spent(least_p, share);
	claim->guard_p = spent(guard_p, share);
}

static bool estimate_disagrees(const Claim *claim)
{
	double lead = metrics[claim->outcome.metric].direction == LOWER_IS_BETTER ? -claim->change_pct : claim->change_pct;
	return known_or(claim->speedup - 1, lead) * (claim->a12 - 0.5) < -1e-12;
}

/* The caveats for which it may not take a side. */
static unsigned objections(const Settings *settings, const Claim *claim)
{
	double z = claim->a12 > 0.5 ? claim->with_short_z : -claim->with_short_z;
	return (claim->guarded_p_adjusted >= settings->alpha ? BIT(claim->guard_caveat) : 0) |
	       (z <= gsl_cdf_ugaussian_Qinv(settings->alpha / 2) ? BIT(CAVEAT_RESTS_ON_LEFT_OUT) : 0);
}

static void decide(const Settings *settings, Claim *claim)
{
	Direction direction = metrics[claim->outcome.metric].direction;
	claim->verdict = verdict_of(claim->a12, claim->outcome.p, claim->outcome.p_adjusted, settings->alpha, direction);
	if (!verdict_has_side(claim->verdict) || settings->preset.has_no_guards)
		return;
	unsigned against = objections(settings, claim);
	if (estimate_disagrees(claim)) {
		claim->verdict = VERDICT_NO_EVIDENCE;
		claim->caveats |= BIT(CAVEAT_CROSSING);
	} else if (against) {
		claim->verdict = verdict_of(round(claim->a12), 0, 1, settings->alpha, direction);
		claim->caveats |= against;
		claim->denied_by_deaths = against & BIT(CAVEAT_RESTS_ON_LEFT_OUT);
	} else if (claim->a12_range.low < 0.5 && claim->a12_range.high > 0.5) {
		/* The interval is an approximation, and the test has ruled out its other side. */
		*(claim->a12 > 0.5 ? &claim->a12_range.low : &claim->a12_range.high) = 0.5;
	}
}

static Claim *claim_at(Claim *first, size_t place, size_t stride)
{
	return (Claim *)((char *)first + place * stride);
}

void claims_correct(const Settings *settings, Claim *first, size_t count, size_t stride)
{
	if (!first)
		return;
	family_correct(settings, &first->outcome, count, stride);
	Outcome *guarded = NEW(Outcome, count);
	for (size_t i = 0; i < count; i++) {
		const Claim *claim = claim_at(first, i, stride);
		guarded[i] = claim->outcome;
		guarded[i].p = claim->guard_p > claim->outcome.p ? claim->guard_p : claim->outcome.p;
	}
	family_correct(settings, guarded, count, sizeof *guarded);
	for (size_t i = 0; i < count; i++)
		claim_at(first, i, stride)->guarded_p_adjusted = guarded[i].p_adjusted;
	free(guarded);
}

void claims_decide(const Settings *settings, Claim *first, size_t count, size_t stride)
{
	claims_correct(settings, first, count, stride);
	for (size_t i = 0; i < count; i++) {
		Claim *claim = claim_at(first, i, stride);
		if (claim_tested(claim))
			decide(settings, claim);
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
