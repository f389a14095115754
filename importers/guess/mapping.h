/* Solves every group of entries, and tells the campaign how sure the reading is. */
#pragma once

#include "importers/guess/entries.h"

/* Gives each find its labels. False if --column names something that nothing has. */
bool map_groups(Campaign *campaign, SeriesGroups groups, const Settings *settings, unsigned used_columns, Error *error);
