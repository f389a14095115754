#include "tui/terminal/input.h"

#include "core/base/unicode.h"

#include <curses.h>

/* How long the rest of a sequence may take: after Esc, which may be a key, and once it is surely a sequence. */
enum { ESCAPE_DELAY_MS = 20, SEQUENCE_DELAY_MS = 250, MOST_PARAMETERS = 3 };

/* Terminals do not always send what their entry says. */
static void define_usual_keys(void)
{
	static const struct {
		const char *sequence;
		int code;
	} keys[] = {{"\033[A", KEY_UP},     {"\033[B", KEY_DOWN},   {"\033[C", KEY_RIGHT},  {"\033[D", KEY_LEFT},
	            {"\033[H", KEY_HOME},   {"\033[F", KEY_END},    {"\033OH", KEY_HOME},   {"\033OF", KEY_END},
	            {"\033[1~", KEY_HOME},  {"\033[4~", KEY_END},   {"\033[5~", KEY_PPAGE}, {"\033[6~", KEY_NPAGE},
	            {"\033[3~", KEY_DC},    {"\033[Z", KEY_BTAB},   {"\033OP", KEY_F(1)},   {"\033OQ", KEY_F(2)},
	            {"\033OR", KEY_F(3)},   {"\033OS", KEY_F(4)},   {"\033[11~", KEY_F(1)}, {"\033[12~", KEY_F(2)},
	            {"\033[13~", KEY_F(3)}, {"\033[14~", KEY_F(4)}, {"\033[17~", KEY_F(6)}, {"\033[21~", KEY_F(10)}};
	EACH (key, keys, COUNT_OF(keys))
		if (!key_defined(key->sequence))
			define_key(key->sequence, key->code);
}

void input_prepare(void)
{
	keypad(stdscr, TRUE);
	nodelay(stdscr, TRUE);
	set_escdelay(ESCAPE_DELAY_MS);
	define_usual_keys();
	/* Curses reads the mouse only in the form that the terminal's entry names, which over SSH is often not the one
	 * sent. */
	keyok(KEY_MOUSE, FALSE);
}

static int next_within(int milliseconds)
{
	timeout(milliseconds);
	int code = getch();
	timeout(0);
	return code;
}

static uint32_t rest_of_character(int first)
{
	char bytes[5] = {(char)first};
	for (int i = 1, next; i < (first >= 0xf0   ? 4
	                           : first >= 0xe0 ? 3
	                                           : 2) &&
	                      (next = next_within(SEQUENCE_DELAY_MS)) != ERR;
	     i++)
		bytes[i] = (char)next;
	const char *at = bytes;
	return utf8_next(&at);
}

static Input mouse_report(const int *numbers, bool released)
{
	enum { MODIFIERS = 4 | 8 | 16, LEFT = 0, RIGHT = 2, ANY_RELEASED = 3, WHEEL_UP = 64, WHEEL_DOWN = 65 };
	int button = numbers[0] & ~MODIFIERS;
	Gesture gesture = button == WHEEL_UP                                       ? GESTURE_WHEEL_UP
	                  : button == WHEEL_DOWN                                   ? GESTURE_WHEEL_DOWN
	                  : button == ANY_RELEASED || (button == LEFT && released) ? GESTURE_RELEASE
	                  : button == LEFT                                         ? GESTURE_PRESS
	                  : button == RIGHT && !released                           ? GESTURE_RIGHT_CLICK
	                                                                           : GESTURE_NONE;
	return (Input){.gesture = gesture, .x = numbers[1] - 1, .y = numbers[2] - 1};
}

/* After Esc and [. Terminals that lack SGR reports send M and three bytes, and Linux's console F keys as [ and a
 * letter. */
static Input rest_of_control_sequence(void)
{
	int numbers[MOST_PARAMETERS] = {0}, count = 0, first = next_within(SEQUENCE_DELAY_MS), code = first;
	if (first == 'M') {
		EACH (number, numbers, MOST_PARAMETERS)
			*number = next_within(SEQUENCE_DELAY_MS) - ' ';
		return mouse_report(numbers, false);
	}
	if (first == '[')
		next_within(SEQUENCE_DELAY_MS);
	for (; code != ERR && code < '@' && code != '$'; code = next_within(SEQUENCE_DELAY_MS)) {
		count += code == ';';
		if (is_digit((char)code) && count < MOST_PARAMETERS)
			numbers[count] = MIN(10 * numbers[count] + code - '0', 100000);
	}
	return first == '<' && (code == 'M' || code == 'm') ? mouse_report(numbers, code == 'm') : (Input){0};
}

/* Up to BEL or Esc and \. Nothing follows if it was a key with Alt. */
static void skip_string(void)
{
	int code = next_within(ESCAPE_DELAY_MS);
	while (code != ERR && code != '\a' && code != KEY_CODE_ESCAPE)
		code = next_within(ESCAPE_DELAY_MS);
	if (code == KEY_CODE_ESCAPE)
		next_within(ESCAPE_DELAY_MS);
}

/* Esc with more behind it is a sequence or a key with Alt, and no part of that may be taken for a command. */
static Input rest_of_escape(void)
{
	int next = getch();
	if (next == ERR || next == KEY_CODE_ESCAPE) {
		if (next != ERR)
			ungetch(next);
		return (Input){KEY_CODE_ESCAPE};
	}
	if (next == '[')
		return rest_of_control_sequence();
	if (next == 'O' || next == 'N')
		while ((next = next_within(ESCAPE_DELAY_MS)) != ERR && next < '@')
			continue;
	else if (next <= 0xff && next && strchr("]P_^X", next))
		skip_string();
	else if (next >= 0xc0 && next <= 0xff)
		rest_of_character(next);
	return (Input){0};
}

static uint32_t key_of(int code)
{
	static const struct {
		int code;
		KeyCode key;
	} keys[] = {{KEY_UP, KEY_CODE_UP},         {KEY_DOWN, KEY_CODE_DOWN},     {KEY_LEFT, KEY_CODE_LEFT},
	            {KEY_RIGHT, KEY_CODE_RIGHT},   {KEY_PPAGE, KEY_CODE_PAGE_UP}, {KEY_NPAGE, KEY_CODE_PAGE_DOWN},
	            {KEY_HOME, KEY_CODE_HOME},     {KEY_END, KEY_CODE_END},       {KEY_BACKSPACE, KEY_CODE_BACKSPACE},
	            {0x7f, KEY_CODE_BACKSPACE},    {'\b', KEY_CODE_BACKSPACE},    {KEY_DC, KEY_CODE_DELETE},
	            {KEY_BTAB, KEY_CODE_BACK_TAB}, {KEY_ENTER, KEY_CODE_ENTER},   {'\r', KEY_CODE_ENTER}};
	EACH (entry, keys, COUNT_OF(keys))
		if (entry->code == code)
			return entry->key;
	if (code >= KEY_F(1) && code <= KEY_F(FUNCTION_KEYS))
		return FUNCTION_KEY((uint32_t)(code - KEY_F0));
	return code > 0xff ? KEY_CODE_NONE : code >= 0xc0 ? rest_of_character(code) : (uint32_t)code;
}

bool input_read(Input *input)
{
	int code = getch();
	if (code != ERR)
		*input = code == KEY_CODE_ESCAPE ? rest_of_escape() : (Input){key_of(code)};
	return code != ERR;
}

bool input_is_waiting(void)
{
	int code = getch();
	return code != ERR && ungetch(code) == OK;
}
