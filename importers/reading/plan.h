/* How the rows of a region become series: which column holds what. */
#pragma once

#include "importers/format/producers.h"
#include "importers/format/series_set.h"
#include "importers/grid/clock.h"

typedef struct KeyColumn {
	Key key;
	int column;      /* -1 where the key has its value already */
	bool fills_down; /* an empty cell repeats the one above, as merged cells do */
} KeyColumn;

enum { MOST_KEYS = 24 };

typedef struct TablePlan {
	Region region;
	int column[ROLE_COUNT]; /* -1 for none; keys are not among them */
	int more_crashes;       /* a column that is added to the crashes, or -1 */
	int missed;             /* a column that is taken from the coverage, which is then a total, or -1 */
	int denominator;        /* the size of the map, or -1 */
	KeyColumn keys[MOST_KEYS];
	size_t key_count;
	const Producer *producer;
	const char *measurement; /* of a further column of coverage */
	Unit unit;
	double time_unit_s; /* 0 unless the header says */
	bool time_is_duration;
	bool numbers_rows;     /* no column tells the trials apart, so their order does */
	bool numbers_curves;   /* with numbers_rows: a trial lasts until the clock starts again */
	size_t skipped_before; /* earlier rows only give the keys that fill down */
	bool lacks_keys;       /* those past MOST_KEYS */
	bool is_melted;        /* one of many columns of values: an empty cell is no trial */
} TablePlan;

/* With no column yet, and the region's own keys. */
TablePlan plan_new(Region region);
void plan_add_key(TablePlan *plan, Key key, int column);
/* Whether a key has that role by its name or its format. */
bool plan_has_key(const TablePlan *plan, Role role);
