/*
 * Draws what a program shows on a terminal, as SVG on standard output.
 *   picture COLUMNS ROWS dark|light KEYS... -- COMMAND...
 * Each KEYS is typed once the screen has come to rest.
 */
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vterm.h>

enum { CELL_WIDTH = 9, CELL_HEIGHT = 18, MARGIN = 12, FIRST_WAIT_MS = 1500, REST_MS = 500 };

static void take_output(int terminal, VTerm *screen, int rest_ms)
{
	/* All at once, since libvterm loses a character that comes in two pieces. */
	static char bytes[1 << 22];
	size_t length = 0;
	for (ssize_t got = 1; got > 0 && poll(&(struct pollfd){terminal, POLLIN, 0}, 1, rest_ms) > 0;
	     length += got > 0 ? (size_t)got : 0)
		got = read(terminal, bytes + length, sizeof bytes - length);
	vterm_input_write(screen, bytes, length);
}

static unsigned rgb_of(const VTermScreen *screen, VTermColor color)
{
	/* libvterm's colour cube is not xterm's. */
	static const unsigned levels[] = {0, 95, 135, 175, 215, 255};
	int index = VTERM_COLOR_IS_INDEXED(&color) ? color.indexed.idx - 16 : -1;
	if (index >= 216)
		return (8 + 10 * (unsigned)(index - 216)) * 0x010101;
	if (index >= 0)
		return levels[index / 36] << 16 | levels[index / 6 % 6] << 8 | levels[index % 6];
	vterm_screen_convert_color_to_rgb(screen, &color);
	return (unsigned)color.rgb.red << 16 | (unsigned)color.rgb.green << 8 | color.rgb.blue;
}

static void print_box(double x, double y, double width, double height, unsigned rgb)
{
	printf("<path d=\"M%g %gh%gv%gh-%gz\" fill=\"#%06x\"/>", x, y, width, height, width, rgb);
}

/* Braille, blocks and rules are drawn as shapes, as good terminals do, since fonts leave gaps between them. */
static int print_shape(uint32_t character, int x, int y, unsigned rgb)
{
	static const int dot_places[8][2] = {{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}};
	if (character >= 0x2800 && character <= 0x28ff) {
		for (int bit = 0; bit < 8; bit++)
			if (character >> bit & 1)
				print_box(x + 1 + 4.5 * dot_places[bit][0], y + 1 + 4.5 * dot_places[bit][1], 2.5, 2.5, rgb);
	} else if (character >= 0x2581 && character <= 0x2588) {
		double height = CELL_HEIGHT * (character - 0x2580) / 8.0;
		print_box(x, y + CELL_HEIGHT - height, CELL_WIDTH, height, rgb);
	} else if (character == 0x2500) {
		print_box(x, y + 8.5, CELL_WIDTH, 1, rgb);
	} else if (character == 0x2502) {
		print_box(x + 4, y, 1, CELL_HEIGHT, rgb);
	} else {
		return 0;
	}
	return 1;
}

static void print_cell(const VTermScreen *screen, VTermPos place, unsigned paper)
{
	VTermScreenCell cell;
	vterm_screen_get_cell(screen, place, &cell);
	unsigned ink = rgb_of(screen, cell.attrs.reverse ? cell.bg : cell.fg),
	         ground = rgb_of(screen, cell.attrs.reverse ? cell.fg : cell.bg);
	int x = MARGIN + place.col * CELL_WIDTH, y = MARGIN + place.row * CELL_HEIGHT;
	uint32_t character = cell.chars[0];
	if (ground != paper)
		print_box(x, y, CELL_WIDTH + 0.5, CELL_HEIGHT, ground);
	if (character > ' ' && character <= 0x10ffff && !print_shape(character, x, y, ink))
		printf("<text x=\"%d\" y=\"%d\" fill=\"#%06x\"%s>&#%u;</text>", x, y + 14, ink,
		       cell.attrs.bold ? " font-weight=\"bold\"" : "", character);
}

static void print_picture(const VTermScreen *screen, int columns, int rows, unsigned paper)
{
	int width = columns * CELL_WIDTH + 2 * MARGIN, height = rows * CELL_HEIGHT + 2 * MARGIN;
	printf("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" font-size=\"15\" "
	       "font-family=\"DejaVu Sans Mono, Menlo, Consolas, monospace\">\n<rect width=\"%d\" height=\"%d\" rx=\"8\" "
	       "fill=\"#%06x\"/>\n",
	       width, height, width, height, paper);
	for (VTermPos place = {0, 0}; place.row < rows; place.row++) {
		for (place.col = 0; place.col < columns; place.col++)
			print_cell(screen, place, paper);
		putchar('\n');
	}
	puts("</svg>");
}

static VTerm *screen_new(int columns, int rows, unsigned paper)
{
	VTerm *screen = vterm_new(rows, columns);
	VTermColor ink, ground;
	uint8_t level = paper >> 16 > 128 ? 0x20 : 0xdc;
	vterm_color_rgb(&ink, level, level, level);
	vterm_color_rgb(&ground, (uint8_t)(paper >> 16), (uint8_t)(paper >> 8), (uint8_t)paper);
	vterm_set_utf8(screen, 1);
	vterm_state_set_default_colors(vterm_obtain_state(screen), &ink, &ground);
	vterm_screen_reset(vterm_obtain_screen(screen), 1);
	return screen;
}

int main(int count, char **words)
{
	int dashes = 4, terminal;
	while (dashes < count && strcmp(words[dashes], "--") != 0)
		dashes++;
	if (dashes + 1 >= count)
		return 2;
	int columns = atoi(words[1]), rows = atoi(words[2]);
	unsigned paper = strcmp(words[3], "light") != 0 ? 0x181a1f : 0xffffff;
	pid_t child = forkpty(&terminal, NULL, NULL, &(struct winsize){(unsigned short)rows, (unsigned short)columns});
	if (child < 0)
		return 1;
	if (!child) {
		setenv("TERM", "xterm-256color", 1);
		setenv("LC_ALL", "C.UTF-8", 1);
		execvp(words[dashes + 1], words + dashes + 1);
		_exit(127);
	}
	VTerm *screen = screen_new(columns, rows, paper);
	take_output(terminal, screen, FIRST_WAIT_MS);
	for (int i = 4; i < dashes && write(terminal, words[i], strlen(words[i])) >= 0; i++)
		take_output(terminal, screen, REST_MS);
	print_picture(vterm_obtain_screen(screen), columns, rows, paper);
	kill(child, SIGTERM);
	take_output(terminal, screen, REST_MS);
	vterm_free(screen);
	return waitpid(child, NULL, 0) < 0;
}
