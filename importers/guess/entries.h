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

/* Entries whose files name the same roles and hold the same kind of result. Each such group is solved on its own. */
typedef struct SeriesGroup {
	NamedSeriesList entries;
	VEC(Find) finds;
} SeriesGroup;

typedef VEC(SeriesGroup *) SeriesGroups;

/* Applies --layout, and --where on keys; what they leave aside is listed or tallied. False for a wrong layout. */
bool gather_entries(Reading *reading, HomeList homes, const Settings *settings, SeriesGroups *groups,
                    WhereTallies *where, Error *error);
void series_groups_free(SeriesGroups groups);
