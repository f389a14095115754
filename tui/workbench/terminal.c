#include "tui/workbench/terminal.h"

#include "core/base/unicode.h"
#include "tui/workbench/terminfo.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <fcntl.h>
#include <langinfo.h>
#include <locale.h>
#include <nettle/base64.h>
#include <poll.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

enum { ESCAPE_DELAY_MS = 25, MOST_EMPTY_READS = 50 };

static struct {
	SCREEN *screen;
	FILE *keyboard;
	int wake[2];
	struct termios modes;
	char farewell[200]; /* what undoes our changes, made ready for a signal handler */
	volatile sig_atomic_t is_open, resized, suspended, interrupted, hung_up;
	attr_t attributes[2][INK_COUNT]; /* plain, and in the selected row */
	short pairs[2][INK_COUNT];
} terminal = {.wake = {-1, -1}};

bool terminal_is_usable(void)
{
	const char *type = getenv("TERM");
	if (!isatty(STDOUT_FILENO) || text_equal(type, "dumb"))
		return false;
	int keyboard = isatty(STDIN_FILENO) ? dup(STDIN_FILENO) : open("/dev/tty", O_RDONLY | O_CLOEXEC);
	return keyboard >= 0 && !close(keyboard);
}

void terminal_assume_utf8(void)
{
	static const char *const variables[] = {"LC_ALL", "LC_CTYPE", "LANG"};
	const char *name = NULL;
	EACH (variable, variables, COUNT_OF(variables))
		name = name && *name ? name : getenv(*variable);
	if (name && (strcasestr(name, "utf-8") || strcasestr(name, "utf8")))
		setlocale(LC_CTYPE, "C.UTF-8");
}

void terminal_wake(void)
{
	int cause = errno;
	while (write(terminal.wake[1], "", 1) < 0 && errno == EINTR)
		continue;
	errno = cause;
}

void terminal_rescue(void)
{
	if (!terminal.is_open)
		return;
	terminal.is_open = false;
	if (write(STDOUT_FILENO, terminal.farewell, strlen(terminal.farewell)) >= 0)
		tcsetattr(STDOUT_FILENO, TCSANOW, &terminal.modes);
}

static void on_signal(int number)
{
	if (number == SIGWINCH || number == SIGCONT)
		terminal.resized = true;
	else if (number == SIGTSTP)
		terminal.suspended = true;
	else if (number == SIGINT)
		terminal.interrupted = true;
	else
		terminal.hung_up = true;
	terminal_wake();
}

static void on_fatal_signal(int number)
{
	terminal_rescue();
	raise(number);
}

static void note_signal(int number)
{
	sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
}

/* Before curses starts, which then leaves these to us. */
static void catch_signals(void)
{
	static const int noted[] = {SIGWINCH, SIGCONT, SIGTSTP, SIGINT, SIGTERM, SIGHUP},
	                 fatal[] = {SIGQUIT, SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL};
	EACH (number, noted, COUNT_OF(noted))
		note_signal(*number);
	EACH (number, fatal, COUNT_OF(fatal)) {
		struct sigaction before;
		if (!sigaction(*number, NULL, &before) && before.sa_handler == SIG_DFL)
			sigaction(*number, &(struct sigaction){.sa_handler = on_fatal_signal, .sa_flags = (int)SA_RESETHAND}, NULL);
	}
}

