#include "core/present/gate_words.h"

#include "core/analysis/scales.h"

static const char *words_obstacle(Arena *arena, const Analysis *analysis, const GateRow *row)
{
	static const char *const plain[] = {
	    [OBSTACLE_TOO_FEW] = "a side has under 2 trials",
	    [OBSTACLE_HORIZON_CUT] = "the horizon is cut: it is under 95% of a side's median end",
	    [OBSTACLE_CENSORED] = "some trials never got there, so their times are only bounds",
	    [OBSTACLE_LAYOUT_GUESSED] =
	        "the reading is a guess; `fuzzstat table readings` gives the option that settles it",
	    [OBSTACLE_BASELINE_GUESSED] = "the baseline is a guess; --baseline names it",
	    [OBSTACLE_DAMAGE] = "part of the input could not be read",
	    [OBSTACLE_RUNNING] = "trials are still running",
	    [OBSTACLE_BUDGET] = "the gate may be looked at once, and the budget is not spent",
	    [OBSTACLE_INPUTS_LOST] =
	        "the replay lost more inputs of one side; `fuzzstat measure --timeout` waits longer for them",
	    [OBSTACLE_SURVIVORS] = "the result rests on which trials ended short",
	    [OBSTACLE_SPREAD] = "the sides differ too much in spread for these trials to decide",
	    [OBSTACLE_CROSSING] = "the ranks and the means lie on opposite sides of the margin",
	};
	const Side *side = row->weak_side;
	switch (row->obstacle) {
	case OBSTACLE_MISSING:
		return arena_printf(arena, "%s is missing on this target", side ? side->config : "a side");
	case OBSTACLE_LEFT_OUT:
		return arena_printf(arena, "%zu of the %zu trials of %s are left out", side_left_out(side), side->cell->count,
		                    side->config);
	case OBSTACLE_MACHINES:
	case OBSTACLE_VERSIONS:
		return aspect_difference(arena, row->obstacle == OBSTACLE_MACHINES ? ASPECT_HARDWARE : ASPECT_VERSIONS,
		                         row->comparison->config.cell, row->comparison->baseline.cell);
	case OBSTACLE_SCALES: {
		const Cell *ours = row->comparison->config.cell, *theirs = row->comparison->baseline.cell;
		return arena_printf(arena, "the scales are unlike: %s",
		                    scale_gap_words(arena, scale_gap(analysis->settings, ours, theirs), ours, theirs));
	}
	default:
		return plain[row->obstacle];
	}
}

const char *gate_reason(Arena *arena, const Analysis *analysis, const GateRow *row)
{
	if (row->obstacle)
		return words_obstacle(arena, analysis, row);
	if (row->claim.ruling != RULING_UNDECIDED)
		return row->claim.ruling == RULING_FAIL ? "it is significantly under the margin" : NULL;
	if (!known(row->trials_needed))
		return "it is too near the margin for any likely number of trials to decide";
	return arena_printf(arena, "about %.0f trials a side would decide, likely as a %s", row->trials_needed,
	                    row->claim.a12 > 0.5 ? "pass" : "fail");
}

const char *gate_note(Arena *arena, const Analysis *analysis, const GateRow *row)
{
	const Claim *claim = &row->claim;
	Buffer note = {0};
	if (row->is_watched)
		buffer_add(&note, "watched only");
	if (claim->verdict == VERDICT_WORSE && claim->ruling == RULING_PASS)
		buffer_join(&note, "; ", "worse, within the margin");
	else if (verdict_has_side(claim->verdict) && (claim->verdict == VERDICT_BETTER || claim->ruling != RULING_FAIL))
		buffer_join(&note, "; ", verdict_name(claim->verdict));
	if (claim->caveats & BIT(CAVEAT_ONLY_BY_SPEED))
		buffer_join(&note, "; ", "only by speed");
	if (known(row->trials_needed))
		buffer_join(&note, "; ", arena_printf(arena, "needs about %.0f trials a side", row->trials_needed));
	else if (claim->ruling == RULING_UNDECIDED)
		buffer_join(&note, "; ", row->obstacle ? words_obstacle(arena, analysis, row) : "too near the margin");
	return buffer_finish(&note, arena);
}
