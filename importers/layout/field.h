/* A name for each site, taken from its path, and the evidence for what such names stand for. */
#pragma once

#include "importers/layout/sites.h"

typedef struct Field {
	const char **values;
	size_t count;
	size_t column; /* counted from the right */
	bool outer;    /* it is the source's name */
	bool split;    /* it is only a piece of the column */
} Field;

typedef VEC(Field) FieldList;

Field field_from_column(Arena *arena, SiteList sites, size_t column);
/* A field of the same column, with values still to be filled in. */
Field field_piece(Arena *arena, Field whole);
bool field_varies(Field field);
/* Whether sites with equal values of `given` have equal values of `field`. */
bool field_determined_by(Field field, Field given);
/* Above 0 the names look like targets, below 0 like configs; from CLEAR_EVIDENCE on, clearly so. */
int target_evidence(SiteList sites, Field field);
enum { CLEAR_EVIDENCE = 4, BASELINE_EVIDENCE = 20 /* that one of the names is baseline, or the like */ };
/* The binary that all sites with one agree on, else the banner; or NULL. */
const char *common_program(SiteList sites);
/* Whether the files show that all sites ran one program. */
bool one_program(SiteList sites);
bool is_fuzzer_name(Span name);
