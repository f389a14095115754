#include "core/base/unicode.h"

#include <utf8proc.h>

enum { REPLACEMENT_CHARACTER = 0xfffd, LONGEST_CHARACTER = 4 };

/* The bytes that the first character takes; below 1 if they are not UTF-8. */
static long read_character(const char *text, utf8proc_int32_t *character)
{
	return utf8proc_iterate((const utf8proc_uint8_t *)text, (long)MAX(strnlen(text, LONGEST_CHARACTER), 1), character);
}

uint32_t utf8_next(const char **text)
{
	utf8proc_int32_t character;
	long length = read_character(*text, &character);
	*text += MAX(length, 1);
	return length > 0 ? (uint32_t)character : REPLACEMENT_CHARACTER;
}

void utf8_add(Buffer *buffer, uint32_t character)
{
	utf8proc_uint8_t bytes[LONGEST_CHARACTER];
	buffer_append(buffer, bytes, (size_t)utf8proc_encode_char((utf8proc_int32_t)character, bytes));
}

int unicode_width(uint32_t character)
{
	return character < 0x80 ? 1 : utf8proc_charwidth((utf8proc_int32_t)character);
}

int text_width(const char *text)
{
	int width = 0;
	while (*text)
		width += unicode_width((unsigned char)*text < 0x80 ? (uint32_t)*text++ : utf8_next(&text));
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
		utf8proc_int32_t read;
		long length = read_character(at, &read);
		uint32_t character = length > 0 ? (uint32_t)read : (unsigned char)*at;
		if (length < 1 || is_unprintable(character))
			buffer_printf(&printable, character < 0x100 ? "\\x%02x" : "\\u%04x", character);
		else
			utf8_add(&printable, character);
		at += MAX(length, 1);
	}
	return buffer_finish(&printable, arena);
}

static char *text_mapped(Arena *arena, const char *text, utf8proc_option_t more)
{
	utf8proc_uint8_t *mapped = NULL;
	utf8proc_map((const utf8proc_uint8_t *)text, 0, &mapped,
	             UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_LUMP | more);
	if (!mapped)
		memory_check_cause();
	char *result = arena_string(arena, mapped ? (const char *)mapped : text);
	free(mapped);
	return result;
}

char *text_normalised(Arena *arena, const char *text)
{
	return text_mapped(arena, text, 0);
}

char *text_folded(Arena *arena, const char *text)
{
	return text_mapped(arena, text, UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
}

const char *unicode_ascii_spelling(uint32_t character)
{
	static const struct {
		uint32_t character;
		const char *spelling;
	} spellings[] = {
	    {L'Â', "A"},  {L'α', "alpha"}, {L'·', "-"}, {L'→', "->"}, {L'←', "<-"}, {L'↑', "^"}, {L'↓', "v"}, {L'×', "x"},
	    {L'≥', ">="}, {L'≤', "<="},    {L'–', "-"}, {L'…', "~"},  {L'▲', "+"},  {L'▼', "-"}, {L'△', "+"}, {L'▽', "-"},
	    {L'†', "+"},  {L'─', "-"},     {L'│', "|"}, {L'┌', "+"},  {L'┐', "+"},  {L'└', "+"}, {L'┘', "+"}, {L'├', "|"},
	    {L'┤', "|"},  {L'┬', "+"},     {L'━', "="}, {L'┃', "#"},  {L'●', "o"},  {L'◆', "*"}, {L'■', "#"}, {L'○', "c"},
	    {L'◇', "%"},  {L'□', "&"},     {L'░', "."}, {L'▒', "+"},  {L'█', "#"},  {L'›', ">"}, {L'‹', "<"}, {L'•', "o"},
	    {L'±', "+-"}, {L'»', "!"},     {L'┄', "-"}, {L'┊', ":"},  {L'✓', "x"},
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
