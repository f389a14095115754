/* What a report takes beside the analysis. */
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
