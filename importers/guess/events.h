/* Tables whose time is no clock, but tells when each of several things was found in a trial. */
#pragma once

#include "importers/guess/columns.h"

typedef struct Events {
	int column;   /* that names what was found; -1 for a table of another kind */
	bool is_sure; /* the table marks what was never found by an empty time, and has no other number */
} Events;

Events events_of(const Region *region, ColumnList columns);
