/* The files of a report, and the folder that they replace an earlier report in. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

typedef struct ReportFile {
	const char *name; /* within the folder */
	Buffer content;
} ReportFile;

typedef VEC(ReportFile *) ReportFiles;

/* The caller fills the buffer. */
Buffer *report_file(Arena *arena, ReportFiles *files, const char *name);
/* Letters, digits, - and _ alone, and different for different names. */
const char *file_safe_name(Arena *arena, const char *name);
/* Removes what an earlier report wrote and this one does not; refuses to replace a file that no report wrote. */
bool report_files_write(ReportFiles files, const char *folder, Error *error);
