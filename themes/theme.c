#include "themes/theme.h"

#include "core/base/embed.h"

#include <errno.h>
#include <ini.h>

EMBED_FILE(dark_theme, "themes/dark.theme");
EMBED_FILE(light_theme, "themes/light.theme");
EMBED_FILE(mono_theme, "themes/mono.theme");
EMBED_FILE(colorblind_theme, "themes/colorblind.theme");

const char *const theme_names[] = {"dark", "light", "mono", "colorblind"};
const size_t theme_count = COUNT_OF(theme_names);
static const char *const theme_texts[] = {dark_theme_start, light_theme_start, mono_theme_start,
                                          colorblind_theme_start};

static const char role_names[] =
    "text quiet title tab current-tab heading selected key frame good bad hopeful warning banner";
static const char color_names[] = "black red green yellow blue magenta cyan white";

typedef struct Loading {
	Theme *theme;
	Error cause;
} Loading;

static int index_among(Span word, const char *words)
{
	Span rest = span_of(words), candidate;
	for (int index = 0; span_next(&rest, ' ', &candidate); index++)
		if (candidate.length == word.length && !memcmp(candidate.at, word.at, word.length))
			return index;
	return -1;
}

static bool read_color(Span word, int *color)
{
	bool bright = span_starts(word, "bright-");
	int named = index_among(span_after(word, bright ? strlen("bright-") : 0), color_names);
	char *end;
	long number = strtol(word.at, &end, 10);
	*color = span_is(word, "default") ? DEFAULT_COLOR : named >= 0 ? named + 8 * bright : (int)CLAMP(number, 0, 255);
	return *color == DEFAULT_COLOR || named >= 0 || (end == word.at + word.length && *color == number);
}

static bool read_look(const char *text, Look *look, Error *error)
{
	*look = (Look){DEFAULT_COLOR, DEFAULT_COLOR};
	bool *const effects[] = {&look->bold, &look->dim, &look->reverse, &look->underline};
	int *color = &look->foreground;
	for (Span rest = span_of(text), word; span_next(&rest, ' ', &word);) {
		int effect = index_among(word, "bold dim reverse underline");
		if (effect >= 0)
			*effects[effect] = true;
		else if (span_is(word, "on"))
			color = &look->background;
		else if (word.length && !read_color(word, color))
			return error_set(error,
			                 "'%.*s' is no colour (default, a name such as red or bright-red, or 0 to 255), and none "
			                 "of on, bold, dim, reverse and underline",
			                 (int)word.length, word.at);
	}
	return true;
}

/* A short list repeats. */
static bool read_config_colors(const char *text, Look *looks, Error *error)
{
	size_t count = 0;
	for (Span rest = span_of(text), word; count < MOST_CONFIG_COLORS && span_next(&rest, ' ', &word);
	     count += word.length > 0) {
		looks[count] = (Look){DEFAULT_COLOR, DEFAULT_COLOR};
		if (word.length && !read_color(word, &looks[count].foreground))
			return error_set(error, "'%.*s' is no colour", (int)word.length, word.at);
	}
	for (size_t i = count; count && i < MOST_CONFIG_COLORS; i++)
		looks[i] = looks[i - count];
	return count || error_set(error, "colors names no colour");
}

static int read_entry(void *context, const char *section, const char *name, const char *value)
{
	Loading *loading = context;
	Error *cause = loading->cause.message[0] ? NULL : &loading->cause;
	int role = index_among(span_of(name), role_names);
	if (!*section && text_equal(name, "format"))
		return strtol(value, NULL, 10) == THEME_FORMAT ||
		       error_set(cause, "its format is %s, and this fuzzstat reads format %d", value, THEME_FORMAT);
	if (!*section && text_equal(name, "base"))
		return text_among(value, "dark light mono") ? theme_load(loading->theme, value, cause)
		                                            : error_set(cause, "the base must be dark, light or mono");
	if (text_equal(section, "roles") && role >= 0)
		return read_look(value, &loading->theme->looks[role], cause);
	if (text_equal(section, "configs") && text_equal(name, "colors"))
		return read_config_colors(value, loading->theme->looks + INK_FIRST_CONFIG, cause);
	return error_set(cause, "'%s' is unknown here; [roles] takes %s, and [configs] takes colors", name, role_names);
}

bool theme_is_built_in(const char *name)
{
	EACH (own, theme_names, theme_count)
		if (!strcasecmp(name, *own))
			return true;
	return false;
}

bool theme_load(Theme *theme, const char *name, Error *error)
{
	Loading loading = {.theme = theme};
	for (size_t i = 0; i < theme_count; i++)
		if (!strcasecmp(name, theme_names[i]))
			return !ini_parse_string(theme_texts[i], read_entry, &loading);
	ini_parse_string(dark_theme_start, read_entry, &loading);
	int line = ini_parse(name, read_entry, &loading);
	if (line < 0)
		return error_set(error, "--theme %s: %s; use dark, light, mono, colorblind or a theme file", name,
		                 strerror(errno));
	return !line || error_set(error, "%s:%d: %s", name, line,
	                          loading.cause.message[0] ? loading.cause.message : "expected NAME = VALUE, or [SECTION]");
}

int color_rgb(int color)
{
	static const int named[16] = {0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5,
	                              0x7f7f7f, 0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff};
	static const int levels[6] = {0, 95, 135, 175, 215, 255};
	if (color < 16)
		return named[MAX(color, 0)];
	if (color >= 232)
		return (8 + 10 * (color - 232)) * 0x010101;
	return levels[(color - 16) / 36] << 16 | levels[(color - 16) / 6 % 6] << 8 | levels[(color - 16) % 6];
}

int contrasting_color(int background)
{
	enum { BLACK = 16, WHITE = 231 };
	int rgb = color_rgb(background);
	return 3 * (rgb >> 16) + 6 * (rgb >> 8 & 255) + (rgb & 255) > 1280 ? BLACK : WHITE;
}

int basic_color(int color)
{
	if (color < 16)
		return color < 0 ? color : color % 8;
	if (color >= 232)
		return DEFAULT_COLOR;
	int red = (color - 16) / 36, green = (color - 16) / 6 % 6, blue = (color - 16) % 6;
	int highest = MAX(red, MAX(green, blue)), lowest = MIN(red, MIN(green, blue));
	if (highest == lowest)
		return highest > 2 ? 7 : 0;
	return (2 * red > highest + lowest) | (2 * green > highest + lowest) << 1 | (2 * blue > highest + lowest) << 2;
}
