/* The functions, lines and branches of a coverage build, numbered once so that all trials' exports can refer to them.
 */
#pragma once

#include "core/base/map.h"
#include "importers/format/source_coverage.h"
#include "runner/replay/llvm_tools.h"

typedef struct Catalog {
	Arena arena;
	Program program;
	Map instances; /* by name and file */
	Map files;     /* by path */
} Catalog;

/* From a full export. */
void catalog_build(Catalog *catalog, const CoverageExport *export);
void catalog_free(Catalog *catalog);

typedef struct SourceTotals {
	double covered[TOTAL_COUNT];
} SourceTotals;

SourceTotals export_totals(const CoverageExport *export);

typedef struct EnteredFunction {
	uint64_t name_hash; /* of the instance */
	size_t function;
	uint32_t branches;
} EnteredFunction;

typedef struct Covered {
	VEC(EnteredFunction) instances;
	Bitmap lines, branches;
} Covered;

/* What a full export covers. False if it is of another program. */
bool catalog_match(Arena *arena, const Catalog *catalog, const CoverageExport *export, Covered *covered);
