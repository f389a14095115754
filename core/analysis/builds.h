/* Whether trials ran the same binary, and with which options. */
#pragma once

#include "core/analysis/analysis.h"

/* Values of one fact. Paths count as equal when one ends with the other. Either may be NULL, for absent. */
bool fact_values_equal(const char *name, const char *a, const char *b);
/* Whether more than half of the cell's trials that can tell agree on the fact; `value` is NULL if they lack it. */
bool cell_usual_fact(const Cell *cell, const char *name, const char **value);
/* The names of all facts that the trials have, in natural order. */
NameList fact_names(Arena *arena, const Member *members, size_t count);
/* "-p rare", "AFL_X=1", "version 4.21c"; "no -p" for an absent one. */
const char *fact_words(Arena *arena, const char *name, const char *value);
