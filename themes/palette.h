/* How a config looks in print: colour, dashes and marker all differ, so that greyscale and colour blindness lose
 * nothing. */
#pragma once

#include "core/base/memory.h"

typedef enum Marker {
	MARKER_CIRCLE,
	MARKER_DIAMOND,
	MARKER_SQUARE,
	MARKER_TRIANGLE,
	MARKER_PENTAGON,
	MARKER_COUNT
} Marker;

typedef struct PrintStyle {
	uint32_t rgb;
	double dashes[4]; /* on, off, on, off, in points */
	int dash_count;
	Marker marker;
} PrintStyle;

/* Grey for a style of -1. */
PrintStyle print_style(int style);
