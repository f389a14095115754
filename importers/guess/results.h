/* What each series counts, and whether its last row is its end. */
#pragma once

#include "importers/guess/entries.h"

/* Gives the reading its series. Every find must have its labels. */
void propose_results(Reading *reading, HomeList homes, SeriesGroups groups, FileList files);
