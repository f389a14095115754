/* What a coverage build holds, and which of it one trial reached. */
#pragma once

#include "core/base/memory.h"

/* The slots of a coverage map that were hit, a bit each. */
typedef struct Bitmap {
	const uint64_t *words;
	size_t slots;
} Bitmap;

static inline size_t bitmap_word_count(size_t slots)
{
	return (slots + 63) / 64;
}

static inline bool bitmap_has(Bitmap bitmap, size_t slot)
{
	return slot < bitmap.slots && (bitmap.words[slot / 64] >> slot % 64 & 1);
}

/* As llvm-cov counts it: the instances of a template are one function, with the figures of the best. */
typedef struct SourceFunction {
	const char *name;
	size_t file;
	uint32_t line, last_line; /* of its body */
	uint32_t branches;        /* true and false count apart */
} SourceFunction;

typedef struct SourceFile {
	const char *path; /* as the compiler recorded it */
	double size;      /* in bytes, when it was measured; unknown if it was not at hand */
	size_t first_function, function_count, first_line, line_count;
} SourceFile;

typedef struct Program {
	VEC(SourceFile) files;
	VEC(SourceFunction) functions; /* by file and line */
	VEC(uint32_t) lines;           /* the numbers of those that have code, likewise */
	size_t branch_slots;           /* here each instance of a template has its own */
	uint64_t fingerprint;          /* equal for equal programs, wherever their files lie */
} Program;

typedef struct FunctionReach {
	size_t function;
	uint32_t branches; /* that the whole trial took */
	double first_s;    /* unknown for a corpus without times */
	const char *input; /* the first that enters it */
} FunctionReach;

typedef struct TrialReach {
	const Program *program;
	VEC(FunctionReach) functions; /* those that it entered, in the program's order */
	Bitmap lines, branches;       /* of the whole trial */
	double last_rise_s;           /* when it last covered more; unknown without times */
} TrialReach;
