/* A table of typed cells with its words. The screen and every export render this, and compute nothing. */
#pragma once

#include "core/analysis/claim.h"
#include "core/present/print.h"

typedef enum ColumnType {
	COLUMN_LABEL, /* a name that people need not see again while it repeats */
	COLUMN_NAME,
	COLUMN_TEXT,    /* may be wrapped */
	COLUMN_LIST,    /* joined by ; */
	COLUMN_CAVEATS, /* a list that the legend explains */
	COLUMN_VERDICT,
	COLUMN_SPARK,  /* on the screen alone */
	COLUMN_NUMBER, /* this and the rest hold numbers */
	COLUMN_SECONDS,
	COLUMN_CHANGE,
	COLUMN_PERCENT,
	COLUMN_FIXED, /* two decimals */
	COLUMN_RATIO, /* three, since two could hide which side of a margin it is on */
	COLUMN_P,
} ColumnType;

/* Where room is short, columns go from the bottom of this list up. CSV and JSON have them all. */
typedef enum Priority { DATA_ONLY, ESSENTIAL, IMPORTANT, USEFUL, OPTIONAL } Priority;

typedef struct Column {
	const char *key; /* in CSV and JSON */
	const char *title;
	ColumnType type;
	Priority priority;
	const char *heading; /* spans neighbours that have the same */
} Column;

typedef enum Tone { TONE_PLAIN, TONE_QUIET, TONE_GOOD, TONE_BAD, TONE_HOPEFUL, TONE_WARNING } Tone;

enum { SPARK_POINTS = 32 };

typedef struct Entry {
	const char *text;
	double number;
	const char *shown; /* as people read it */
	const char *mark;  /* a superscript */
	double *spark;     /* SPARK_POINTS heights from 0 to 1 */
	Tone tone;
	bool strong;
	bool spark_is_gap; /* its heights are distances from others, with 0.5 for none */
	bool is_count;     /* so it takes no decimals */
	bool spans;        /* it is the only one under its heading, and may take that room */
} Entry;

typedef struct Row {
	Entry *entries;
	const char *target, *config, *bug; /* what it is about, where that applies */
	const Trial *trial;
	const Claim *claim;          /* NULL where it states none */
	const char *detail;          /* the row in a sentence */
	const char *section;         /* on the screen, rows are listed under it */
	double rank;                 /* on the screen, the whole part orders the sections, and the rest the rows of one */
	const char *earlier_verdict; /* where the last change of the settings altered it */
	const char *search_text;     /* see table_prepare_search */
	MetricId metric;             /* METRIC_COUNT for none */
	bool is_total, needs_a_look;
} Row;

typedef struct LeftOut {
	const char *id, *reason, *put_back;
} LeftOut;

/* A finding for one line of text. */
typedef struct Gist {
	NameList forms; /* from the fullest to the shortest, without a full stop */
	unsigned caveats;
	NameList reservations;
} Gist;

typedef VEC(Gist) GistList;

typedef struct Table {
	Arena *arena; /* holds all of it, but for the trials that rows point to */
	const char *name, *title;
	const char *baseline; /* NULL under --compare */
	VEC(Column) columns;
	VEC(Row) rows;
	ClaimList claims;        /* of all its rows, whatever a filter hides */
	NameList findings;       /* the result in words */
	size_t leading_findings; /* so many of them go before what the rows say */
	const char *status;      /* the result in one word, where it has one */
	bool is_blank;           /* its rows say only that nothing was found */
	bool is_glance;          /* plain text that fits a screen wherever it goes, with gists in place of the findings */
	GistList gists;
	const char *method;
	const char *brief; /* the method in one line */
	NameList notes;
	const char *baseline_note; /* the one among them that only names the baseline, or NULL */
	VEC(LeftOut) left_out;
	double alpha;
	bool columns_chosen; /* by the user: none may be dropped or reshaped */
	size_t cursor;
	Entry unused; /* takes what is put in a column that it lacks */
	Print print;
} Table;

Table *table_new(Arena *arena, const char *name, const char *title, double alpha);
/* A table with the same words, and no columns or rows. */
Table *table_like(const Table *table);
/* A copy in another arena whose rows and columns can be chosen and ordered. It borrows the entries. */
Table *table_borrow(Arena *arena, const Table *table);
void table_add_columns(Table *table, const Column *columns, size_t count);
#define TABLE_COLUMNS(table, columns) table_add_columns(table, columns, COUNT_OF(columns))
/* NULL when there is no such column. */
Column *table_column(const Table *table, const char *key);
Entry *row_entry(const Table *table, const Row *row, const char *key);

/* For a table that has no rows yet, and will have very many: up to `count`, which is above 0. */
void table_reserve_rows(Table *table, size_t count);
/* Adds a row and fills in its target and config columns, if it has them. The functions below fill in the rest. */
Row *table_add_row(Table *table, const char *target, const char *config);
Entry *put_text(Table *table, const char *key, const char *text);
Entry *put_number(Table *table, const char *key, double number);
Entry *put_count(Table *table, const char *key, size_t count);
Entry *put_verdict(Table *table, const char *key, Verdict verdict);
/* Fills the columns of its estimate, test, verdict and caveats that the table has, and returns the verdict's entry. */
Entry *put_claim(Table *table, const Claim *claim);
void put_caveats(Table *table, const char *key, unsigned caveats);
/* A value of a metric: times are shown as times. */
Entry *put_value(Table *table, const char *key, MetricId metric, double value);
void table_add_finding(Table *table, const char *format, ...) PRINTF_LIKE(2, 3);
void table_add_note(Table *table, const char *format, ...) PRINTF_LIKE(2, 3);

/* Fills in `shown` wherever the builder has not. */
void table_format(Table *table);
/* A change in percent, with the table's decimals. */
const char *table_change_text(const Table *table, double percent);
Tone verdict_tone(Verdict verdict);
/* "▲ better" */
const char *verdict_label(Verdict verdict);

static inline bool column_is_numeric(const Column *column)
{
	return column->type >= COLUMN_NUMBER;
}
