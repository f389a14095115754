/*
 * Counters seldom gain a digit, so in most rows each wanted field looks as in the row before, wherever it lies. A
 * stencil holds that look, and vector instructions then check and convert all of a row's fields at once.
 */
#pragma once

#include "importers/format/row_shape.h"

/* The fields lie side by side: 16 bytes for the time and the executions, and 8 for each count. */
enum { STENCIL_BYTES = 64, STENCIL_WIDE = 16, STENCIL_NARROW = 8 };

typedef struct Stencil {
	uint8_t lowest[STENCIL_BYTES], range[STENCIL_BYTES]; /* of each byte that fits */
	uint8_t order[STENCIL_BYTES]; /* a shuffle within 16 bytes that moves each field's digits to its end */
} Stencil;

/*
 * `fields` are those of a plain row, each with the separator after it, and empty where there is none. False if one is
 * too long, or if the time does not come first.
 */
bool stencil_cut(Stencil *stencil, const RowShape *shape, const Span fields[LOG_FIELD_COUNT]);

/* Whether this processor has the instructions for stencil_scan. */
bool stencil_is_supported(void);
/* Takes plain rows that fit, like a RowScanner. It may leave one that fits, such as the last or a very short one. */
size_t stencil_scan(const Stencil *stencil, const RowShape *shape, Span *lines, WholeRow *rows, size_t most);
