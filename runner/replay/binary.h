/* The program that inputs are replayed on: how it was built, and how it takes an input. */
#pragma once

#include "runner/process/process.h"

typedef struct Binary {
	NameList command; /* with {target} filled in */
	const char *path;
	Span bytes;
	bool has_coverage, has_afl, has_sanitizer;
	bool is_libfuzzer; /* its main is libFuzzer's, which takes many files at once, and fuzzes if given none */
	bool needs_file;   /* it is a harness, and reads no standard input */
	int clang_version; /* 0 where it does not say */
} Binary;

/* Close it even on failure. */
bool binary_open(Arena *arena, Binary *binary, NameList pattern, const char *target, Error *error);
void binary_close(Binary *binary);
/* Sets the command and the standard input that run these files, which are absolute. Only libFuzzer takes several. */
void binary_invoke(Arena *arena, const Binary *binary, NameList files, ProcessSpec *spec);
/* A copy of the input in that folder, since a target may change its file; NULL if that fails. */
const char *input_copy(Arena *arena, const char *path, const char *folder, Error *error);
/* NAME=`defaults`, then the user's own value, then `required`: of a sanitizer's options, the last counts. */
const char *sanitizer_options(Arena *arena, const char *name, const char *defaults, const char *required);
