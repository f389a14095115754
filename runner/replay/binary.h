/* The program that inputs are replayed on: how it was built, how it takes an input, and what it may touch. */
#pragma once

#include "runner/replay/replay.h"

/* The program's file or a shared library's, on this machine. */
typedef struct Module {
	const char *path;
	Span bytes;
} Module;

typedef struct Binary {
	const ReplayOptions *options;
	NameList command, environment; /* with {target} filled in, and paths that hold in any folder */
	NameList links;                /* names in our folder that it needs in its own */
	const char *path;              /* as it was named */
	Module program;
	VEC(Module) covered; /* those that were built for coverage */
	bool has_afl, has_sanitizer, is_rust;
	bool is_libfuzzer; /* its main is libFuzzer's, which takes many files at once, and fuzzes if given none */
	bool needs_file;   /* it is a harness, and reads no standard input */
	int clang_version; /* 0 where it does not say */
} Binary;

/* Close it even on failure. */
bool binary_open(Arena *arena, Binary *binary, const ReplayOptions *options, const char *target, Error *error);
/* Adds the libraries that it opens by itself when it is given that input. */
bool binary_find_plugins(Arena *arena, Binary *binary, const char *input, Error *error);
/* Of the program, and of its libraries that were built for coverage. */
const char *binary_hash(Arena *arena, const Binary *binary);
void binary_close(Binary *binary);
bool program_is_libfuzzer(const char *path);

/* Sets the command and the standard input that run these files, which are absolute. Only libFuzzer takes several. */
void binary_invoke(Arena *arena, const Binary *binary, NameList files, ProcessSpec *spec);
/* Makes the spec run in a scratch folder, under the limit on memory, with the variables and in the image that are
 * given. */
bool binary_confine(Arena *arena, const Binary *binary, const char *folder, ProcessSpec *spec, Error *error);
/* The same, and runs it as process_run does. Being cancelled is a failure. */
bool binary_run(Arena *arena, const Binary *binary, const char *folder, ProcessSpec spec, double *deadline_s,
                ProcessResult *result, Error *error);
/* A copy of the input in that folder, since a target may change its file; NULL if that fails. */
const char *input_copy(Arena *arena, const char *path, const char *folder, Error *error);
/* NAME=`defaults`, then the user's own value, then `required`: of a sanitizer's options, the last counts. */
const char *sanitizer_options(Arena *arena, const Binary *binary, const char *name, const char *defaults,
                              const char *required);
