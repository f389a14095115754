/* Reads one large file on several threads: they scan stretches of it at once, and hand them on in order. */
#pragma once

#include "importers/grid/line_scan.h"
#include "importers/intake/feed_place.h"
#include "importers/source/stream.h"

/*
 * Feeds the stream's whole lines to the format's state, up to the end, a refusal or a line that may be over the limit.
 * The threads are the parse's workers.
 */
void parallel_scan(const LineScanner *scanner, void *state, Parse *parse, Stream *stream, FeedPlace *place);
