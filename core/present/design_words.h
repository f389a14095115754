/* What the factors give, and which config is the best, in words. */
#pragma once

#include "core/claims/best.h"
#include "core/claims/effects.h"

/* "cmplog adds 6.3% (4.1 to 8.6)" */
const char *words_effect(Arena *arena, const Effect *effect);
/* For one metric: a sentence on the main effects, and one on the interactions if any was tested. */
NameList words_effects(Arena *arena, const Analysis *analysis, EffectList effects, MetricId metric);
const char *words_best(Arena *arena, const Analysis *analysis, Finalists finalists);

/* The headlines; but an ablation or a tuning asks another question than whether each config beats the baseline. */
NameList design_headlines(Arena *arena, Analysis *analysis);
/* Its own sentences among those, and whether each config's headline follows them. */
NameList design_findings(Arena *arena, Analysis *analysis, bool *compares_configs);
