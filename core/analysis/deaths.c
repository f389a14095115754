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

/* Of the first `ours`, once all are scored. */
static Lead lead_of(Contestants all, size_t ours)
{
	double sum = 0, squares = 0, total = (double)all.count, pairs = (double)ours * (double)(all.count - ours);
	for (size_t i = 0; i < all.count; i++) {
		sum += i < ours ? all.at[i].score : 0;
		squares += all.at[i].score * all.at[i].score;
	}
	return (Lead){sum / (2 * pairs), squares / (4 * pairs * total * (total - 1))};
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
	Lead lead = lead_of(all, ours);
	free(all.at);
	return lead;
}

static int by_launch(const void *a, const void *b)
{
	return text_order(((const Contestant *)a)->member->trial->label[ROLE_TRIAL],
	                  ((const Contestant *)b)->member->trial->label[ROLE_TRIAL]);
}

static double end_of(const Contestant *one)
{
	return known(one->value) ? INFINITY : one->member->end_s;
}

/* ln a + ln b - ln c - ln d, at the last time that all four reached. */
static double couples_gap(const Contestant *const four[4], MetricPoint reading)
{
	double end_s = INFINITY, gap = 0;
	EACH (one, four, 4)
		end_s = fmin(end_s, end_of(*one));
	reading.horizon_s = fmin(reading.horizon_s, end_s);
	for (size_t i = 0; i < 4; i++)
		gap += (i < 2 ? 1 : -1) * log(isinf(end_s) ? four[i]->value : member_reading(four[i]->member, &reading));
	return gap;
}

Lead lead_of_couples(const Sample *const cells[4], MetricPoint reading, double slack)
{
	Contestants launched[4] = {0}, couples = {0};
	size_t count = SIZE_MAX;
	for (size_t i = 0; i < 4; i++) {
		add_side(&launched[i], cells[i]);
		VEC_SORT(launched[i], by_launch);
		count = MIN(count, launched[i].count);
	}
	for (size_t i = 0; i < 2 * count; i++) {
		VEC_PUSH(NULL, couples, (Contestant){0});
		for (size_t j = 0; j < i; j++) {
			const Contestants *ours = &launched[i < count ? 0 : 2], *theirs = &launched[j < count ? 0 : 2];
			const Contestant *const four[] = {&ours[0].at[i % count], &ours[1].at[i % count], &theirs[0].at[j % count],
			                                  &theirs[1].at[j % count]};
			double gap = couples_gap(four, reading), win = (gap > slack) - (gap < -slack);
			couples.at[i].score += win;
			couples.at[j].score -= win;
		}
	}
	Lead lead = lead_of(couples, count);
	free(couples.at);
	EACH (side, launched, 4)
		free(side->at);
	return lead;
}
