/* A line of progress on standard error, if that is a terminal and the work is long. */
#pragma once

#include "importers/source/stream.h"

typedef struct Ticker Ticker;

/* With a `total` it counts inputs towards that; else files and bytes. NULL where nothing is shown. */
Ticker *ticker_start(const Progress *progress, const char *verb, size_t total);
void ticker_stop(Ticker *ticker);
/* Replaces the line; NULL clears it. */
void show_progress(const char *text);
