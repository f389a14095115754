#include "core/analysis/deaths.h"

typedef struct Contestant {
	const Member *member;
	double value; /* at the horizon; unknown for one that died */
	double score; /* the trials that it beats, less those that beat it */
} Contestant;

typedef VEC(Contestant) Contestants;

static bool has_died(const Member *member)
{
	return member->standing == STANDING_SHORT && !member->trial->running;
}

bool cell_has_deaths(const Cell *cell, MetricId metric)
{
	if (!cell || !metrics[metric].accrues)
		return false;
	EACH (member, cell->members, cell->count)
		if (has_died(member))
			return true;
	return false;
}

static void add_side(Contestants *all, const Sample *sample)
{
	EACH (observation, sample->observations, sample->values.count)
		VEC_PUSH(NULL, *all, (Contestant){observation->member, observation->value});
	const Cell *cell = sample->observations->member->cell;
	EACH (member, cell->members, cell->count)
		if (has_died(member))
			VEC_PUSH(NULL, *all, (Contestant){member, NAN});
}

static void score_survivors(Contestants all)
{
	double *values = NEW(double, all.count);
	for (size_t i = 0; i < all.count; i++)
		values[i] = all.at[i].value;
	Sorted sorted = sort_values(values, all.count);
	VEC_EACH (one, all)
		if (known(one->value))
			one->score = 2 * mid_rank(sorted, one->value) - (double)sorted.count - 1;
	free(values);
}

/* Against all that outlived it. A value that is unknown at that time ties. */
static void score_death(Contestants all, Contestant *dead, MetricPoint reading)
{
	double end_s = dead->member->end_s;
	reading.horizon_s = fmin(reading.horizon_s, end_s);
	double own = member_reading(dead->member, &reading);
	VEC_EACH (other, all) {
		if (!known(other->value) && (other->member->end_s == end_s ? other <= dead : other->member->end_s < end_s))
			continue;
		double theirs = member_reading(other->member, &reading), win = (own > theirs) - (own < theirs);
		dead->score += win;
		other->score -= win;
	}
}

Lead lead_with_short_trials(const Sample *first, const Sample *second, MetricPoint reading)
{
	Contestants all = {0};
	add_side(&all, first);
	size_t ours = all.count;
	add_side(&all, second);
	score_survivors(all);
	VEC_EACH (one, all)
		if (!known(one->value))
			score_death(all, one, reading);
	double sum = 0, squares = 0, total = (double)all.count, pairs = (double)ours * (double)(all.count - ours);
	for (size_t i = 0; i < all.count; i++) {
		sum += i < ours ? all.at[i].score : 0;
		squares += all.at[i].score * all.at[i].score;
	}
	free(all.at);
	return (Lead){sum / (2 * pairs), squares / (4 * pairs * total * (total - 1))};
}
