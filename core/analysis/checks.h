/* A reviewer's checklist. A new check is a function and a row in checks.c. */
#pragma once

#include "core/analysis/analysis.h"

typedef enum CheckStatus { CHECK_PASS, CHECK_WARN, CHECK_UNKNOWN } CheckStatus;

typedef struct Finding {
	CheckStatus status;
	const char *detail;
} Finding;

typedef struct Check {
	const char *name;
	Finding (*run)(Arena *arena, const Analysis *analysis, const Scope *scope); /* the analysis must be flagged */

} Check;

extern const Check checks[];
extern const size_t check_count;
