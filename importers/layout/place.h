/* Gives every record its trial. */
#pragma once

#include "core/assemble/assemble.h"
#include "importers/layout/sites.h"

/* Lists the files in the campaign as read or skipped. The caller frees the list's items. */
PlacementList place_records(Campaign *campaign, const Survey *survey, FileList files, const Settings *settings,
                            bool watching);
