#include "themes/glyphs.h"

#include "core/base/unicode.h"

#include <wchar.h>

const char *const glyph_tier_names[GLYPHS_COUNT] = {"braille", "blocks", "ascii"};

uint32_t glyph_of_dots(Glyphs glyphs, unsigned dots)
{
	static const unsigned braille_bits[] = {0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80};
	if (glyphs == GLYPHS_ASCII)
		return 0;
	if (glyphs == GLYPHS_BLOCKS)
		return !(dots & 0xf0) ? L'▀' : !(dots & 0x0f) ? L'▄' : L'█';
	uint32_t character = 0x2800;
	for (size_t bit = 0; bit < COUNT_OF(braille_bits); bit++)
		character |= dots >> bit & 1 ? braille_bits[bit] : 0;
	return character;
}

uint32_t glyph_of_height(Glyphs glyphs, double height)
{
	const wchar_t *bars = glyphs == GLYPHS_ASCII ? L"_.-=+*#" : L"▁▂▃▄▅▆▇";
	/* No full block, or the rows would run into each other. */
	return (uint32_t)bars[(size_t)CLAMP(height * 6 + 0.5, 0, 6)];
}

uint32_t glyph_of_gap(Glyphs glyphs, double height)
{
	const wchar_t *signs = glyphs == GLYPHS_ASCII ? L"v-.+^" : glyphs == GLYPHS_BLOCKS ? L"▼-·+▲" : L"▼▾·▴▲";
	return (uint32_t)signs[(height > 0.05) + (height > 0.28) + (height >= 0.72) + (height >= 0.95)];
}

uint32_t glyph_of_config(Glyphs glyphs, int style)
{
	const wchar_t *signs = glyphs == GLYPHS_ASCII ? L"o*#+%@&$abcdefgh" : L"●◆■○◇□abcdefghij";
	return style < 0 ? '.' : (uint32_t)signs[(size_t)style % wcslen(signs)];
}

const char *glyphs_text(Arena *arena, Glyphs glyphs, const char *text)
{
	return glyphs == GLYPHS_ASCII ? text_respelled(arena, text) : text;
}
