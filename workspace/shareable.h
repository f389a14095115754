/* What of a study and its data may go to reviewers: the files that were used, of the configs that are shown, disguised.
 */
#pragma once

#include "exporters/pack.h"
#include "workspace/disguise/disguise.h"
#include "workspace/snapshot.h"

typedef struct Shareable {
	Arena arena;
	const Snapshot *snapshot;
	Disguise disguise;
	Map hidden; /* the names of the configs that are left out, as read and as printed */
	Map files;  /* what is known of each, by its path */
	size_t hidden_count;
	bool drops_rows; /* those that --where leaves out */
} Shareable;

Shareable shareable_new(const Snapshot *snapshot);
void shareable_free(Shareable *shareable);
/* From a whole pack of the snapshot's sources. */
bool shareable_copy(Shareable *shareable, const char *whole_pack, Pack *pack, Error *error);
/* Call it after the copy. The caller frees the study. */
Study *shareable_study(Shareable *shareable);
