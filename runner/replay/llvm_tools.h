/* Runs llvm-profdata and llvm-cov on a raw profile. */
#pragma once

#include "runner/replay/binary.h"
#include "runner/replay/replay.h"

#include <jansson.h>

typedef struct LlvmTools {
	const char *profdata, *cov;
	const Binary *binary;
	const ReplayOptions *options;
} LlvmTools;

/* Those that LLVM_PROFDATA and LLVM_COV name, else those of the compiler's version, else the plain ones. */
bool llvm_tools_find(Arena *arena, LlvmTools *tools, const Binary *binary, const ReplayOptions *options, Error *error);

typedef struct CoverageExport {
	json_t *root;
	const json_t *totals, *functions; /* the functions, and `lcov`, are only in a full one */
	Buffer lcov;
} CoverageExport;

/* An empty profile gives all that the binary holds, with counts of 0. Free the export even on failure. */
bool llvm_export(const LlvmTools *tools, Span profile, bool full, CoverageExport *export, Error *error);
void export_free(CoverageExport *export);
