#include "core/base/unicode.h"

#include <wchar.h>

uint32_t utf8_next(const char **text)
{
	static const uint32_t least[] = {0, 0x80, 0x800, 0x10000};
	const unsigned char *at = (const unsigned char *)*text;
	int more = at[0] >= 0xf8 ? 0 : at[0] >= 0xf0 ? 3 : at[0] >= 0xe0 ? 2 : at[0] >= 0xc0 ? 1 : 0;
	uint32_t character = at[0] & (0x3fU >> more);
	int read = 0;
	while (read < more && (at[read + 1] & 0xc0) == 0x80)
		character = character << 6 | (at[++read] & 0x3fU);
	bool valid = more && read == more && character >= least[more] && character <= 0x10ffff &&
	             (character < 0xd800 || character > 0xdfff);
	*text += valid ? more + 1 : 1;
	return valid ? character : at[0];
}

void utf8_add(Buffer *buffer, uint32_t character)
{
	static const unsigned char lead[] = {0, 0xc0, 0xe0, 0xf0};
	int more = character < 0x80 ? 0 : character < 0x800 ? 1 : character < 0x10000 ? 2 : 3;
	unsigned char bytes[4] = {(unsigned char)(lead[more] | character >> (6 * more))};
	for (int i = 1; i <= more; i++)
		bytes[i] = 0x80 | (character >> (6 * (more - i)) & 0x3f);
	buffer_append(buffer, bytes, (size_t)more + 1);
}

int unicode_width(uint32_t character)
{
	if (character < 0x300)
		return 1;
	int width = wcwidth((wchar_t)character);
	if (width >= 0)
		return width;
	/* The locale does not know: combining marks and the East Asian blocks are what matters. */
	bool wide = (character >= 0x2e80 && character <= 0xd7a3) || (character >= 0xff01 && character <= 0xff60) ||
	            character >= 0x1f300;
	return character < 0x370 ? 0 : wide ? 2 : 1;
}

int text_width(const char *text)
{
	int width = 0;
	while (*text)
		width += unicode_width(utf8_next(&text));
	return width;
}

/* Controls, marks that reorder or break a line, and what XML forbids. */
static bool is_unprintable(uint32_t character)
{
	return character < 0x20 || (character >= 0x7f && character < 0xa0) ||
	       (character >= 0x2028 && character <= 0x202e) || (character >= 0x2066 && character <= 0x2069) ||
	       character == 0xfffe || character == 0xffff;
}

char *text_printable(Arena *arena, Span text)
{
	char *copy = arena_span(arena, text.at, text.length);
	size_t plain = 0;
	while (plain < text.length && copy[plain] >= ' ' && copy[plain] <= '~')
		plain++;
	if (plain == text.length)
		return copy;
	Buffer printable = {0};
	for (const char *at = copy; at < copy + text.length;) {
		uint32_t character = utf8_next(&at);
		if (is_unprintable(character))
			buffer_printf(&printable, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
		else
			utf8_add(&printable, character);
	}
	return buffer_finish(&printable, arena);
}

const char *unicode_ascii_spelling(uint32_t character)
{
	static const struct {
		uint32_t character;
		const char *spelling;
	} spellings[] = {
	    {L'Â', "A"}, {L'α', "alpha"}, {L'·', "-"},  {L'→', "->"}, {L'←', "<-"}, {L'↑', "^"},  {L'↓', "v"},
	    {L'×', "x"}, {L'≥', ">="},    {L'≤', "<="}, {L'–', "-"},  {L'…', "~"},  {L'▲', "+"},  {L'▼', "-"},
	    {L'△', "+"}, {L'▽', "-"},     {L'†', "+"},  {L'─', "-"},  {L'│', "|"},  {L'┌', "+"},  {L'┐', "+"},
	    {L'└', "+"}, {L'┘', "+"},     {L'├', "|"},  {L'┤', "|"},  {L'┬', "+"},  {L'━', "="},  {L'┃', "#"},
	    {L'●', "o"}, {L'◆', "*"},     {L'■', "#"},  {L'○', "c"},  {L'◇', "%"},  {L'□', "&"},  {L'░', "."},
	    {L'▒', "+"}, {L'█', "#"},     {L'›', ">"},  {L'‹', "<"},  {L'•', "o"},  {L'±', "+-"},
	};
	for (size_t i = 0; character >= 0x80 && i < COUNT_OF(spellings); i++)
		if (spellings[i].character == character)
			return spellings[i].spelling;
	return NULL;
}

char *text_respelled(Arena *arena, const char *text)
{
	Buffer respelled = {0};
	while (*text) {
		uint32_t character = utf8_next(&text);
		const char *spelling = unicode_ascii_spelling(character);
		if (spelling)
			buffer_add(&respelled, spelling);
		else
			utf8_add(&respelled, character);
	}
	return buffer_finish(&respelled, arena);
}

NameList text_wrap(Arena *arena, const char *text, int width)
{
	NameList lines = {0};
	while (*text) {
		const char *end = text, *space = NULL;
		for (int used = 0; *end && *end != '\n';) {
			const char *next = end;
			used += unicode_width(utf8_next(&next));
			if (*end == ' ' && end > text)
				space = end;
			if (used > width && end > text) {
				end = space ? space : end;
				break;
			}
			end = next;
		}
		VEC_PUSH(arena, lines, arena_span(arena, text, (size_t)(end - text)));
		text = *end == '\n' ? end + 1 : end + strspn(end, " ");
	}
	return lines;
}
