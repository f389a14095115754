#include "core/analysis/groups.h"

typedef struct RatedTrial {
	double rate;
	Member *member;
} RatedTrial;

static int by_rate(const void *a, const void *b)
{
	const RatedTrial *first = a, *second = b;
	if (first->rate != second->rate)
		return ORDER(first->rate, second->rate);
	int order = text_order(first->member->trial->label[ROLE_TRIAL], second->member->trial->label[ROLE_TRIAL]);
	return order ? order : ORDER(first->member, second->member);
}

static double rate_of_replicates(const Member *first)
{
	NumberList rates = {0};
	for (const Member *member = first; member; member = member->next_replicate)
		if (member_included(member))
			VEC_PUSH(NULL, rates, member->value[METRIC_EXECS]);
	double rate = median_of(rates.at, rates.count);
	free(rates.at);
	return rate;
}

static void split(Member *members, size_t count, int groups)
{
	RatedTrial *runners = NEW(RatedTrial, count);
	size_t ranked = 0;
	EACH (member, members, count) {
		runners[ranked] = (RatedTrial){member->is_replicate ? NAN : rate_of_replicates(member), member};
		ranked += known(runners[ranked].rate);
	}
	sort_items(runners, ranked, sizeof *runners, by_rate);
	for (size_t rank = 0; rank < ranked; rank++)
		for (const Member *member = runners[rank].member; member; member = member->next_replicate)
			if (member_included(member))
				members[member - members].group = (int)((size_t)groups * rank / ranked) + 1;
	free(runners);
}

void groups_assign(const Settings *settings, Scope *scope)
{
	if (settings->group_by == GROUP_ABSOLUTE)
		split(scope->members, scope->count, settings->groups);
	else
		VEC_EACH (cell, scope->cells)
			split(cell->members, cell->count, settings->groups);
}

PointList cell_by_rate(Arena *arena, const Cell *cell, const MetricPoint *reading)
{
	RatedTrial *runners = ARENA_NEW(arena, RatedTrial, cell->count);
	size_t count = 0;
	EACH (member, cell->members, cell->count)
		if (member->group && !member->is_replicate)
			runners[count++] = (RatedTrial){rate_of_replicates(member), member};
	sort_items(runners, count, sizeof *runners, by_rate);
	PointList points = {0};
	EACH (runner, runners, count) {
		Point point = {runner->rate, member_reading(runner->member, reading)};
		if (known(point.y))
			VEC_PUSH(arena, points, point);
	}
	return points;
}
