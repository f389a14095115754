/* Collects a file's rows, which come in any order, into series by their keys and measurement. */
#pragma once

#include "core/base/map.h"
#include "importers/format/draft.h"

typedef struct SeriesSet {
	Arena arena;
	Map by_key;
	Buffer key, last_key;
	Draft *last;
	VEC(Draft *) drafts;
	VEC(DraftRow *) blocks; /* for each batch of drafts, the room that they borrow, or NULL */
	size_t rows_lent;       /* to each draft of the last batch */
} SeriesSet;

/* The keys are `like`, with these values. NULL, with a refusal, past the limit on trials. */
Draft *series_set_draft(SeriesSet *set, Parse *parse, Keys like, const Span *values, Span measurement);
/* Adds what a row tells of how its trial was made. Its strings must be in the set's arena. */
void series_set_describe(SeriesSet *set, Draft *draft, const Provenance *provenance);
/* A record for each series, or a refusal if there is none. */
void series_set_output(SeriesSet *set, Parse *parse, Output *output);
void series_set_free(SeriesSet *set);
