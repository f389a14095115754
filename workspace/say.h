/* What is said on standard error, and whether work may go on after it. */
#pragma once

#include "core/base/problem.h"

/* A line, in the characters of the locale. */
void say(const char *format, ...) PRINTF_LIKE(1, 2);

/* As --strict and --keep-going set it. */
typedef struct Tolerance {
	bool strict, keep_going;
} Tolerance;

bool notices_permit(NoticeList notices, Tolerance tolerance, Error *error);
