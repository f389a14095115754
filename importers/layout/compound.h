/* Names such as aflpp_libpng_3, which hold several levels. */
#pragma once

#include "importers/layout/field.h"

/* False unless the names have counters that number several trials of one stem. */
bool split_off_counters(Arena *arena, Field whole, Field *stems, Field *counters);
/* Without the words that repeat a folder above, or the word before. */
Field without_repeats(Arena *arena, SiteList sites, Field stems);
/* False unless the names are every, or nearly every, combination of some first halves with some second halves. */
bool split_crossed(Arena *arena, Field whole, Field *left, Field *right);
/* Without the words that all names share. `shared` gets the one that may be the target's name, if there is one. */
Field without_shared_words(Arena *arena, SiteList sites, Field whole, const char **shared);
