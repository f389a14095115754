/* What report.md, report.tex and report.html say, and in which order: the answer first. */
#pragma once

#include "exporters/report/draft.h"
#include "exporters/report/methods.h"
#include "exporters/report/request.h"

/* Fills in the draft's document. */
void report_outline(ReportDraft *draft, const ReportRequest *request, Methods methods);
