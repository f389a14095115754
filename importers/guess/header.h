/* Finds a grid's header, or several, below any title. */
#pragma once

#include "importers/guess/proposal.h"

typedef struct Regions {
	VEC(Region) found;
	Grid turned; /* where the header stands upright; the caller frees it */
	ReadingItems ignored_rows;
	NoticeList notices;
	Doubt doubt; /* why there is none */
} Regions;

void find_regions(Arena *arena, const Grid *grid, Parse *parse, Regions *regions);
