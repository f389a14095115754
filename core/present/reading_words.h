/* What was read and how, as a person would say it. */
#pragma once

#include "core/model/campaign.h"

/* One line: what was read, and what was not. */
const char *reading_account(Arena *arena, const Campaign *campaign);

typedef VEC(const ReadingItem *) ItemOrder;

/* What names the trials first, then what is measured of them, and then what is not used. */
ItemOrder items_in_order(Arena *arena, const Campaign *campaign);
/* A sentence for each of those; of many that are alike, for the first few. */
NameList reading_sentences(Arena *arena, const Campaign *campaign);
