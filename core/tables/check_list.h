/* The checks as the screen lists them: a row for each, and then one of them in detail. */
#pragma once

#include "core/analysis/analysis.h"
#include "core/present/table.h"

/* Warnings first. What was noticed in the input is one of the rows. */
void build_check_list(Table *table, Analysis *analysis);
/* That check on each target, warnings first. */
void build_check_details(Table *table, Analysis *analysis, const char *name);
