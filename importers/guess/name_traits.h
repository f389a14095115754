/* What a dimension's names look like. */
#pragma once

#include "importers/guess/name_column.h"

/* Sets how much they look like counters, configs or targets, and measurements, and how many are empty. */
void judge_names(Dimension *dimension, NamedSeriesList entries);
/* From 1 for a config's name to -1 for a target's. */
double name_leaning(const char *name, const char *program);
