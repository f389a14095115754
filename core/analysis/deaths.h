/*
 * Trials need not die at random: a fuzzer that goes deeper crashes sooner. Finkelstein and Schoenfeld's test
 * (Statistics in Medicine 18, 1999) puts the short ones back, and compares each two at the last time that both reached.
 */
#pragma once

#include "core/analysis/metrics.h"

/* Over targets, they add up. */
typedef struct Lead {
	double value, variance;
} Lead;

/* Whether the cell, which may be NULL, has a trial that this test would put back. */
bool cell_has_deaths(const Cell *cell, MetricId metric);
/* Of the first side. Neither sample may be empty. */
Lead lead_with_short_trials(const Sample *first, const Sample *second, MetricPoint reading);
/*
 * Of the products of the first two cells' trials over those of the last two, paired in order of launch. A pair lasts as
 * long as both of its trials, and logarithms within `slack` tie.
 */
Lead lead_of_couples(const Sample *const cells[4], MetricPoint reading, double slack);

static inline double lead_z(Lead lead)
{
	return lead.variance > 0 ? lead.value / sqrt(lead.variance) : 0;
}
