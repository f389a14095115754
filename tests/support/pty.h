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
/* Waits until the whole screen is that file of tests/fixtures/screens. A screen that never is, is left in the log. */
void pty_await_screen(Pty *pty, const char *name, const char *file, int line);
#define expect_screen(pty, name) pty_await_screen(pty, name, __FILE__, __LINE__)
/* Esc, sent so that the next key is not taken for one with Alt. */
void pty_escape(Pty *pty);
/* Where the screen shows the text, once it does. */
VTermPos pty_find(Pty *pty, const char *text);
VTermScreenCell pty_cell(const Pty *pty, VTermPos place);
/* An SGR report: 0 is the left button, 2 the right one, and 64 and 65 the wheel. */
void pty_mouse(Pty *pty, int button, VTermPos place, bool released);
void pty_click(Pty *pty, const char *text);
/* Waits for the command to end, frees the terminal and returns the wait status. `transcript` may be NULL. */
int pty_finish(Pty *pty, const char **transcript);
