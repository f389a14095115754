/* What report.md, report.tex and report.html say, and in which order: the answer first. */
#pragma once

#include "exporters/document/document.h"
#include "exporters/report/methods.h"
#include "exporters/report/request.h"

/* `lead` has the table that the conclusion rests on. */
Document report_outline(Arena *arena, Analysis *analysis, const ReportRequest *request, PartList parts,
                        const Part *lead, Methods methods);
