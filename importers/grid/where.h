/* --where, on the columns of a table or the keys of a series. */
#pragma once

#include "importers/grid/sheet.h"

#define LEFT_OUT_BY_WHERE "--where leaves it out"

/* What a file has under a name that --where gives. */
typedef struct WhereTally {
	const char *key;  /* of the setting */
	const char *name; /* of the column */
	NameList seen;    /* the first few values, and all that are listed */
	size_t left_out;
} WhereTally;
typedef VEC(WhereTally) WhereTallies;

typedef struct Condition {
	int column;
	NameList listed;
	bool is_negated;
	WhereTally tally;
} Condition;
typedef VEC(Condition) ConditionList;

/* One for each --where that names a column of the header. */
ConditionList conditions_for(Arena *arena, const Settings *settings, NameList header);
/* Whether it lets the value pass, which is tallied. Equal numbers match, however they are written. */
bool condition_admits(Arena *arena, Condition *condition, Span value);
/* The values that a --where lists and that were never seen. */
NameList where_unseen(Arena *arena, const SettingEntry *setting, const char *name, NameList seen);

/* Adds a copy. */
void where_tally_keep(Arena *arena, WhereTallies *tallies, const WhereTally *tally);
