#include "core/analysis/paired.h"

#include "core/analysis/caveats.h"
#include "core/analysis/deaths.h"
#include "core/analysis/looks.h"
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

static const char *partner_key(const Member *member, bool by_seed)
{
	return key_of(&(Observation){0, member}, by_seed);
}

/* Pairs that a death broke up count at the last time that both reached. It is the sign test's z, or unknown. */
static double z_with_short_trials(const PairedRow *row)
{
	const Comparison *pair = row->comparison;
	const Cell *ours = pair->config.cell, *theirs = pair->baseline.cell;
	if (!cell_has_deaths(ours, pair->reading.metric) && !cell_has_deaths(theirs, pair->reading.metric))
		return NAN;
	Map partners = {0};
	EACH (member, theirs->members, theirs->count)
		if (member->standing <= STANDING_SHORT && !member->is_replicate && partner_key(member, row->by_seed))
			map_put(&partners, partner_key(member, row->by_seed), member);
	double wins = (double)row->wins, losses = (double)row->losses;
	EACH (member, ours->members, ours->count) {
		const char *key =
		    member->standing <= STANDING_SHORT && !member->is_replicate ? partner_key(member, row->by_seed) : NULL;
		const Member *partner = key ? map_get(&partners, key) : NULL;
		if (!partner || (member_included(member) && member_included(partner)))
			continue;
		MetricPoint reading = pair->reading;
		reading.horizon_s = fmin(reading.horizon_s, fmin(member->end_s, partner->end_s));
		double lead = member_reading(member, &reading) - member_reading(partner, &reading);
		wins += lead > 0;
		losses += lead < 0;
	}
	map_free(&partners);
	return lead_z((Lead){wins - losses, wins + losses});
}

static void run_tests(PairedRow *row, const Settings *settings)
{
	bool lower_wins = metrics[row->comparison->reading.metric].direction == LOWER_IS_BETTER;
	EACH (difference, row->differences.at, row->differences.count)
		++*(*difference == 0 ? &row->ties : (*difference < 0) == lower_wins ? &row->wins : &row->losses);
	const Comparison *pair = row->comparison;
	bool enough = row->differences.count >= 2 && (!settings->trial_budget || pair->sequence.latest);
	double share = look_share(schedule_of(settings), budget_is_spent(settings, pair->config.cell, pair->baseline.cell));
	const unsigned shared = BIT(CAVEAT_TRIALS_LEFT_OUT) | BIT(CAVEAT_BASELINE_GUESSED) | BIT(CAVEAT_LAYOUT_GUESSED) |
	                        BIT(CAVEAT_INTERIM) | BIT(CAVEAT_HORIZON_CUT);
	const Claim *unpaired = &row->comparison->claim;
	row->claim = claim_new(unpaired->config, unpaired->baseline, unpaired->target, unpaired->outcome.metric,
	                       unpaired->outcome.pair);
	row->claim.caveats = (unpaired->caveats & shared) | likeness_caveats(pair->likeness, pair->reading.metric);
	row->claim.verdict = unpaired->verdict == VERDICT_NOT_COMPARABLE ? VERDICT_NOT_COMPARABLE : VERDICT_TOO_FEW;
	row->claim.a12 = ((double)row->wins + (double)row->ties / 2) / (double)row->differences.count;
	claim_state_test(&row->claim, enough ? sign_test(row->wins, row->losses) : NAN,
	                 sign_test(row->differences.count, 0), NAN, share);
	row->claim.with_short_z = enough ? z_with_short_trials(row) : NAN;
	row->p_wilcoxon = enough ? signed_rank_p(row->differences) : NAN;
	row->interval = sign_interval(row->differences, settings->alpha * share);
}

PairedList paired_analyse(Arena *arena, const Analysis *analysis, ComparisonList comparisons)
{
	PairedList rows = {0};
	VEC_EACH (comparison, comparisons)
		if (comparison->config.config) {
			Comparison latest = comparison_at_look(arena, comparison, comparison->sequence.latest);
			VEC_PUSH(arena, rows, paired_match(arena, ARENA_COPY(arena, &latest, 1)));
			run_tests(&VEC_LAST(rows), analysis->settings);
		}
	CLAIMS_DECIDE(analysis->settings, rows);
	VEC_EACH (row, rows)
		row->claim.caveats |= row->claim.outcome.cannot_reject ? BIT(CAVEAT_CANNOT_REJECT) : 0;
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
