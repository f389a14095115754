/* Why a config covers more or less, in words. */
#pragma once

#include "core/analysis/code.h"

/*
 * "dict alone reaches parse_utf16 and 6 more functions, in 11 of 12 trials": a sentence for each target and pair in
 * which only one side reaches some function, and significantly so. `target` is NULL for all. There are none without
 * source coverage.
 */
NameList code_sentences(Arena *arena, const Analysis *analysis, const char *target);
/* The same, from rows that are at hand. */
NameList code_sentences_of(Arena *arena, const Analysis *analysis, CodeRowList rows, const char *target);