static void prepare_farewell(void)
{
	static const char *const capabilities[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
	size_t length = 0;
	EACH (name, capabilities, COUNT_OF(capabilities)) {
		const char *text = tigetstr(*name);
		if (text && (intptr_t)text != -1 && length + strlen(text) < sizeof terminal.farewell)
			length += (size_t)snprintf(terminal.farewell + length, sizeof terminal.farewell - length, "%.*s",
			                           (int)strcspn(text, "$"), text);
	}
}

/* Terminals do not always send what their entry says. */
static void define_usual_keys(void)
{
	static const struct {
		const char *sequence;
		int code;
	} keys[] = {{"\033[A", KEY_UP},    {"\033[B", KEY_DOWN}, {"\033[C", KEY_RIGHT},  {"\033[D", KEY_LEFT},
	            {"\033[H", KEY_HOME},  {"\033[F", KEY_END},  {"\033OH", KEY_HOME},   {"\033OF", KEY_END},
	            {"\033[1~", KEY_HOME}, {"\033[4~", KEY_END}, {"\033[5~", KEY_PPAGE}, {"\033[6~", KEY_NPAGE},
	            {"\033[3~", KEY_DC},   {"\033[Z", KEY_BTAB}};
	EACH (key, keys, COUNT_OF(keys))
		if (!key_defined(key->sequence))
			define_key(key->sequence, key->code);
}

bool terminal_open(Glyphs *glyphs, bool glyphs_chosen, Error *error)
{
	terminal.keyboard = isatty(STDIN_FILENO) ? stdin : fopen("/dev/tty", "re");
	if (!terminal.keyboard || tcgetattr(STDOUT_FILENO, &terminal.modes) || pipe2(terminal.wake, O_CLOEXEC | O_NONBLOCK))
		return error_set(error, "cannot use the terminal: %s", strerror(errno));
	catch_signals();
	const char *type = getenv("TERM");
	for (int attempt = 0; !terminal.screen && terminfo_candidate(attempt); attempt++)
		terminal.screen = newterm(terminfo_candidate(attempt), stdout, terminal.keyboard);
	if (!terminal.screen)
		return error_set(error,
		                 "the terminal type '%s' is unknown; try TERM=xterm-256color, or `fuzzstat table summary`",
		                 type ? type : "");
	prepare_farewell();
	terminal.is_open = true;
	cbreak();
	noecho();
	nonl();
	keypad(stdscr, TRUE);
	nodelay(stdscr, TRUE);
	idlok(stdscr, TRUE);
	set_escdelay(ESCAPE_DELAY_MS);
	typeahead(-1);
	define_usual_keys();
	if (terminal_has_colors()) {
		start_color();
		use_default_colors();
	}
	if (!text_equal(nl_langinfo(CODESET), "UTF-8") || (!glyphs_chosen && type && text_starts(type, "vt")))
		*glyphs = GLYPHS_ASCII;
	else if (!glyphs_chosen && text_equal(type, "linux"))
		*glyphs = GLYPHS_BLOCKS;
	return true;
}

void terminal_close(void)
{
	if (!terminal.screen)
		return;
	endwin();
	terminal.is_open = false;
	delscreen(terminal.screen);
	terminal.screen = NULL;
	if (terminal.keyboard != stdin)
		fclose(terminal.keyboard);
}

bool terminal_has_colors(void)
{
	const char *refused = getenv("NO_COLOR");
	return has_colors() && !(refused && *refused);
}

static short usable_color(int color)
{
	return (short)(color < COLORS && (COLORS >= 256 || color < 16) ? color : basic_color(color));
}

void terminal_use_theme(const Theme *theme)
{
	Look selected = theme->looks[INK_SELECTED];
	selected.reverse |= usable_color(selected.background) == DEFAULT_COLOR && !selected.bold && !selected.underline;
	for (int in_row = 0; in_row < 2; in_row++)
		for (int ink = 0; ink < INK_COUNT; ink++) {
			Look look = theme->looks[ink];
			/* Reversed colours would make a patchwork of the row. */
			if (in_row && (selected.reverse || look.foreground == DEFAULT_COLOR))
				look.foreground = selected.foreground;
			if (in_row)
				look = (Look){look.foreground, selected.background, look.bold || selected.bold,
				              false,           selected.reverse,    selected.underline};
			look.dim |= look.foreground >= 232 && COLORS < 256 && !in_row;
			terminal.attributes[in_row][ink] = (look.bold ? A_BOLD : 0) | (look.dim ? A_DIM : 0) |
			                                   (look.reverse ? A_REVERSE : 0) | (look.underline ? A_UNDERLINE : 0);
			short pair = (short)(1 + in_row * INK_COUNT + ink);
			bool colored = terminal_has_colors() &&
			               (look.foreground != DEFAULT_COLOR || look.background != DEFAULT_COLOR) &&
			               init_pair(pair, usable_color(look.foreground), usable_color(look.background)) == OK;
			terminal.pairs[in_row][ink] = (short)(colored ? pair : 0);
		}
}

Rect terminal_size(void)
{
	return (Rect){0, 0, COLS, LINES};
}

void terminal_show(const Canvas *canvas, int cursor_x, int cursor_y)
{
	cchar_t *line = NEW(cchar_t, (size_t)canvas->width + 1);
	for (int y = 0; y < canvas->height; y++) {
		int length = 0;
		EACH (cell, canvas_cell(canvas, 0, y), canvas->width) {
			if (!cell->character)
				continue;
			attr_t attributes =
			    terminal.attributes[cell->selected][cell->ink] | (cell->bold ? A_BOLD : 0) | (cell->faint ? A_DIM : 0);
			setcchar(&line[length++], (wchar_t[]){(wchar_t)cell->character, (wchar_t)cell->combining, 0}, attributes,
			         terminal.pairs[cell->selected][cell->ink], NULL);
		}
		mvadd_wchnstr(y, 0, line, length);
	}
	free(line);
	curs_set(cursor_x >= 0);
	leaveok(stdscr, cursor_x < 0);
	if (cursor_x >= 0)
		move(cursor_y, cursor_x);
	refresh();
}

void terminal_repaint(void)
{
	clearok(curscr, TRUE);
}

static uint32_t rest_of_character(int first)
{
	char bytes[5] = {(char)first};
	for (int i = 1, next; i < (first >= 0xf0 ? 4 : first >= 0xe0 ? 3 : 2) && (next = getch()) != ERR; i++)
		bytes[i] = (char)next;
	const char *at = bytes;
	return utf8_next(&at);
}

/* A sequence that we do not know must not be taken for Esc and some commands. */
static uint32_t rest_of_escape(void)
{
	int next = getch();
	if (next != '[') {
		if (next != ERR)
			ungetch(next);
		return KEY_CODE_ESCAPE;
	}
	while ((next = getch()) != ERR && next < '@')
		continue;
	return KEY_CODE_NONE;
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
	            {KEY_BTAB, KEY_CODE_BACK_TAB}, {KEY_F(1), KEY_CODE_HELP},     {KEY_ENTER, KEY_CODE_ENTER},
	            {'\r', KEY_CODE_ENTER}};
	EACH (entry, keys, COUNT_OF(keys))
		if (entry->code == code)
			return entry->key;
	return code == KEY_CODE_ESCAPE ? rest_of_escape()
	       : code > 0xff           ? KEY_CODE_NONE
	       : code >= 0xc0          ? rest_of_character(code)
	                               : (uint32_t)code;
}

