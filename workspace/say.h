/* What is said on standard error, and whether work may go on after it. */
#pragma once

#include "core/base/problem.h"

/* A line, in the characters of the locale. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);

/* A message of several lines. */
void say_error(const Error *error);
/* Says them, the gravest first and those of one kind as one, so that standard error stays within its limit of lines
 * with `spare` left for what follows. `rest` names the place that has all. */
void say_notices(NoticeList notices, size_t spare, const char *rest);

/* As --strict and --keep-going set it. */
typedef struct Tolerance {
	bool strict, keep_going;
} Tolerance;

bool notices_permit(NoticeList notices, Tolerance tolerance, Error *error);
