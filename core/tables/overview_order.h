/* Where not all fit on a screen, significant changes come first, and losses before gains. */
#pragma once

#include "core/analysis/analysis.h"
#include "core/present/table.h"

/*
 * A row's rank is then its pair's place among the pairs, or -1 for a baseline. It needs a look if its pair has a
 * significant change on any target, or over all.
 */
void overview_order(Table *table, const Analysis *analysis);
