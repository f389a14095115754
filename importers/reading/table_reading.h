/* How a table is read: what each column is or that it is ignored, and which rows count. */
#pragma once

#include "core/model/account.h"
#include "importers/grid/lexicon.h"
#include "importers/grid/region.h"
#include "importers/grid/where.h"

enum { MOST_KEYS = 24, MOST_HEADING_KEYS = MOST_UPPER_ROWS + 2 };

/* The keys that a reading makes up: a row's number, the name over a column of a wide table, and its place under that.
 */
#define PLACE_KEY "place"
#define ROW_KEY "row"
#define HEADER_KEY "header"

typedef struct ColumnReading {
	const char *name;
	Role role;
	const char *why; /* see ReadingItem */
	/* Of a name: */
	Force force;
	bool fills_down; /* an empty cell repeats the one above, as merged cells do */
	/* Of a time: */
	double unit_s;    /* 0 unless the header says */
	bool is_duration; /* a trial's only row gives its length */
	/* Of a result: */
	Unit unit;
	const char *measurement;     /* unless it is the main one */
	Keys keys;                   /* that the names above it give its series */
	double at_s;                 /* the time that its name gives, or unknown */
	int clock, missed, map_size; /* the columns that go with it; -1 for none */
	const bool *not_run;         /* for each row that counts; may be NULL */
} ColumnReading;

/* What tells the trials apart. */
typedef enum Numbering { NUMBERED_BY_NAME, NUMBERED_BY_ROW, NUMBERED_BY_RESTART } Numbering;

typedef struct TableReading {
	Region region; /* with the rows that count */
	VEC(ColumnReading) columns;
	ReadingItems ignored_rows;
	WhereTallies where;
	Numbering numbering;
	const Lexicon *words;
	bool is_wide;       /* it has a column for each trial, config or time, and an empty cell is nobody's */
	bool has_producer;  /* that is known */
	bool is_logged;     /* rows are in the order of writing */
	bool is_written;    /* by a program: a row without a value is no fault */
	bool keeps_highest; /* several clients take turns to report their coverage */
	bool has_open_end;  /* its last column is ignored text, in which a stray delimiter does no harm */
	bool only_finders;  /* see BugLog */
} TableReading;

/* Whether its cells tell series apart. */
static inline bool column_is_key(const ColumnReading *column)
{
	if (column->role == ROLE_MEASUREMENT)
		return column->force != FORCE_DEFINES;
	return column->role < ID_ROLES || column->role == ROLE_SEED || column->role == ROLE_MACHINE ||
	       column->role == ROLE_FACTOR || column->role == ROLE_NONE;
}

/* The first column with that role that is no key, or -1. */
int table_reading_column(const TableReading *reading, Role role);
/* Adds an item for each column, with a few of its cells, and those of the ignored rows. All is copied. */
void table_reading_describe(Arena *arena, const TableReading *reading, ReadingItems *items);

static inline bool is_made_up_key(const char *name)
{
	return text_among(name, ROW_KEY " " HEADER_KEY " " PLACE_KEY);
}
