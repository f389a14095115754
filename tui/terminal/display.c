#include "tui/terminal/display.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>

static struct {
	attr_t attributes[2][INK_COUNT]; /* plain, and in the selected row */
	short pairs[2][INK_COUNT];
} display;

bool display_has_colors(void)
{
	const char *refused = getenv("NO_COLOR");
	return has_colors() && !(refused && *refused);
}

void display_prepare(void)
{
	idlok(stdscr, TRUE);
	typeahead(-1);
	if (display_has_colors()) {
		start_color();
		use_default_colors();
	}
}

/* Past 256 colours a number is red, green and blue, but for the lowest, which some entries keep for the palette. */
static int usable_color(int color)
{
	if (COLORS > 256 && color >= 8)
		return color_rgb(color) < 256 ? color_rgb(color) | 0x010100 : color_rgb(color);
	return color < COLORS && (COLORS >= 256 || color < 16) ? color : basic_color(color);
}

/* The bar must show whatever the terminal's own background is, so it sets both colours or reverses them. */
static Look selection_look(const Theme *theme)
{
	Look look = theme->looks[INK_SELECTED];
	if (look.background != DEFAULT_COLOR && look.foreground == DEFAULT_COLOR)
		look.foreground = contrasting_color(look.background);
	if (look.background != DEFAULT_COLOR && COLORS < 256 && look.background >= 8)
		look = (Look){DEFAULT_COLOR, DEFAULT_COLOR};
	look.reverse |= look.background == DEFAULT_COLOR && !look.bold && !look.underline;
	return look;
}

static Look look_in_selection(Look selection, Ink ink, Look own)
{
	/* Reversed colours would make a patchwork of the row, and grey would vanish in it. */
	if (!selection.reverse && own.foreground != DEFAULT_COLOR && ink != INK_QUIET && ink != INK_FRAME)
		selection.foreground = own.foreground;
	selection.bold |= own.bold;
	return selection;
}

void display_use_theme(const Theme *theme)
{
	for (int in_row = 0; in_row < 2; in_row++)
		for (Ink ink = 0; ink < (Ink)INK_COUNT; ink++) {
			Look look = in_row ? look_in_selection(selection_look(theme), ink, theme->looks[ink]) : theme->looks[ink];
			look.dim |= look.foreground >= 232 && COLORS < 256 && !in_row;
			display.attributes[in_row][ink] = (look.bold ? A_BOLD : 0) | (look.dim ? A_DIM : 0) |
			                                  (look.reverse ? A_REVERSE : 0) | (look.underline ? A_UNDERLINE : 0);
			int pair = 1 + in_row * INK_COUNT + (int)ink;
			bool colored = display_has_colors() &&
			               (look.foreground != DEFAULT_COLOR || look.background != DEFAULT_COLOR) &&
			               init_extended_pair(pair, usable_color(look.foreground), usable_color(look.background)) == OK;
			display.pairs[in_row][ink] = (short)(colored ? pair : 0);
		}
}

Rect display_size(void)
{
	return (Rect){0, 0, COLS, LINES};
}

void display_show(const Canvas *canvas, int cursor_x, int cursor_y)
{
	cchar_t *line = NEW(cchar_t, (size_t)canvas->width + 1);
	for (int y = 0; y < canvas->height; y++) {
		int length = 0;
		EACH (cell, canvas_cell(canvas, 0, y), canvas->width) {
			if (!cell->character)
				continue;
			attr_t attributes =
			    display.attributes[cell->selected][cell->ink] | (cell->bold ? A_BOLD : 0) | (cell->faint ? A_DIM : 0);
			setcchar(&line[length++], (wchar_t[]){(wchar_t)cell->character, (wchar_t)cell->combining, 0}, attributes,
			         display.pairs[cell->selected][cell->ink], NULL);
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

void display_repaint(void)
{
	clearok(curscr, TRUE);
}
