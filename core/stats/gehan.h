/* Gehan's test: the U test for times of which some are censored. */
#pragma once

#include "core/stats/mann_whitney.h"
#include "core/stats/survival.h"

/*
 * u counts the pairs in which the first sample's event is surely sooner; a pair whose order is unknown counts one half.
 * p is two-sided, over all reassignments or by the normal form of their variance. Neither sample may be empty.
 */
MannWhitney gehan(LifetimeList first, LifetimeList second, TestChoice choice);
