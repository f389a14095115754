/* Bugs that the fuzzers' own output names by their stacks, with no replay. */
#pragma once

#include "core/model/campaign.h"

/* They take the place of the first crash in the trials of one target, if no crash there is left without a name. */
void reported_bugs_adopt(Campaign *campaign, Trial *trials, size_t count);
/* Warns of a --depth that grouped nothing. */
void reported_bugs_check_depth(Campaign *campaign, const Settings *settings);
