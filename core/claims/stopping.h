/* Which trials of a budget are no longer needed, by the rule that the settings name. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/analysis/looks.h"
#include "core/model/manifest.h"

/* By the first metric. They borrow the analysis's names. */
StopList stops_due(Analysis *analysis);
/* For one target's own test. */
Advice comparison_advice(const Settings *settings, const Comparison *row);
