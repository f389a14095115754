/* Which count of coverage is compared. One that is taken apart from the fuzzers goes before their own. */
#pragma once

#include "core/analysis/analysis.h"

/* Gives the scope its measurement, and leaves out the trials that lack it. */
void measurement_settle(Analysis *analysis, Scope *scope);
