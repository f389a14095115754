/* Gives the dimensions their roles: every way is scored, and the best few are kept. It knows no file. */
#pragma once

#include "importers/guess/score.h"

/* A reading that lies closer than this to the best is its rival, and makes the best a guess. */
#define RIVAL_MARGIN 3.0

typedef struct Solution {
	NameTable table;
	VEC(Candidate) candidates; /* the best first; no two group the entries alike */
	const Candidate *swapped;  /* among them, the best with config and target exchanged; may be NULL */
	bool is_bare_list;         /* each name has one trial, and neither files nor words say whether those are configs */
} Solution;

/* The solution lives in the arena. There must be at least one entry. */
Solution *solve(Arena *arena, NamedSeriesList entries, const Settings *settings);

static inline bool is_rival(const Solution *solution, const Candidate *candidate)
{
	return candidate > solution->candidates.at && (candidate->score > solution->candidates.at->score - RIVAL_MARGIN ||
	                                               (candidate == solution->swapped && solution->is_bare_list));
}
