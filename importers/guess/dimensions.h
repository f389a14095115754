/* Path levels, parts of compound names and keys, as one list of ways to divide the entries. */
#pragma once

#include "core/model/settings.h"
#include "importers/guess/name_column.h"

enum { MOST_DIMENSIONS = 20, MOST_KEY_COLUMNS = 60 };

/* A bit for each dimension. */
typedef uint32_t DimensionSet;

typedef struct NameTable {
	Arena *arena;
	NamedSeriesList entries;
	VEC(NameColumn) columns;   /* the paths' levels from the left, then the keys */
	VEC(Dimension) dimensions; /* in that order: those that vary, or have a fixed role */
	VEC(Dimension) ignored;    /* by --column */
	bool closed[NAME_ROLES];   /* --column has said what has this role */
	unsigned matched;          /* a bit for each Role that it has given to some name here */
	bool lacks_names;          /* some columns or dimensions were past their limit */
	bool files_divide_rows; /* tables without trial ids, which mostly hold other configs or targets than each other */
	const char *program;    /* that all entries with one agree on, or NULL */
	size_t builds; /* the number of programs, if nearly all their names go on from one of them: png, png_asan; else 0 */
} NameTable;

/* There must be at least one entry. */
NameTable name_table_new(Arena *arena, NamedSeriesList entries, const Settings *settings);

static inline bool dimension_is_fixed(const Dimension *dimension)
{
	return dimension->force >= FORCE_QUALIFIES;
}

#define EACH_DIMENSION(dimension, table, set) \
	for (const Dimension *dimension = next_dimension(table, set, 0); dimension; \
	     dimension = next_dimension(table, set, (size_t)(dimension - (table)->dimensions.at) + 1))

static inline const Dimension *next_dimension(const NameTable *table, DimensionSet set, size_t from)
{
	return set >> from ? &table->dimensions.at[from + (size_t)__builtin_ctz(set >> from)] : NULL;
}

static inline DimensionSet dimension_bit(const NameTable *table, const Dimension *dimension)
{
	return 1U << (dimension - table->dimensions.at);
}
