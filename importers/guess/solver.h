/* Gives the dimensions their roles: every way is scored, and the best few are kept. It knows no file. */
#pragma once

#include "importers/guess/score.h"
#include "importers/guess/weights.h"

typedef struct Solution {
	NameTable table;
	VEC(Candidate) candidates; /* the best first; no two group the entries alike */
	const Candidate *swapped;  /* among them, the best with config and target exchanged; may be NULL */
	bool is_bare_list;         /* each name has one trial, and neither files nor words say whether those are configs */
	bool rests_on_names;       /* that the settings give as configs or targets */

	size_t cells; /* the pairs of a config and a target under the best */
} Solution;

/* The solution lives in the arena. There must be at least one entry. */
Solution *solve(Arena *arena, NamedSeriesList entries, const Settings *settings);

static inline bool is_rival(const Solution *solution, const Candidate *candidate)
{
	return candidate > solution->candidates.at &&
	       (candidate->contends || (candidate == solution->swapped && solution->is_bare_list));
}
