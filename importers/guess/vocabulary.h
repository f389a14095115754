/* What the name of a column or a role means. */
#pragma once

#include "importers/format/format.h"
#include "importers/grid/lexicon.h"
#include "importers/grid/sheet.h"

typedef struct Meaning {
	Role role;        /* ROLE_NONE for none */
	int rank;         /* of several columns with one meaning, the lowest is meant */
	Force force;      /* of a key */
	Unit unit;        /* of coverage; NULL for a plain value */
	double unit_s;    /* of time */
	bool is_duration; /* a time that, alone, is the length of the run */
	bool is_summary;  /* a mean, a deviation or a p-value */
	bool is_compound; /* coverage by one of its words only, as afl_coverage */
} Meaning;

Meaning meaning_of(const char *name);
/* The seconds in the unit that a name has among its words; 0 for none. */
double time_unit_in(const char *name);
/* Whether the column says where a trial ran, as core_number does, and so is no result. */
bool names_a_place(const char *name);
/* Of the names for steps, these also number runs. */
bool names_iterations(const char *name);

extern const Lexicon lexicon;
