/* A table's reading while it is proposed. A column is open until it has a role, or a reason to be ignored. */
#pragma once

#include "importers/guess/meaning.h"
#include "importers/reading/table_reading.h"

typedef enum Content { CONTENT_NOTHING, CONTENT_NUMBERS, CONTENT_DATES, CONTENT_WORDS } Content;

typedef struct ProposedColumn {
	ColumnReading *as;
	int index;
	Meaning meaning;
	Content content;
	Partition by_cell; /* see column_partition */
	bool is_stated;    /* by --column */
	bool is_filter;    /* --where names it, so it is no result */
} ProposedColumn;

/* Why a table has no reading. */
typedef struct Doubt {
	const char *cause; /* NULL where it has one */
	RemedyList remedies;
	bool is_derived;  /* it was made from the trials, and is none of them */
	bool is_labelled; /* it names configs or trials, so it was meant to be read */
	bool asks;        /* it holds trials, in one of several ways */
} Doubt;

typedef struct Proposal {
	Arena *arena;
	const Settings *settings;
	TableReading reading;
	VEC(ProposedColumn) columns;
	NoticeList notices; /* without the file's name */
	Doubt doubt;
	const char *producer;
	unsigned stated_roles;
	bool is_sure; /* its names say that it holds results */
} Proposal;

bool is_number_cell(Span cell);
/* With every column open, but those that --column ignores. */
void proposal_begin(Proposal *proposal, Region region);

static inline bool is_open(const ProposedColumn *column)
{
	return column->as->role == ROLE_IGNORED && !column->as->why;
}

/* The open column that is meant for the role; may be NULL. */
ProposedColumn *best_column(const Proposal *proposal, Role role);
/* The first that has been given it, by its name where that is a key's; may be NULL. */
ProposedColumn *column_with(const Proposal *proposal, Role role);
/* Whether it is open and holds numbers, and its name gives them no meaning but that of a result. */
bool is_value_column(const ProposedColumn *column);
bool has_clock(const Proposal *proposal);
/* The rows that count, by what they hold in the column. It is worked out once. */
Partition column_partition(const Proposal *proposal, ProposedColumn *column);
/* The rows by what they hold in the keys but one, which may be NULL, and in a column of measurements. */
Partition series_but(Arena *arena, const Proposal *proposal, const ProposedColumn *left_out);

/* These pass over NULL. */
void give_role(ProposedColumn *column, Role role);
void ignore_column(ProposedColumn *column, const char *why);
/* Gives the role, and a note says on what ground. */
#define ASSUME(proposal, column, role, ground) \
	do { \
		give_role(column, role); \
		(column)->as->why = ground; \
		notice_add((proposal)->arena, &(proposal)->notices, SEVERITY_NOTE, " %s is taken for %s: " ground, \
		           (column)->as->name, role_words(role)); \
	} while (0)
/* Makes it a result, with its unit and the columns that go with it. */
void take_result(Proposal *proposal, ProposedColumn *column);

/* Gives the proposal up. Always false. */
bool refuse(Proposal *proposal, bool asks, const char *format, ...) PRINTF_LIKE(3, 4);
/* Adds the remedy --column ROLE=NAME. */
void offer_role(Proposal *proposal, Role role, const char *name);
