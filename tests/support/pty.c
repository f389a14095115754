#include "tests/support/pty.h"

#include "core/base/unicode.h"

#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

/* Not a measure of speed: only so that a broken test ends. */
enum { PATIENCE_MS = 60000, STEP_MS = 20 };

Pty *pty_start(int columns, int rows, const char *command)
{
	Pty *pty = NEW(Pty, 1);
	pty->child = forkpty(&pty->master, NULL, NULL, &(struct winsize){(unsigned short)rows, (unsigned short)columns});
	REQUIRE(pty->child >= 0, "no pseudo-terminal");
	if (!pty->child) {
		static const int signals[] = {SIGINT, SIGQUIT, SIGTSTP, SIGHUP, SIGPIPE};
		EACH (number, signals, COUNT_OF(signals))
			signal(*number, SIG_DFL);
		setenv("TERM", "xterm-256color", 1);
		unsetenv("COLUMNS");
		unsetenv("LINES");
		execl("/bin/sh", "sh", "-c", command, (char *)NULL);
		_exit(127);
	}
	pty->screen = vterm_new(rows, columns);
	vterm_set_utf8(pty->screen, 1);
	vterm_screen_enable_altscreen(vterm_obtain_screen(pty->screen), 1);
	vterm_screen_reset(vterm_obtain_screen(pty->screen), 1);
	return pty;
}

void pty_type(Pty *pty, const char *keys)
{
	REQUIRE(write(pty->master, keys, strlen(keys)) == (ssize_t)strlen(keys), "cannot type");
}

void pty_resize(Pty *pty, int columns, int rows)
{
	/* libvterm cannot be as small as the program can. */
	vterm_set_size(pty->screen, MAX(rows, 4), MAX(columns, 10));
	ioctl(pty->master, TIOCSWINSZ, &(struct winsize){(unsigned short)rows, (unsigned short)columns});
}

const char *pty_text(const Pty *pty)
{
	int rows, columns;
	Buffer text = {0};
	vterm_get_size(pty->screen, &rows, &columns);
	for (VTermPos place = {0, 0}; place.row < rows; place.row++) {
		VTermScreenCell cell;
		for (place.col = 0; place.col < columns; place.col += MAX(cell.width, 1)) {
			vterm_screen_get_cell(vterm_obtain_screen(pty->screen), place, &cell);
			utf8_add(&text, cell.chars[0] && cell.chars[0] <= 0x10ffff ? cell.chars[0] : ' ');
		}
		while (text.length && text.bytes[text.length - 1] == ' ')
			buffer_cut(&text, text.length - 1);
		buffer_add_char(&text, '\n');
	}
	return buffer_finish(&text, &scratch);
}

bool pty_pump(Pty *pty, int milliseconds)
{
	/* All at once, since libvterm loses a character that comes in two pieces. */
	size_t before = pty->received.length;
	ssize_t length = 1;
	for (char bytes[1 << 14]; length > 0 && poll(&(struct pollfd){pty->master, POLLIN, 0}, 1,
	                                             pty->received.length > before ? STEP_MS : milliseconds) > 0;) {
		length = read(pty->master, bytes, sizeof bytes);
		buffer_append(&pty->received, bytes, (size_t)MAX(length, 0));
	}
	vterm_input_write(pty->screen, buffer_text(&pty->received) + before, pty->received.length - before);
	return length > 0;
}

void pty_await(Pty *pty, const char *text, bool wanted, const char *file, int line)
{
	bool open = true;
	for (int waited = 0; (strstr(pty_text(pty), text) != NULL) != wanted; waited += STEP_MS) {
		if (!open || waited > PATIENCE_MS) {
			kill(pty->child, SIGKILL);
			fputs(pty_text(pty), stderr);
			fail_at(file, line, TEXT("the screen %s '%s'", wanted ? "never showed" : "still shows", text));
		}
		open = pty_pump(pty, STEP_MS);
	}
}

void pty_await_screen(Pty *pty, const char *name, const char *file, int line)
{
	enum { REST_MS = 700 };
	const char *path = fixture(TEXT("screens/%s.txt", name));
	if (getenv("RECORD_SCREENS")) {
		for (size_t seen = 0; seen < pty->received.length || strstr(pty_text(pty), "omputing…");) {
			seen = pty->received.length;
			assert_true(pty_pump(pty, REST_MS));
		}
		write_file(path, "%s", pty_text(pty));
	}
	pty_await(pty, read_file(path), true, file, line);
}

void pty_escape(Pty *pty)
{
	/* A second Esc ends the first at once; a sequence that means nothing then ends the second. */
	pty_type(pty, "\033\033[0x");
}

VTermPos pty_find(Pty *pty, const char *text)
{
	expect(pty, text);
	const char *screen = pty_text(pty), *found = strstr(screen, text), *line = screen;
	VTermPos place = {0, 0};
	for (const char *at = screen; at < found; at++)
		if (*at == '\n') {
			place.row++;
			line = at + 1;
		}
	place.col = text_width(arena_span(&scratch, line, (size_t)(found - line)));
	return place;
}

VTermScreenCell pty_cell(const Pty *pty, VTermPos place)
{
	VTermScreenCell cell;
	vterm_screen_get_cell(vterm_obtain_screen(pty->screen), place, &cell);
	return cell;
}

void pty_mouse(Pty *pty, int button, VTermPos place, bool released)
{
	pty_type(pty, TEXT("\033[<%d;%d;%d%c", button, place.col + 1, place.row + 1, released ? 'm' : 'M'));
}

void pty_click(Pty *pty, const char *text)
{
	VTermPos place = pty_find(pty, text);
	pty_mouse(pty, 0, place, false);
	pty_mouse(pty, 0, place, true);
}

int pty_finish(Pty *pty, const char **transcript)
{
	int status = -1;
	for (int waited = 0; !waitpid(pty->child, &status, WNOHANG); waited += STEP_MS) {
		if (waited > PATIENCE_MS)
			kill(pty->child, SIGKILL);
		if (pty->master < 0 || !pty_pump(pty, STEP_MS))
			poll(NULL, 0, STEP_MS);
	}
	if (pty->master >= 0) {
		pty_pump(pty, 0);
		close(pty->master);
	}
	const char *all = buffer_finish(&pty->received, &scratch);
	if (transcript)
		*transcript = all;
	vterm_free(pty->screen);
	free(pty);
	return status;
}
