/* The campaign's factors, from the levels that a reading or a plan gives each trial. */
#pragma once

#include "core/model/campaign.h"

/* The configs must be listed. */
void variants_settle(Campaign *campaign);
