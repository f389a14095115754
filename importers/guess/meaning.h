/* What the name of a column or a field means. */
#pragma once

#include "importers/grid/lexicon.h"
#include "importers/guess/names.h"

typedef struct Meaning {
	Role role;        /* ROLE_NONE for none */
	int rank;         /* of several columns with one meaning, the lowest is meant */
	Force force;      /* of a key */
	Unit unit;        /* of coverage; NULL for a plain value */
	bool is_duration; /* a time that, alone, is the length of the run */
	bool is_compound; /* coverage by one of its words only, as afl_coverage */
	bool needs_peer;  /* edges_new is coverage beside edges_old, and else what was gained */
	Summary summary;
} Meaning;

Meaning meaning_of(const char *name);
/* The seconds in the unit that a name has among its words; 0 for none. */
double time_unit_in(const char *name);
/* Whether the name, in any spelling, is on the list. */
bool header_among(const char *name, WordList list);
/* Whether the column says where a trial ran, as core_number does, and so is no result. */
bool names_a_place(const char *name);

extern const Lexicon lexicon;
