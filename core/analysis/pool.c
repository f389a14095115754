#include "core/analysis/pool.h"

#include "core/analysis/caveats.h"
#include "core/analysis/scales.h"

Entrant *entrants_of(Arena *arena, const Analysis *analysis, MetricId metric)
{
	const Settings *settings = analysis->settings;
	Entrant *entrants = ARENA_NEW(arena, Entrant, analysis->scopes.count * analysis->configs.count),
	        *entrant = entrants;
	VEC_EACH (scope, analysis->scopes) {
		MetricPoint reading = scope_reading(analysis, scope, metric);
		VEC_EACH (config, analysis->configs) {
			const Cell *cell = scope_cell(scope, *config);
			Sample sample = metrics[metric].chases_baseline
			                    ? cell_sample(arena, cell, (Selection){0}, member_reading, &reading)
			                    : cell_sample(arena, cell, (Selection){0}, member_metric, &metric);
			if (settings->trial_budget && sample.values.count)
				sample = sample_at_look(arena, &sample, latest_look(settings, &sample, &sample));
			*entrant++ = (Entrant){cell, reading, sample};
		}
	}
	return entrants;
}

Entrant entrant_at_look(Arena *arena, const Entrant *entrant, size_t trials)
{
	Entrant look = *entrant;
	if (trials < entrant->sample.values.count)
		look.sample = sample_at_look(arena, &entrant->sample, trials);
	return look;
}

bool entrant_is_done(const Settings *settings, const Entrant *entrant)
{
	return !entrant->cell || entrant->cell->is_spared || has_all_trials(settings, entrant->cell);
}

bool entrants_compare(const Settings *settings, const Entrant *first, const Entrant *second)
{
	return first->sample.values.count >= 2 && second->sample.values.count >= 2 &&
	       !(metrics[first->reading.metric].of_coverage && scale_gap(settings, first->cell, second->cell).kind);
}

Pool pool_for(const Entrant *entrants, size_t count)
{
	Pool pool = {0};
	EACH (entrant, entrants, count)
		pool.counts_deaths |= cell_has_deaths(entrant->cell, entrant->reading.metric);
	return pool;
}

void pool_add(Pool *pool, const Entrant *first, const Entrant *second)
{
	bool is_turned = metrics[first->reading.metric].direction == LOWER_IS_BETTER;
	strata_add(&pool->strata, (is_turned ? second : first)->sample.values, (is_turned ? first : second)->sample.values);
	if (!pool->counts_deaths)
		return;
	Lead lead = lead_with_short_trials(&first->sample, &second->sample, first->reading);
	pool->lead = (Lead){pool->lead.value + lead.value, pool->lead.variance + lead.variance};
	pool->has_deaths |=
	    cell_has_deaths(first->cell, first->reading.metric) || cell_has_deaths(second->cell, first->reading.metric);
}

void pool_state(const Pool *pool, Claim *claim, double alpha, double share)
{
	Estimate a12 = strata_a12(pool->strata, alpha * share);
	claim->a12 = a12.value;
	claim->a12_range = a12.range;
	claim->verdict = VERDICT_TOO_FEW;
	claim_state_test(claim, a12.p, NAN, NAN, share);
	claim->with_short_z = pool->has_deaths ? lead_z(pool->lead) : NAN;
}

unsigned entrants_caveats(const Entrant *first, const Entrant *second)
{
	bool leaves_out = cell_leaves_out(first->cell) || cell_leaves_out(second->cell) || first->sample.unknown ||
	                  second->sample.unknown;
	return likeness_caveats(provenance_compare(first->cell, second->cell), first->reading.metric) |
	       (leaves_out ? BIT(CAVEAT_TRIALS_LEFT_OUT) : 0);
}

double entrant_merit(const Settings *settings, const Entrant *entrant)
{
	const Metric *metric = &metrics[entrant->reading.metric];
	Sorted values = entrant->sample.values;
	double center = description_center(entrant->sample.about, settings->center);
	if (!(center > 0) ||
	    (metric->is_wait && values.at[settings->center == CENTER_MEAN ? values.count - 1 : values.count / 2] >=
	                            entrant->reading.horizon_s))
		return NAN;
	return metric->direction == LOWER_IS_BETTER ? -log(center) : log(center);
}

double merit_change_pct(MetricId metric, double merit)
{
	return 100 * expm1(metrics[metric].direction == LOWER_IS_BETTER ? -merit : merit);
}
