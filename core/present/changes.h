/* Which verdicts a change of the settings has altered. */
#pragma once

#include "core/present/table.h"

typedef struct Changes {
	size_t compared;
	NameList altered; /* "dict on lua: promising → better" */
} Changes;

/* Sets earlier_verdict in the rows of `table` whose verdict is not that of the same row in `before`. */
Changes table_mark_changes(Table *table, const Table *before);
/* "2 verdicts changed: …"; empty where no row could be compared. */
const char *words_changes(Arena *arena, Changes changes);
