/* Solves every group of entries, and tells the reading how sure the reading is. */
#pragma once

#include "importers/guess/entries.h"

/* Gives each find its labels. Adds the roles that --column gave. False, with remedies, for an implausible one. */
bool map_groups(Reading *reading, SeriesGroups groups, const Settings *settings, unsigned *used_columns, Error *error);
