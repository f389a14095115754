/* Makes a table narrow enough for a terminal, giving up what matters least first. */
#pragma once

#include "exporters/table/cell_table.h"

typedef struct TextFit {
	Table *table; /* a copy */
	CellLayout layout;
	NameList footnotes;    /* numbered from 1 */
	VEC(size_t) below;     /* the columns whose text stands under each row */
	const Column *section; /* the one whose text stands above its rows, or NULL */
	bool lacks_columns;
} TextFit;

/* Adds what is new to the footnotes, and gives their numbers, as in "1,3". */
const char *footnotes_for(Arena *arena, NameList *footnotes, unsigned caveats, NameList sentences);
/* A `room` of 0 is no limit. */
TextFit text_fit(const Table *table, Glyphs glyphs, int room, NameList footnotes);
