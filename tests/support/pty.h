/* The real program in a pseudo-terminal, with libvterm as the screen. */
#pragma once

#include "tests/support/test.h"

#include <vterm.h>

typedef struct Pty {
	int master;
	pid_t child;
	VTerm *screen;
	Buffer received; /* every byte so far */
} Pty;

/* Runs a shell command on a terminal of that size. */
Pty *pty_start(int columns, int rows, const char *command);
void pty_type(Pty *pty, const char *keys);
void pty_resize(Pty *pty, int columns, int rows);
const char *pty_text(const Pty *pty);
/* Takes what comes within that time. False once the terminal is closed. */
bool pty_pump(Pty *pty, int milliseconds);
/* Waits until the screen shows the text, or no longer does, and fails if that never comes. */
void pty_await(Pty *pty, const char *text, bool wanted, const char *file, int line);
#define expect(pty, text) pty_await(pty, text, true, __FILE__, __LINE__)
#define expect_gone(pty, text) pty_await(pty, text, false, __FILE__, __LINE__)
/* Waits for the command to end, frees the terminal and returns the wait status. `transcript` may be NULL. */
int pty_finish(Pty *pty, const char **transcript);
