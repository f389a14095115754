/* What is printed under a table in LaTeX: four lines at most, and of all its words those that matter most. */
#pragma once

#include "core/present/table.h"

enum { MOST_NOTE_LINES = 4 };

typedef struct PrintedNote {
	const char *text;
	char letter; /* of a caveat; else 0 */
} PrintedNote;

typedef struct LatexNotes {
	const char *caption;
	VEC(PrintedNote) printed;
	NameList unprinted; /* in full, what was shortened or had no room */
} LatexNotes;

/* For lines of that width, in points. */
LatexNotes latex_notes(const Table *table, double width);
