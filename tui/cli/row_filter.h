/* --filter and the workbench's /, as a TableRequest wants them. */
#pragma once

#include "exporters/table/table_format.h"

/* An empty or NULL pattern keeps every row. False for a bad one. */
bool request_filter(TableRequest *request, const char *pattern, Error *error);
void request_release_filter(TableRequest *request);
