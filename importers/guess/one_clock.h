/* A trial has one clock, and its coverage does not fall: that tells which columns of a long table are keys. */
#pragma once

#include "importers/guess/columns.h"

/*
 * Drops the keys that only cut a curve into pieces, and adds the columns of numbers without which curves would run
 * into each other. A column that counts the steps of curves becomes their clock.
 */
void settle_keys(TablePlan *plan, ColumnList columns);
/* Some number their runs by a column called iter. If the values do not rise with it, it becomes the last key. */
bool take_steps_for_trials(TablePlan *plan);
