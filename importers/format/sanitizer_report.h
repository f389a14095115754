/* The report of a sanitizer or of libFuzzer, line by line, among any other output. */
#pragma once

#include "core/model/crash.h"

#define KIND_TIMEOUT "timeout"
#define KIND_OUT_OF_MEMORY "out-of-memory"

/* Start from a zeroed one. A further report replaces it. */
typedef struct SanitizerReport {
	Arena arena;
	Crash crash;      /* its kind is NULL before a report begins */
	bool lacks_names; /* its top frame is only an address */
	bool in_stack, past_stack;
	bool is_undefined;   /* UBSan's, which a program may survive */
	bool is_backtrace;   /* Rust's own, with each place on a line of its own */
	Frame pending;       /* of that, until its place is read */
	char assertion[200]; /* the place of one that failed just before the report */
} SanitizerReport;

void sanitizer_report_read(SanitizerReport *report, Span line);
/* Frees it, and leaves it ready for use. */
void sanitizer_report_clear(SanitizerReport *report);
