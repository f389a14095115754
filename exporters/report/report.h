/* Every table and figure, and report.md and report.tex around them. The same input gives the same bytes. */
#pragma once

#include "core/analysis/analysis.h"

typedef struct ReportRequest {
	const char *folder;
	const char *command;               /* that makes it again */
	NameList checksums;                /* lines as sha256sum writes them */
	NameList notes;                    /* the study's */
	void (*on_step)(const char *what); /* may be NULL */
} ReportRequest;

/* Nothing in the folder changes unless all of it can be written. */
bool report_write(Analysis *analysis, const ReportRequest *request, Error *error);
