/* How the sides differ in their making, for notes, captions and the methods. */
#pragma once

#include "core/analysis/likeness.h"

/* ASPECT_MEASURE if one of the metrics is of coverage; else ASPECT_COUNT. */
Aspect aspect_counted(MetricList shown);
/* A sentence for each difference that bears on a result. `counted` is the aspect that says whether its counts are
 * alike, or ASPECT_COUNT where it shows no coverage. */
NameList words_differences(Arena *arena, const Analysis *analysis, const Scope *only, Aspect counted);
