/* Finds the folder or file that holds each trial or table, without its wrappers, and the files that belong to it. */
#pragma once

#include "importers/format/input_file.h"
#include "importers/reading/reading.h"

typedef struct Resident {
	const InputFile *file;
	const char *instance;
} Resident;

typedef struct Home {
	const char *path; /* without the extensions of archives */
	NameList parts;
	size_t outer; /* the leading parts that name the source, or an archive's lone top folder */
	bool is_file;
	Keys keys;      /* that its producer's layout defines */
	size_t defined; /* the last parts, which those keys stand for */
	VEC(Resident) files;
} Home;

typedef VEC(Home *) HomeList;

/* `files` are sorted by path, and all have a format. Those that belong to no trial are listed as skipped. */
HomeList find_homes(Reading *reading, FileList files);
