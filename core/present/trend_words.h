/* A history in plain words. */
#pragma once

#include "core/claims/trend.h"

/* Where it lies, its size, the targets that moved, what else changed, and which two versions to run. */
const char *trend_change_sentence(Arena *arena, const Trend *trend, const TrendChange *change);
/* How the latest results stand, or why nothing can be said. */
const char *trend_standing_sentence(Arena *arena, const Trend *trend);
/* "by their recorded start" */
const char *trend_order_words(const Trend *trend);
/* The same, with what may be wrong with that. */
const char *trend_order_sentence(Arena *arena, const Trend *trend);
/* What else a reader must know of the versions. */
NameList trend_notes(Arena *arena, const Trend *trend);
/* "v3 to v9", or "v3". A commit's whole hash is abbreviated, here and below. */
const char *trend_stretch_words(Arena *arena, const Trend *trend, Stretch stretch);
const char *trend_version_name(Arena *arena, const Trend *trend, size_t version);
