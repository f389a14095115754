/* Tables that each hold one curve, and what they are to each other. */
#pragma once

#include "core/base/map.h"
#include "importers/format/input_file.h"

/* Start from a zeroed one. The functions pass over a file of another kind. */
typedef struct CurveFiles {
	Arena arena;
	Map by_path;
	Map numbered;                  /* the paths of numbered runs, without the number and the extension */
	Map main_folders, main_places; /* of those that give way to no other file */
} CurveFiles;

/* `file` must outlive the set. */
void curve_files_add(CurveFiles *curves, const InputFile **file);
void curve_files_add_main(CurveFiles *curves, const InputFile *file);
void curve_files_free(CurveFiles *curves);

/* Why the file is no trial, but made from others beside it; else NULL. */
const char *curve_derivation(CurveFiles *curves, const InputFile *file);
/* Whether it is a trial like the main ones. Each fuzzer may write its curves in its own way, into its own folder. */
bool curve_is_fellow(CurveFiles *curves, const InputFile *file);
