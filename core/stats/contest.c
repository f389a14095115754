#include "core/stats/contest.h"

#include "core/base/number.h"
#include "core/stats/sequential.h"

#include <stdlib.h>

Contest contest_new(Arena *arena, size_t count)
{
	Contest contest = {count, ARENA_NEW(arena, Bout, count * count), ARENA_NEW(arena, long, count)};
	EACH (bout, contest.bouts, count * count)
		*bout = (Bout){NAN, NAN};
	EACH (winner, contest.beaten_by, count)
		*winner = UNBEATEN;
	return contest;
}

void contest_set(Contest *contest, size_t first, size_t second, Bout bout)
{
	contest->bouts[first * contest->count + second] = bout;
	contest->bouts[second * contest->count + first] = (Bout){1 - bout.a12, bout.p};
}

typedef struct Seeding {
	size_t place;
	double score;
} Seeding;

static int by_score(const void *a, const void *b)
{
	const Seeding *first = a, *second = b;
	return first->score != second->score ? ORDER(second->score, first->score) : ORDER(first->place, second->place);
}

/* Those that are in come first, the leader at their head. The caller frees it. */
static Seeding *seed(const Contest *contest)
{
	Seeding *order = NEW(Seeding, contest->count);
	for (size_t i = 0; i < contest->count; i++) {
		double sum = 0, bouts = 0;
		for (size_t j = 0; j < contest->count; j++)
			if (contest_is_in(contest, j) && known(contest_bout(contest, i, j).a12)) {
				sum += contest_bout(contest, i, j).a12;
				bouts++;
			}
		/* Equal means differ by the order of their terms. */
		double score = bouts > 0 ? round(1e12 * sum / bouts) : -1;
		/* One that has put out all its rivals has no bout left. */
		for (size_t j = 0; j < contest->count && bouts == 0; j++)
			score = contest->beaten_by[j] == (long)i ? INFINITY : score;
		order[i] = (Seeding){i, contest_is_in(contest, i) ? score : -2};
	}
	sort_items(order, contest->count, sizeof *order, by_score);
	return order;
}

size_t contest_leader(const Contest *contest)
{
	Seeding *order = seed(contest);
	size_t leader = order->place;
	free(order);
	return leader;
}

void contest_round(Contest *contest, double level)
{
	Seeding *order = seed(contest);
	EACH (one, order + 1, contest->count - 1)
		EACH (rival, order, contest->count) {
			Bout bout = contest_bout(contest, rival->place, one->place);
			if (contest_is_in(contest, one->place) && contest_is_in(contest, rival->place) && bout.a12 > 0.5 &&
			    bout.p < level)
				contest->beaten_by[one->place] = (long)rival->place;
		}
	free(order);
}

double contest_level(RankCache *cache, size_t count, double alpha, size_t looks)
{
	double level = 2 * alpha / (double)(count - 1);
	return looks ? pocock_level(cache, level, looks) : level;
}
