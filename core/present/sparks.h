/* Sparklines. Those of one target share one scale, and none mixes units. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/present/table.h"

/* Fills the column "spark" of the last row with raw values, if there is a curve. */
void put_cell_spark(Table *table, const Analysis *analysis, const Cell *cell, MetricId metric);
/* Fills the column "lead" of the last row with how far a cell is ahead of the baseline's over time. */
void put_lead_spark(Table *table, const Analysis *analysis, const Comparison *row);
/* Scales the sparklines of the rows from `first_row` on together. */
void sparks_scale(Table *table, size_t first_row);
/* Gives each of the cell's members, whose rows are the table's last, its distance from their median over time. */
void put_gap_sparks(Table *table, const Cell *cell);
