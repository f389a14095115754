#include "core/analysis/phases.h"

#include "core/analysis/sample.h"

/* The times at which the corpus grew, from 0; the first row counts. The caller frees the list. */
static NumberList growth_times(Series corpus, double until_s)
{
	NumberList times = {0};
	VEC_PUSH(NULL, times, 0);
	for (size_t i = 0; i < corpus.count && series_point(corpus, i).x <= until_s; i++)
		if (!i || series_point(corpus, i).y > series_point(corpus, i - 1).y)
			VEC_PUSH(NULL, times, series_point(corpus, i).x);
	return times;
}

typedef struct Spent {
	double seconds[PHASE_COUNT], executions[PHASE_COUNT];
} Spent;

static Spent time_spent(const Settings *settings, const Member *member, double until_s)
{
	Spent spent = {0};
	const Pace *pace = &member->trial->pace;
	NumberList times = growth_times(member->trial->corpus.series, until_s);
	VEC_PUSH(NULL, times, until_s);
	/* Executions are looked up only where the phase changes, which is far rarer than a find. */
	Phase current = PHASE_HOT;
	double executions = 0;
	for (size_t i = 0; i + 1 < times.count; i++) {
		double from = times.at[i], next = times.at[i + 1];
		for (Phase phase = PHASE_HOT; phase < PHASE_COUNT && from < next; phase++) {
			double to = phase == PHASE_COLD ? next : fmin(next, times.at[i] + settings->phase_limits_s[phase]);
			if (phase != current && pace->rows) {
				double so_far = pace_value_at(pace, from);
				spent.executions[current] += so_far - executions;
				executions = so_far;
			}
			current = phase;
			spent.seconds[phase] += to - from;
			from = to;
		}
	}
	if (pace->rows)
		spent.executions[current] += pace_value_at(pace, until_s) - executions;
	free(times.at);
	return spent;
}

static double share_of(const Member *member, const void *shares)
{
	return ((const double *)shares)[member - member->cell->members];
}

Phases cell_phases(const Settings *settings, const Cell *cell)
{
	Spent paced = {0};
	double *shares = NEW(double, cell->count *PHASE_COUNT);
	for (size_t i = 0; i < cell->count; i++) {
		const Member *member = &cell->members[i];
		double until_s = fmin(cell->scope->horizon_s, member->end_s);
		bool usable = member_included(member) && member->trial->corpus.series.count && until_s > 0;
		Spent spent = usable ? time_spent(settings, member, until_s) : (Spent){0};
		for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
			shares[phase * cell->count + i] = usable ? 100 * spent.seconds[phase] / until_s : NAN;
			paced.seconds[phase] += member->trial->pace.rows ? spent.seconds[phase] : 0;
			paced.executions[phase] += spent.executions[phase];
		}
	}
	Phases phases;
	for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
		Description about = cell_describe(cell, (Selection){0}, share_of, shares + phase * cell->count);
		phases.trials = about.count;
		phases.share_pct[phase] = about.mean;
		phases.rate[phase] = paced.seconds[phase] > 0 ? paced.executions[phase] / paced.seconds[phase] : NAN;
	}
	free(shares);
	return phases;
}

bool cell_phase_strip(const Settings *settings, const Cell *cell, Phase *strip, size_t count)
{
	size_t *votes = NEW(size_t, count * PHASE_COUNT), voters = 0;
	EACH (member, cell->members, cell->count) {
		if (!member_included(member) || !member->trial->corpus.series.count)
			continue;
		NumberList times = growth_times(member->trial->corpus.series, cell->scope->horizon_s);
		for (size_t i = 0, last = 0; i < count; i++) {
			double time_s = cell->scope->horizon_s * ((double)i + 0.5) / (double)count;
			while (last + 1 < times.count && times.at[last + 1] <= time_s)
				last++;
			double idle_s = time_s - times.at[last];
			votes[i * PHASE_COUNT + (idle_s >= settings->phase_limits_s[0]) +
			      (idle_s >= settings->phase_limits_s[1])]++;
		}
		free(times.at);
		voters++;
	}
	for (size_t i = 0; i < count; i++) {
		strip[i] = PHASE_HOT;
		for (Phase phase = PHASE_WARM; phase < PHASE_COUNT; phase++)
			if (votes[i * PHASE_COUNT + phase] > votes[i * PHASE_COUNT + strip[i]])
				strip[i] = phase;
	}
	free(votes);
	return voters > 0;
}
