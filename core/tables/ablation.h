/* The main table as papers print an ablation: configs down with their levels, and targets across. */
#pragma once

#include "core/tables/pivot.h"

/* A column for each factor, after all others and before any row. */
void add_factor_columns(Table *table, const Analysis *analysis);
/* Fills them in, once the rows are there. */
void put_factor_levels(Table *table, const Analysis *analysis);
/* From a finished pivot in which no config has two baselines. */
Table *pivot_as_ablation(const Pivot *pivot, const Analysis *analysis);
