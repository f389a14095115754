/* Every table and figure, and the documents around them. The same input gives the same bytes. */
#pragma once

#include "exporters/report/parts.h"

typedef struct ReportRequest {
	const char *command; /* that makes it again */
	NameList checksums;  /* lines as sha256sum writes them */
	NameList notes;      /* the study's */
	const char *macros;  /* of the study's outputs */
	Workers workers;
	StepListener *on_step;
} ReportRequest;

/* Adds to `files`, whose names are in the arena. */
bool report_compose(Arena *arena, ReportFiles *files, Analysis *analysis, const ReportRequest *request, Error *error);
