/* The tables. A new one is a file in this folder and a row in tables.c. */
#pragma once

#include "core/analysis/comparison.h"
#include "core/present/table.h"

/* Adds the columns, rows and words. False when the data cannot support the table. */
typedef bool TableBuilder(Table *table, Analysis *analysis, Error *error);
/* The same rows in the shape that papers use. */
typedef Table *TableShaper(const Table *data, const Analysis *analysis);

/* Cuts a table down for a first look at it, in plain text. */
typedef void TableGlancer(Table *table, Analysis *analysis, bool keeps_rows);

/* The particular settings on which a verdict rests. */
#define TEST_SETTINGS "test correction family alpha"
#define VERDICT_SETTINGS "metric goal seed-coverage " TEST_SETTINGS

typedef struct TableSpec {
	const char *name, *title;
	TableBuilder *build;
	TableShaper *paper;   /* NULL where the rows serve as they are */
	TableGlancer *glance; /* may be NULL */
	bool text_as_paper;   /* plain text takes that shape too */
	bool lists_left_out_itself;
	bool counts_own_edges; /* whatever the measurement */
	bool names_baseline;   /* its method does */
	bool is_of_history;    /* so it has no baseline, and tells of provenance and order itself */
	bool has_own_verdicts; /* which --fail-on takes in place of the summary's */
	const char *takes;     /* the particular settings that it uses, beside those of the verdicts in its left-out list */
	bool (*applies)(const Analysis *analysis); /* false where a report need not miss it; NULL for always */
	/* For the help and the manual: */
	const char *columns; /* of CSV and JSON */
	const char *more;    /* sentences after the title, or NULL */
	const char *example; /* the words after its name; NULL where the demo will do */

} TableSpec;

extern const TableSpec table_specs[];
extern const size_t table_spec_count;
/* Two that have no name on the command line: the first screen, and the summary in the Smite script's columns. */
extern const TableSpec overview_spec, smite_spec;

/* NULL when there is none of that name. */
const TableSpec *table_named(const char *name);
/* NULL when the data cannot support the table. */
Table *table_build(Arena *arena, const TableSpec *spec, Analysis *analysis, Error *error);

TableBuilder build_summary, build_overview, build_smite, build_trials, build_groups, build_coverage, build_ranking,
    build_pairs, build_paired, build_ratio, build_power, build_bugs, build_phases, build_measurements, build_checks,
    build_sources, build_readings, build_horizons, build_union, build_overlap, build_left_out, build_overall,
    build_gate, build_trend, build_sequential, build_code, build_relcov, build_main, build_live, build_curves,
    build_factors, build_best, build_experiments;
TableGlancer glance_at_summary;
TableShaper shape_coverage, shape_bugs, shape_main;
/* Whether the table main is of times to bugs. */
bool main_is_of_bugs(const Analysis *analysis);
