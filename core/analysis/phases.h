/* A run split by the time since its corpus last grew. */
#pragma once

#include "core/analysis/analysis.h"

typedef enum Phase { PHASE_HOT, PHASE_WARM, PHASE_COLD, PHASE_COUNT } Phase;

typedef struct Phases {
	size_t trials;
	double share_pct[PHASE_COUNT]; /* means over trials */
	double rate[PHASE_COUNT];      /* all trials' executions in the phase over their time in it */
} Phases;

Phases cell_phases(const Settings *settings, const Cell *cell);
/* The phase that most of the cell's trials are in at each of `count` evenly spaced times; false without corpus sizes.
 */
bool cell_phase_strip(const Settings *settings, const Cell *cell, Phase *strip, size_t count);
