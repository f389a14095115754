/* Sparklines. Those of one target share one scale. */
#pragma once

#include "core/present/table.h"

/* These fill the column "spark" of the last row with raw values, if there is a curve. */
void put_cell_spark(Table *table, const Analysis *analysis, const Cell *cell, MetricId metric);
void put_member_spark(Table *table, const Member *member);
/* Scales the sparklines of the rows from `first_row` on together. */
void sparks_scale(Table *table, size_t first_row);
