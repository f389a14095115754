/* Gives every record its trial. */
#pragma once

#include "core/assemble/assemble.h"
#include "importers/guess/entries.h"

/* Lists the files in the campaign as read. The caller frees the list's items. */
PlacementList place_records(Campaign *campaign, HomeList homes, SeriesGroups groups, FileList files, bool watching);
