/* Keys and mouse reports, from the bytes that a terminal sends. */
#pragma once

#include "core/base/memory.h"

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
	KEY_CODE_F1, /* the other function keys follow */
} KeyCode;

enum { FUNCTION_KEYS = 12 };

#define FUNCTION_KEY(number) ((uint32_t)KEY_CODE_F1 + (number)-1)
#define CONTROL(letter) ((uint32_t)(letter)&0x1f)

typedef enum Gesture {
	GESTURE_NONE,
	GESTURE_PRESS,
	GESTURE_RELEASE,
	GESTURE_RIGHT_CLICK,
	GESTURE_WHEEL_UP,
	GESTURE_WHEEL_DOWN,
} Gesture;

/* A key or a gesture; neither for a sequence that means nothing to us. */
typedef struct Input {
	uint32_t key;
	Gesture gesture;
	int x, y;
} Input;

/* Once curses has started. */
void input_prepare(void);
/* False if nothing has come. */
bool input_read(Input *input);
bool input_is_waiting(void);
