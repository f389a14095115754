/* Rows about a config on a target, turned as papers print them: targets or bugs down, and configs across. */
#pragma once

#include "core/present/table.h"

/* What fills one column. */
typedef struct Lane {
	const char *config;
	const char *baseline; /* NULL for the config's own values */
	const char *key;      /* in the data */
	bool marked;
} Lane;

typedef struct Pivot {
	Table *table;
	const Table *data;
	size_t labels; /* the columns before the first lane: the target, and perhaps the bug */
	VEC(Lane) lanes;
	VEC(const Row **) sources; /* for each line, each lane's row of the data or NULL */
} Pivot;

Pivot pivot_new(const Table *data, const Column *labels, size_t count);
/* Those that have rows, in the order in which they are shown. */
NameList pivot_configs(const Pivot *pivot, const Analysis *analysis);
void pivot_add_lane(Pivot *pivot, Lane lane, Column column);
bool lane_has(const Lane *lane, const Row *row);
/* Adds a line for each target or bug, in the order of the data, with the lanes' entries as the data have them. */
void pivot_fill(Pivot *pivot);
/* Those of a line's lanes. */
Entry *pivot_entries(const Pivot *pivot, size_t line);
/* Adds a line of totals, and returns its lanes' entries. */
Entry *pivot_add_total(Pivot *pivot, const char *title);
Table *pivot_finish(Pivot *pivot);
/* "▲", "▼" or NULL. */
const char *verdict_mark(Verdict verdict);
