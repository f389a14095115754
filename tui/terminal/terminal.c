#include "tui/terminal/terminal.h"

#include "tui/terminal/display.h"
#include "tui/terminal/terminfo.h"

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

/* Buttons and the wheel, as SGR reports. */
#define MOUSE_ON "\033[?1000h\033[?1006h"
#define MOUSE_OFF "\033[?1006l\033[?1000l"

enum { MOST_EMPTY_READS = 50 };

static struct {
	SCREEN *screen;
	FILE *keyboard;
	int wake[2];
	struct termios modes;
	char farewell[200]; /* what undoes our changes, made ready for a signal handler */
	volatile sig_atomic_t is_open, resized, suspended, interrupted, hung_up;
	bool has_mouse;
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

/* Before curses starts, which then leaves these to us. The program has its own handler for SIGSEGV and SIGABRT. */
static void catch_signals(void)
{
	static const int noted[] = {SIGWINCH, SIGCONT, SIGTSTP, SIGINT, SIGTERM, SIGHUP},
	                 fatal[] = {SIGQUIT, SIGBUS, SIGFPE, SIGILL};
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
	size_t length =
	    (size_t)snprintf(terminal.farewell, sizeof terminal.farewell, "%s", terminal.has_mouse ? MOUSE_OFF : "");
	EACH (name, capabilities, COUNT_OF(capabilities)) {
		const char *text = tigetstr(*name);
		if (text && (intptr_t)text != -1 && length + strlen(text) < sizeof terminal.farewell)
			length += (size_t)snprintf(terminal.farewell + length, sizeof terminal.farewell - length, "%.*s",
			                           (int)strcspn(text, "$"), text);
	}
}

static void report_mouse(bool on)
{
	if (!terminal.has_mouse)
		return;
	fputs(on ? MOUSE_ON : MOUSE_OFF, stdout);
	fflush(stdout);
}

bool terminal_open(bool with_mouse, Error *error)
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
	terminal.has_mouse = with_mouse && !(type && (text_starts(type, "vt") || text_equal(type, "linux")));
	prepare_farewell();
	terminal.is_open = true;
	cbreak();
	noecho();
	nonl();
	input_prepare();
	display_prepare();
	report_mouse(true);
	return true;
}

bool terminal_has_unicode(void)
{
	return text_equal(nl_langinfo(CODESET), "UTF-8");
}

Glyphs terminal_best_glyphs(void)
{
	const char *type = getenv("TERM");
	return !terminal_has_unicode() || (type && text_starts(type, "vt")) ? GLYPHS_ASCII
	       : text_equal(type, "linux")                                  ? GLYPHS_BLOCKS
	                                                                    : GLYPHS_BRAILLE;
}

void terminal_close(void)
{
	if (!terminal.screen)
		return;
	report_mouse(false);
	endwin();
	terminal.is_open = false;
	delscreen(terminal.screen);
	terminal.screen = NULL;
	if (terminal.keyboard != stdin)
		fclose(terminal.keyboard);
}

static void follow_size(void)
{
	struct winsize size;
	terminal.resized = false;
	if (!ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) && size.ws_row && size.ws_col)
		resize_term(size.ws_row, size.ws_col);
	display_repaint();
}

static void suspend(void)
{
	terminal.suspended = false;
	report_mouse(false);
	endwin();
	signal(SIGTSTP, SIG_DFL);
	raise(SIGTSTP);
	note_signal(SIGTSTP);
	terminal.resized = true;
	refresh();
	report_mouse(true);
}

Event terminal_wait(int timeout_ms)
{
	for (int empty_reads = 0; !terminal.hung_up && empty_reads < MOST_EMPTY_READS;) {
		if (terminal.interrupted) {
			terminal.interrupted = false;
			return (Event){EVENT_INTERRUPT};
		}
		if (terminal.suspended)
			suspend();
		if (terminal.resized) {
			follow_size();
			return (Event){EVENT_RESIZE};
		}
		Input input;
		if (input_read(&input))
			return (Event){EVENT_INPUT, input};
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
