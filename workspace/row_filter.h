/* --filter and the workbench's /: a pattern, or else words and fields such as `config:dict execs<100`. */
#pragma once

#include "exporters/table/table_format.h"

/* An empty or NULL text keeps every row. False for a bad pattern. */
bool request_filter(TableRequest *request, const char *text, Error *error);
void request_release_filter(TableRequest *request);