bool terminal_key_waiting(void)
{
	int code = getch();
	return code != ERR && ungetch(code) == OK;
}

static void follow_size(void)
{
	struct winsize size;
	terminal.resized = false;
	if (!ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) && size.ws_row && size.ws_col)
		resize_term(size.ws_row, size.ws_col);
	terminal_repaint();
}

static void suspend(void)
{
	terminal.suspended = false;
	endwin();
	signal(SIGTSTP, SIG_DFL);
	raise(SIGTSTP);
	note_signal(SIGTSTP);
	terminal.resized = true;
	refresh();
}

Event terminal_wait(int timeout_ms)
{
	for (int empty_reads = 0; !terminal.hung_up && empty_reads < MOST_EMPTY_READS;) {
		if (terminal.interrupted)
			return (Event){EVENT_INTERRUPT};
		if (terminal.suspended)
			suspend();
		if (terminal.resized) {
			follow_size();
			return (Event){EVENT_RESIZE};
		}
		int code = getch();
		if (code != ERR)
			return (Event){EVENT_KEY, key_of(code)};
		struct pollfd sources[] = {{fileno(terminal.keyboard), POLLIN, 0}, {terminal.wake[0], POLLIN, 0}};
		int ready = poll(sources, COUNT_OF(sources), timeout_ms);
		if (!ready)
			return (Event){EVENT_TIMEOUT};
		if (sources[0].revents & (POLLHUP | POLLERR | POLLNVAL))
			break;
		empty_reads += sources[0].revents != 0;
		char bytes[64];
		if (sources[1].revents && read(terminal.wake[0], bytes, sizeof bytes) > 0 && !terminal.resized &&
		    !terminal.suspended && !terminal.interrupted && !terminal.hung_up)
			return (Event){EVENT_WAKE};
	}
	return (Event){EVENT_HANGUP};
}

void terminal_copy(Span text)
{
	char *encoded = NEW(char, BASE64_ENCODE_RAW_LENGTH(text.length) + 1);
	base64_encode_raw(encoded, text.length, (const uint8_t *)text.at);
	printf("\033]52;c;%s\a", encoded);
	/* tmux drops that unless set-clipboard is on, but may pass this on. */
	if (getenv("TMUX"))
		printf("\033Ptmux;\033\033]52;c;%s\a\033\\", encoded);
	fflush(stdout);
	free(encoded);
}
