/* The files of a report, and the folder that they replace an earlier report in. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

/* Where a study's outputs go. */
#define OUTPUTS_FOLDER "paper/"

typedef struct ReportFile {
	const char *name; /* within the folder */
	Buffer content;
} ReportFile;

typedef VEC(ReportFile *) ReportFiles;

/* The caller fills the buffer. */
Buffer *report_file(Arena *arena, ReportFiles *files, const char *name);
void report_files_free(ReportFiles files);
/*
 * Nothing in the folder changes unless all can be written.
 * It removes what an earlier report wrote and this one does not; refuses to replace a file that no report wrote.
 * One that was edited since stays, and a notice says where the new one is.
 */
bool report_files_write(Arena *arena, ReportFiles files, const char *path, NoticeList *notices, Error *error);
