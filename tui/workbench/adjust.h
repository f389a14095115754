/* Keys that step a setting on. */
#pragma once

#include "tui/workbench/state.h"

void next_metric(Workbench *bench);
void next_baseline(Workbench *bench);
void next_grouping(Workbench *bench);
void move_horizon(Workbench *bench, int step);
void choose_mapping(Workbench *bench, const Mapping *mapping);
void swap_levels(Workbench *bench);
