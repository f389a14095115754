/* How the libraries report trouble; they never print. All text here is safe for a terminal. */
#pragma once

#include "core/base/memory.h"

/* The kinds of trouble that a caller treats in a way of their own. No logic reads a message. */
typedef enum Code { CODE_OTHER, CODE_NO_TRIALS, CODE_STALE_STUDY, CODE_CONFIGS_CHOSEN } Code;

/* Why something failed, and what to try. */
typedef struct Error {
	char message[1536];
	Code code;
} Error;

/* Always false, so that a function can `return error_set(...)`. `error` may be NULL. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Adds a line under the message. */
void error_add_line(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);
/* Gives the error that was just set its code; always false too. */
bool error_code(Error *error, Code code);

typedef enum Severity {
	SEVERITY_NOTE,    /* an assumption that the user should know of */
	SEVERITY_WARNING, /* some input was not used: --strict refuses */
	SEVERITY_DAMAGE,  /* an unknown amount of input is lost: only --keep-going goes on */
} Severity;

typedef struct Notice {
	Severity severity;
	const char *text;
	Code code;
	const void *kind; /* the same for notices that differ only in their names and numbers */
} Notice;

typedef VEC(Notice) NoticeList;

void notice_add(Arena *arena, NoticeList *notices, Severity severity, const char *format, ...) PRINTF_LIKE(4, 5);
size_t notices_count(NoticeList notices, Severity least);
