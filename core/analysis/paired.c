#include "core/analysis/paired.h"

#include "core/analysis/caveats.h"
#include "core/stats/sign_test.h"
#include "core/stats/signed_rank.h"

static bool has_seeds(const Sample *sample)
{
	EACH (observation, sample->observations, sample->values.count)
		if (observation->member->trial->seed)
			return true;
	return false;
}

static const char *key_of(const Observation *observation, bool by_seed)
{
	const Trial *trial = observation->member->trial;
	return by_seed ? trial->seed : trial->label[ROLE_TRIAL];
}

PairedRow paired_match(Arena *arena, const Comparison *comparison)
{
	const Sample *ours = &comparison->config.sample, *theirs = &comparison->baseline.sample;
	PairedRow row = {.comparison = comparison, .by_seed = has_seeds(ours) && has_seeds(theirs)};
	Map partners = {0};
	double *their_values = ARENA_COPY(arena, theirs->values.at, theirs->values.count);
	for (size_t i = 0; i < theirs->values.count && comparison->claim.verdict != VERDICT_NOT_COMPARABLE; i++) {
		const char *key = key_of(&theirs->observations[i], row.by_seed);
		if (key)
			map_put(&partners, key, &their_values[i]);
	}
	double *differences = ARENA_NEW(arena, double, ours->values.count);
	size_t count = 0;
	EACH (observation, ours->observations, ours->values.count) {
		const char *key = key_of(observation, row.by_seed);
		const double *partner = key ? map_get(&partners, key) : NULL;
		/* Rounded, so that 0.3 - 0.1 ties with 0.5 - 0.3. */
		if (partner)
			differences[count++] = round((observation->value - *partner) * 1e9) / 1e9;
	}
	map_free(&partners);
	row.differences = sort_values(differences, count);
	row.unmatched = ours->values.count + theirs->values.count - 2 * count;
	row.median = sorted_quantile(row.differences, 0.5);
	return row;
}

static void run_tests(PairedRow *row, double alpha)
{
	bool lower_wins = metrics[row->comparison->reading.metric].direction == LOWER_IS_BETTER;
	EACH (difference, row->differences.at, row->differences.count)
		++*(*difference == 0 ? &row->ties : (*difference < 0) == lower_wins ? &row->wins : &row->losses);
	bool enough = row->differences.count >= 2;
	const unsigned shared = BIT(CAVEAT_TRIALS_LEFT_OUT) | BIT(CAVEAT_BASELINE_GUESSED) | BIT(CAVEAT_LAYOUT_GUESSED) |
	                        BIT(CAVEAT_INTERIM) | BIT(CAVEAT_OTHER_BUILD) | BIT(CAVEAT_HORIZON_CUT);
	const Claim *unpaired = &row->comparison->claim;
	row->claim = claim_new(unpaired->config, unpaired->baseline, unpaired->target, unpaired->outcome.metric,
	                       unpaired->outcome.pair);
	row->claim.caveats = unpaired->caveats & shared;
	row->claim.verdict = unpaired->verdict == VERDICT_NOT_COMPARABLE ? VERDICT_NOT_COMPARABLE : VERDICT_TOO_FEW;
	row->claim.a12 = ((double)row->wins + (double)row->ties / 2) / (double)row->differences.count;
	row->claim.outcome.p = enough ? sign_test(row->wins, row->losses) : NAN;
	row->claim.outcome.least_p = sign_test(row->differences.count, 0);
	row->p_wilcoxon = enough ? signed_rank_p(row->differences) : NAN;
	row->interval = hodges_lehmann_interval(row->differences, alpha);
}

PairedList paired_analyse(Arena *arena, const Analysis *analysis, ComparisonList comparisons)
{
	double alpha = analysis->settings->alpha;
	PairedList rows = {0};
	VEC_EACH (comparison, comparisons)
		if (comparison->config.config) {
			VEC_PUSH(arena, rows, paired_match(arena, comparison));
			run_tests(&VEC_LAST(rows), alpha);
		}
	CLAIMS_DECIDE(analysis->settings, rows);
	VEC_EACH (row, rows)
		row->claim.caveats |=
		    (row->claim.outcome.cannot_reject ? BIT(CAVEAT_CANNOT_REJECT) : 0) | look_caveats(analysis);
	return rows;
}

bool analysis_has_seeds(Analysis *analysis)
{
	ComparisonList summary = analysis_summary(analysis);
	Arena arena = {0};
	bool found = false;
	VEC_EACH (comparison, summary)
		found = found || (has_seeds(&comparison->config.sample) && has_seeds(&comparison->baseline.sample) &&
		                  paired_match(&arena, comparison).differences.count >= 2);
	arena_free(&arena);
	return found;
}
