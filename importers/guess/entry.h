/* What the solver knows of one series: the names around it, and the evidence in its files. */
#pragma once

#include "core/base/text.h"
#include "core/model/record.h"
#include "importers/reading/reading.h"

/* What its files do not say is NULL, unknown or 0. */
typedef struct Evidence {
	const char *program; /* the binary's name, else the banner */
	const char *options; /* the producer, its version and its options, less those that go with a target */
	double map_size, final;
	Unit unit;        /* of the final value */
	uint64_t content; /* equal for copies */
	uint64_t bugs;    /* equal where the same bugs were found, equally long after they were reached */
} Evidence;

/* The keys that --layout gives are called {config}, {target} and {trial}. */
static inline bool is_layout_key(const char *name)
{
	return *name == '{';
}

typedef struct NamedSeries {
	NameList path;
	size_t outer;      /* its leading parts that name the source, or an archive's lone top folder */
	bool ends_in_file; /* its last part is a file's name */
	Keys keys;
	Evidence evidence;
	const char *home;    /* the path that a template is matched in */
	bool may_be_misread; /* no producer defines its config */
	bool is_table;       /* it comes from a table that people write */
} NamedSeries;

typedef VEC(const NamedSeries *) NamedSeriesList;
