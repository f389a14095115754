/*
 * A target's files, functions and lines, with how many trials of each config reach them.
 *
 * core does not read source text. It lies at CodeFile.path, on the machine that built the target, and may lie at
 * CodeFile.name below a folder here. A file whose size is not CodeFile.size has changed since it was measured, so its
 * lines must not be marked.
 */
#pragma once

#include "core/analysis/analysis.h"

/* Each `reached` has a count of included trials for each of CodeMap.configs. */
typedef struct CodeLine {
	uint32_t number;
	const uint32_t *reached; /* over whole trials */
} CodeLine;

typedef struct CodeFunction {
	const SourceFunction *source;
	const uint32_t *reached; /* by the horizon */
	const double *branches;  /* each config's median, of source->branches */
	const CodeLine *lines;   /* those of its body that have code */
	size_t line_count;
} CodeFunction;

typedef struct CodeFile {
	const char *path, *name; /* the name is the `file` of table code */
	double size;             /* unknown where it was not at hand */
	const CodeFunction *functions;
	size_t function_count;
	const CodeLine *lines; /* by number; macros' too */
	size_t line_count;
} CodeFile;

typedef struct CodeMap {
	NameList configs;       /* those with measured trials, the baseline first */
	const uint32_t *trials; /* of each */
	VEC(CodeFile) files;
} CodeMap;

/* It has no files where the target was not measured on a coverage build. It borrows from the campaign. */
CodeMap code_map(Arena *arena, const Analysis *analysis, const char *target);
/* For a row of table code, by its cells file, function and line. NULL if there is none; else `file` is set. */
const CodeFunction *code_map_find(const CodeMap *map, const char *file_name, const char *function, uint32_t line,
                                  const CodeFile **file);
