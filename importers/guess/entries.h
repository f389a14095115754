/* From homes and their records to the entries that the solver takes. */
#pragma once

#include "importers/guess/entry.h"
#include "importers/guess/homes.h"

/* One record in the place where it was found. */
typedef struct Find {
	const Record *record;
	const Resident *resident;
	const Home *home;
	const Labels *labels; /* of its entry, once that is solved */
	size_t entry;
} Find;

/* Entries whose files name the same roles and hold the same kind of result. Each such lot is solved on its own. */
typedef struct Lot {
	EntryList entries;
	VEC(Find) finds;
} Lot;

typedef VEC(Lot *) LotList;

/* Applies --layout and --where; what they leave aside is listed. False if either is wrong. */
bool gather_entries(Campaign *campaign, HomeList homes, const Settings *settings, LotList *lots, Error *error);
void lots_free(LotList lots);
/* Equal for files of equal content; 0 where that may well be chance. */
uint64_t file_fingerprint(const InputFile *file);
