/* Bugs that the fuzzers' own output names by their stacks, with no replay. */
#pragma once

#include "core/model/campaign.h"

/* They take the place of the first crash in the trials of one target, if no crash there is left without a name. */
void reported_bugs_adopt(Campaign *campaign, Trial *trials, size_t count);
/* Gives one bug one name in all trials, and refuses a --depth or --ignore-frames that stored names overrule. */
bool bug_names_settle(Campaign *campaign, const Settings *settings, Error *error);
void bug_names_rename(Campaign *campaign, const Settings *settings);
