#pragma once

#include "core/present/table.h"

/* A table of a report, whose methods name the trials left out. Returns the words that had no room in its notes. */
NameList latex_add_report_table(Buffer *out, const Table *table);
