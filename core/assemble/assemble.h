/* From records, each with a place, to a campaign. It is pure, and the order of the placements changes nothing. */
#pragma once

#include "core/assemble/placement.h"
#include "core/base/workers.h"
#include "core/model/settings.h"

/* Adds the trials and their names. Reorders the placements, whose strings and records the campaign borrows. */
bool campaign_assemble(Campaign *campaign, PlacementList placements, const Settings *settings, Workers workers,
                       Error *error);
