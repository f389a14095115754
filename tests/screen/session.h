/* Opening and leaving the workbench. */
#pragma once

#include "tests/support/pty.h"
#include "tests/support/run.h"

static inline Pty *open_on(int columns, int rows, const char *arguments)
{
	Pty *pty = pty_start(columns, rows, TEXT("exec $FUZZSTAT %s", arguments));
	expect(pty, "q quit");
	return pty;
}

/* Returns all that the terminal was sent. */
static inline const char *quit(Pty *pty)
{
	const char *transcript = "";
	pty_type(pty, "Q");
	assert_int_equal(pty_finish(pty, &transcript), 0);
	return TEXT("%s", transcript);
}
