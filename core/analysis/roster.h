/* Turns the names in the settings into the configs, pairs and trials of an analysis. */
#pragma once

#include "core/analysis/analysis.h"

/* Fills in the members, scopes and cells, the measurement, the baseline and the pairs. */
bool roster_build(Analysis *analysis, Error *error);
