/* The terminal's life: it is restored on every way out. Only this folder uses curses. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"
#include "themes/glyphs.h"
#include "tui/terminal/input.h"

typedef enum EventKind {
	EVENT_INPUT,
	EVENT_RESIZE,
	EVENT_WAKE,
	EVENT_TIMEOUT,
	EVENT_INTERRUPT,
	EVENT_HANGUP
} EventKind;

typedef struct Event {
	EventKind kind;
	Input input;
} Event;

/* Terminals drop a longer OSC 52 without a word: many take 100,000 bytes, and base64 makes four of three. */
enum { MOST_BYTES_COPIED = 74994 };

/* Whether there is a screen to draw on, and a keyboard, even if data come on standard input. */
bool terminal_is_usable(void);
/* For a locale that is named but not installed, as SSH often brings along: goes by its name. */
void terminal_assume_utf8(void);
bool terminal_has_unicode(void);
/* The finest that the terminal's type and the locale promise. */
Glyphs terminal_best_glyphs(void);
bool terminal_open(bool with_mouse, Error *error);
void terminal_close(void);
/* Safe in a signal handler, and when the terminal is not open. */
void terminal_rescue(void);

/* Blocks, without using the processor. A timeout below 0 is none. */
Event terminal_wait(int timeout_ms);
/* Makes terminal_wait return. Any thread may call it. */
void terminal_wake(void);
/* To the clipboard of the machine that the user sits at, by OSC 52. */
void terminal_copy(Span text);
