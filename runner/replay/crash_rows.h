/* Writes the table that importers/format/crash_table.c reads. */
#pragma once

#include "runner/replay/triage.h"

/* A row for each trial and bug. With a depth of 0 there is one for each stack, so that the reader can name the bugs. */
void crash_rows_write(Buffer *out, const Triage *triage, int depth);
