/* Drawing asks for a role, and a theme says how that looks. Colour never carries meaning alone. */
#pragma once

#include "core/base/problem.h"

typedef enum Ink {
	INK_TEXT,
	INK_QUIET,
	INK_TITLE,
	INK_TAB,
	INK_CURRENT_TAB,
	INK_HEADING,
	INK_SELECTED,
	INK_KEY,
	INK_FRAME,
	INK_GOOD,
	INK_BAD,
	INK_HOPEFUL,
	INK_WARNING,
	INK_BANNER,
	INK_FIRST_CONFIG, /* the configs' colours follow */
} Ink;

enum {
	MOST_CONFIG_COLORS = 16,
	INK_COUNT = INK_FIRST_CONFIG + MOST_CONFIG_COLORS,
	DEFAULT_COLOR = -1,
	THEME_FORMAT = 1
};

typedef struct Look {
	int foreground, background; /* of the 256, or DEFAULT_COLOR */
	bool bold, dim, reverse, underline;
} Look;

typedef struct Theme {
	Look looks[INK_COUNT];
} Theme;

extern const char *const theme_names[];
extern const size_t theme_count;

bool theme_is_built_in(const char *name);
/* One of theme_names, or a file. */
bool theme_load(Theme *theme, const char *name, Error *error);
/* One of the 256 as 0xRRGGBB, as xterm has it. */
int color_rgb(int color);
/* Black or white, whichever can be read on that background. */
int contrasting_color(int background);
/* The nearest of the 8 basic colours. */
int basic_color(int color);

/* A neutral ink for a style of -1. */
static inline Ink config_ink(int style)
{
	return style < 0 ? INK_FRAME : (Ink)(INK_FIRST_CONFIG + style % MOST_CONFIG_COLORS);
}
