/* Which functions the configs reach, from the trials that `measure` replayed on a coverage build. */
#pragma once

#include "core/analysis/family.h"
#include "core/analysis/sample.h"

/* The coverage build of one target. */
typedef struct CodeScope {
	const Scope *scope;
	const Program *program; /* NULL where no trial was measured on one */
	const char *measurement;
	size_t folder_length; /* of the folder that all its files lie in */
} CodeScope;

CodeScope code_scope(const Scope *scope);
/* NULL unless the trial was measured on that build. */
const TrialReach *code_reach(const CodeScope *code, const Member *member);
/* Its path below that folder. */
const char *code_file_name(const CodeScope *code, size_t file);

/* How a config's included trials fared with one function by the horizon. Replicates of one seed count once. */
typedef struct FunctionSide {
	size_t count, reached;
	double branches;            /* their median */
	const FunctionReach *first; /* the earliest; NULL where none reached it */
} FunctionSide;

FunctionSide code_side(const CodeScope *code, const Cell *cell, size_t function);

typedef struct CodeRow {
	CodeScope code;
	const Pair *pair;
	size_t function;
	FunctionSide baseline, config;
	Outcome outcome;
} CodeRow;

typedef VEC(CodeRow) CodeRowList;

/*
 * The functions that some trial of a pair reaches, the clearest difference first. One that every trial reaches is
 * no test.
 */
CodeRowList code_compare(Arena *arena, const Analysis *analysis);

/* Of the U test on the branches that each trial took in the row's function; uncorrected. */
double code_branches_p(const Analysis *analysis, const CodeRow *row);

/* The config's share of trials that reach it, less the baseline's. */
static inline double code_row_lead(const CodeRow *row)
{
	return (double)row->config.reached / (double)row->config.count -
	       (double)row->baseline.reached / (double)row->baseline.count;
}
