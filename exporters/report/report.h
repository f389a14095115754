/* Every table and figure, and the documents around them. The same input gives the same bytes. */
#pragma once

#include "exporters/report/request.h"

/* Adds to `files`, whose names are in the arena. */
bool report_compose(Arena *arena, ReportFiles *files, Analysis *analysis, const ReportRequest *request, Error *error);
