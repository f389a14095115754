/* The best of several, by tests between each two. */
#pragma once

#include "core/base/memory.h"
#include "core/stats/rank_cache.h"

/* The first of two against the second. */
typedef struct Bout {
	double a12; /* unknown where there is no test */
	double p;
} Bout;

enum { UNBEATEN = -1 };

typedef struct Contest {
	size_t count;
	Bout *bouts;     /* count × count */
	long *beaten_by; /* for each */
} Contest;

Contest contest_new(Arena *arena, size_t count);
/* Sets it both ways round. */
void contest_set(Contest *contest, size_t first, size_t second, Bout bout);
/* Of those that are in, the one with the highest mean A12 against the others; the first on a tie. */
size_t contest_leader(const Contest *contest);
/* Puts out each that one that stays in beats with p under `level`, but never the leader. */
void contest_round(Contest *contest, double level);
/* That level: one-sided, and shared among the rivals of the true best. `looks` is 0 without a budget. */
double contest_level(RankCache *cache, size_t count, double alpha, size_t looks);

static inline bool contest_is_in(const Contest *contest, size_t place)
{
	return contest->beaten_by[place] == UNBEATEN;
}

static inline Bout contest_bout(const Contest *contest, size_t first, size_t second)
{
	return contest->bouts[first * contest->count + second];
}
