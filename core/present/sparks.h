/* Sparklines. Those of one target share one scale, and none mixes units. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/present/table.h"

/* Fills the column "spark" of the last row with raw values, if there is a curve. */
void put_cell_spark(Table *table, const Analysis *analysis, const Cell *cell, MetricId metric);
/* Fills the column "gap" of the last row with how far a cell is ahead of the baseline's over time. */
void put_lead_spark(Table *table, const Analysis *analysis, const Comparison *row);
/* Scales the sparklines of the rows from `first_row` on together. */
void sparks_scale(Table *table, size_t first_row);
/* For the cell's members, whose rows are the last: raw curves in "spark", and in "gap" their distance from the median.
 */
void put_trial_sparks(Table *table, const Cell *cell);

/* Once all of its cells have them. A config that counts on another build has a scale of its own. */
void sparks_scale_trials(Table *table, const Scope *scope);
