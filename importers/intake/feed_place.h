/* How far a file has been read. */
#pragma once

#include "core/base/text.h"

enum { LAST_BYTES_KEPT = 64 };

typedef struct FeedPlace {
	size_t length;
	Buffer last_bytes; /* by which a file that grew is told from one that was replaced */
	Buffer unended;    /* the start of a line, which the format has not been fed */
} FeedPlace;

static inline void feed_place_advance(FeedPlace *place, Span bytes)
{
	size_t kept = MIN(bytes.length, LAST_BYTES_KEPT);
	place->length += bytes.length;
	buffer_cut(&place->last_bytes, 0);
	buffer_append(&place->last_bytes, bytes.at + bytes.length - kept, kept);
}
