/* The formats of tables. A new one is a file in this folder and a row in table_format.c. */
#pragma once

#include "core/tables/tables.h"
#include "themes/glyphs.h"

typedef struct TableStyle {
	Glyphs glyphs;
	bool standalone;
	int width; /* of the terminal that text goes to, else 0 */

} TableStyle;

typedef void TableWriter(Buffer *out, const Table *table, TableStyle style);

typedef struct TableFormat {
	const char *name;
	const char *extensions; /* separated by spaces, the usual one first */
	TableWriter *write;
	bool for_papers;        /* it takes a table's paper shape */
	bool is_data;           /* for programs, with every column */
	const char *only_table; /* the one that it suits; NULL for all */
} TableFormat;

extern const TableFormat table_formats[];
extern const size_t table_format_count;
TableWriter write_text_table, write_csv_table, write_latex_table, write_markdown_table, write_json_table,
    write_junit_table, write_html_table;
/* False, with the formats that would do, if the table cannot be written in it. Both may be NULL. */
bool table_format_suits(const TableFormat *format, const char *name, const TableSpec *spec, Error *error);
/* By its name or an extension; NULL when there is none. */
const TableFormat *table_format_named(const char *name);

typedef struct TableRequest {
	const TableSpec *spec;
	const TableFormat *format;
	const char *sort;    /* a column's key, or NULL */
	const char *columns; /* in place of those in the settings; may be NULL, or empty for all */
	const char *filter;  /* in words, for the note; NULL for none */
	/* Drops the rows that the filter hides; false if it cannot tell which. */
	bool (*narrow)(void *context, Table *table, Error *error);
	void *context;
} TableRequest;

/* The table as it is to be written: built, filtered, sorted, and with its columns chosen or in its paper shape. */
Table *table_prepare(Arena *arena, Analysis *analysis, const TableRequest *request, Error *error);
/* The same from a table that is built already, which it changes. */
Table *table_arrange(Table *table, const Analysis *analysis, const TableRequest *request, Error *error);

/* For the writers: what each caveat in the table means, and a line for each trial left out. */
NameList caveat_legend(const Table *table);
NameList left_out_lines(const Table *table);
/* A column's title with its heading, where there is one line for both. */
const char *column_full_title(Arena *arena, const Column *column);
/* Whether people are shown the column in an export. */
bool column_is_printed(const Table *table, size_t column);
