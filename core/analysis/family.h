/* Corrects tests in the families that the settings ask for. Every table that tests goes through here. */
#pragma once

#include "core/analysis/verdict.h"

/* The part of a table's row that depends on the other rows. */
typedef struct Outcome {
	/* In: */
	MetricId metric;
	size_t pair;
	double p;       /* unknown where there is no test */
	double least_p; /* what complete separation would give */
	/* Out: */
	size_t family; /* equal for the tests that are corrected together */
	size_t m;
	double p_adjusted;
	double hurdle; /* see correction_hurdles */
	bool cannot_reject;
} Outcome;

/* `first` is the Outcome in the first of `count` rows of `stride` bytes. */
void family_correct(const Settings *settings, Outcome *first, size_t count, size_t stride);
