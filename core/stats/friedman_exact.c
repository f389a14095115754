#include "core/stats/friedman_exact.h"

#include "core/base/map.h"
#include "core/base/number.h"
#include "core/stats/sign_test.h"

enum { MOST_TREATMENTS = 5, MOST_BLOCKS = 10, MOST_ORDERS = 120 };

/* Twice the ranks or their sums, so that ties stay whole. */
typedef struct RankSums {
	uint8_t of[MOST_TREATMENTS];
} RankSums;

/* The statistic does not tell the treatments apart, so the sums are kept in rising order. */
typedef struct State {
	RankSums sums;
	double chance;
} State;

typedef VEC(State *) StateList;

static void swap(RankSums *ranks, size_t i, size_t j)
{
	uint8_t held = ranks->of[i];
	ranks->of[i] = ranks->of[j];
	ranks->of[j] = held;
}

static RankSums in_order(RankSums ranks, size_t count)
{
	for (size_t i = 1; i < count; i++)
		for (size_t j = i; j > 0 && ranks.of[j - 1] > ranks.of[j]; j--)
			swap(&ranks, j - 1, j);
	return ranks;
}

/* Adds each distinct order of the ranks from place `from` on. */
static void list_orders(RankSums ranks, size_t from, size_t count, RankSums *orders, size_t *listed)
{
	if (from == count)
		orders[(*listed)++] = ranks;
	for (size_t i = from; i < count; i++)
		if (!memchr(ranks.of + from, ranks.of[i], i - from)) {
			RankSums next = ranks;
			swap(&next, from, i);
			list_orders(next, from + 1, count, orders, listed);
		}
}

static RankSums added(RankSums a, RankSums b)
{
	for (size_t i = 0; i < MOST_TREATMENTS; i++)
		a.of[i] = (uint8_t)(a.of[i] + b.of[i]);
	return a;
}

static int sum_of_squares(RankSums sums)
{
	int squares = 0;
	for (size_t i = 0; i < MOST_TREATMENTS; i++)
		squares += sums.of[i] * sums.of[i];
	return squares;
}

static StateList add_block(Arena *arena, StateList states, RankSums block, size_t treatments)
{
	RankSums orders[MOST_ORDERS];
	size_t count = 0;
	list_orders(block, 0, treatments, orders, &count);
	StateList next = {0};
	Map seen = {0};
	VEC_EACH (state, states)
		for (size_t i = 0; i < count; i++) {
			RankSums sums = in_order(added((*state)->sums, orders[i]), treatments);
			MapEntry *entry = map_entry(&seen, (Span){(const char *)sums.of, treatments});
			if (!entry->value) {
				entry->value = arena_copy(arena, &(State){sums, 0}, 1, sizeof(State));
				VEC_PUSH(arena, next, (State *)entry->value);
			}
			((State *)entry->value)->chance += (*state)->chance / (double)count;
		}
	map_free(&seen);
	return next;
}

static double two_treatments_p(const double *ranks, size_t blocks)
{
	size_t wins = 0, losses = 0;
	for (size_t block = 0; block < blocks; block++) {
		wins += ranks[2 * block] < ranks[2 * block + 1];
		losses += ranks[2 * block] > ranks[2 * block + 1];
	}
	return sign_test(wins, losses);
}

double friedman_exact_p(const double *ranks, size_t blocks, size_t treatments)
{
	if (treatments == 2)
		return two_treatments_p(ranks, blocks);
	if (treatments > MOST_TREATMENTS || blocks > MOST_BLOCKS)
		return NAN;
	Arena arena = {0};
	State start = {.chance = 1};
	StateList states = {0};
	VEC_PUSH(&arena, states, &start);
	RankSums observed = {0};
	for (size_t block = 0; block < blocks; block++) {
		RankSums row = {0};
		for (size_t i = 0; i < treatments; i++)
			row.of[i] = (uint8_t)(2 * ranks[block * treatments + i]);
		observed = added(observed, row);
		states = add_block(&arena, states, row, treatments);
	}
	double p = 0;
	VEC_EACH (state, states)
		p += sum_of_squares((*state)->sums) >= sum_of_squares(observed) ? (*state)->chance : 0;
	arena_free(&arena);
	return fmin(p, 1);
}
