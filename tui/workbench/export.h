/* What the screen shows, written by the same code as on the command line. */
#pragma once

#include "exporters/table/table_format.h"
#include "tui/workbench/state.h"

/* The table behind the current view. */
const TableSpec *exported_spec(Workbench *bench);
/* With the screen's filter, and its order if it shows that table. Release the request's filter afterwards. */
TableRequest screen_request(Workbench *bench, const TableSpec *spec, const TableFormat *format);
bool render_table(Workbench *bench, const TableSpec *spec, const TableFormat *format, Buffer *out, Error *error);
