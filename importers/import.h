/* From the files that were read to a campaign. It runs again when the layout changes or a file grows. */
#pragma once

#include "core/model/campaign.h"
#include "importers/intake/inventory.h"

/* The campaign borrows from the inventory. NULL, with what was found and what to try, if it would have no trial. */
Campaign *campaign_import(const Inventory *inventory, const Settings *settings, bool watching, Error *error);
