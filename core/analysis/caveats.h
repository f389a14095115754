/* Finds what a reader should know before trusting a verdict. */
#pragma once

#include "core/analysis/comparison.h"

/* `rows` are what compare() gave for that question. */
void caveats_add(const Analysis *analysis, Question question, ComparisonList rows);
/* The caveats that hold for every test of an analysis. */
unsigned general_caveats(const Analysis *analysis);
/* The cell may be NULL. */
bool cell_leaves_out(const Cell *cell);
/* The median execs/s of a side's selected trials. */
double side_rate(const Comparison *row, const Side *side);
