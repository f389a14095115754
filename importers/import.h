/* From the files that were read to a campaign. It runs again when the layout changes or a file grows. */
#pragma once

#include "core/model/campaign.h"
#include "importers/intake/inventory.h"

/* The options that may answer a refusal. Start from a zeroed one, and free its arena. */
typedef struct Remedies {
	Arena arena;
	RemedyList list;
} Remedies;

/* The campaign borrows from the inventory. NULL, with what was found and what to try, if it would have no trial.
 * `remedies` may be NULL. */
Campaign *campaign_import(const Inventory *inventory, const Settings *settings, bool watching, Remedies *remedies,
                          Error *error);
