/* Finds configs and targets that are spelt in two ways. */
#pragma once

#include "core/model/campaign.h"

/* Adds a respelling and a note where two names are surely one, and offers --rename where they may be. */
void spellings_review(Campaign *campaign, const Settings *settings);
