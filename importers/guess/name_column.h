/* The names of all entries at one place, and the dimensions that are cut from them. */
#pragma once

#include "importers/guess/compound.h"
#include "importers/guess/entry.h"

/* A level of the paths, or a key. */
typedef struct NameColumn {
	const char *name; /* for --column */
	Names whole;
	Names stems;             /* without a counter, and without words that repeat or are shared; else as `whole` */
	const char *shared_word; /* that all its names have, and that may be the target's */
	Role role;
	Force force;
	bool is_path, is_outer, is_file, is_seed;
	bool is_binary; /* it holds what the files call their program, and can only name the target */
	bool has_counter;
	bool belies_header; /* its names hold more than the role that its header gives */
	bool stem_repeats;  /* what is not its counter only repeats other columns */
} NameColumn;

typedef enum NamePart { PART_WHOLE, PART_WORDS, PART_COUNTER } NamePart;

typedef struct Dimension {
	const NameColumn *column;
	const char *name;
	Names names;
	NamePart part;
	Role role;
	Force force; /* from FORCE_QUALIFIES on, the role is fixed */
	/* What its names suggest, each up to 1. A config's are above 0 and a target's below. */
	double counter, config_like, measurement_like;
	double empty_share;
	const char *factor; /* whose levels its names are, or NULL */
} Dimension;
