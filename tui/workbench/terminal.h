/* The terminal: the only code that uses curses. It is restored on every way out. */
#pragma once

#include "exporters/canvas.h"

/* Keys beyond Unicode. */
typedef enum KeyCode {
	KEY_CODE_NONE = 0,
	KEY_CODE_TAB = '\t',
	KEY_CODE_ENTER = '\n',
	KEY_CODE_ESCAPE = 27,
	KEY_CODE_UP = 0x110000,
	KEY_CODE_DOWN,
	KEY_CODE_LEFT,
	KEY_CODE_RIGHT,
	KEY_CODE_PAGE_UP,
	KEY_CODE_PAGE_DOWN,
	KEY_CODE_HOME,
	KEY_CODE_END,
	KEY_CODE_BACKSPACE,
	KEY_CODE_DELETE,
	KEY_CODE_BACK_TAB,
	KEY_CODE_HELP,
} KeyCode;

#define CONTROL(letter) ((uint32_t)(letter)&0x1f)

typedef enum EventKind { EVENT_KEY, EVENT_RESIZE, EVENT_WAKE, EVENT_TIMEOUT, EVENT_INTERRUPT, EVENT_HANGUP } EventKind;

typedef struct Event {
	EventKind kind;
	uint32_t key;
} Event;

/* Whether there is a screen to draw on, and a keyboard, even if data come on standard input. */
bool terminal_is_usable(void);
/* For a locale that is named but not installed, as SSH often brings along: goes by its name. */
void terminal_assume_utf8(void);
/* Lowers the glyphs to what the terminal and the locale can show, unless the user insists. */
bool terminal_open(Glyphs *glyphs, bool glyphs_chosen, Error *error);
void terminal_close(void);
/* Safe in a signal handler, and when the terminal is not open. */
void terminal_rescue(void);

/* False if the terminal has no colours, or NO_COLOR is set; it is then monochrome whatever the theme. */
bool terminal_has_colors(void);
void terminal_use_theme(const Theme *theme);
Rect terminal_size(void);
/* Sends only what differs from the last time. A cursor at x below 0 is hidden. */
void terminal_show(const Canvas *canvas, int cursor_x, int cursor_y);
void terminal_repaint(void);
/* Blocks, without using the processor. A timeout below 0 is none. */
Event terminal_wait(int timeout_ms);
bool terminal_key_waiting(void);
/* Makes terminal_wait return. Any thread may call it. */
void terminal_wake(void);
/* To the clipboard of the machine that the user sits at, by OSC 52. */
void terminal_copy(Span text);
