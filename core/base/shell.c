#include "core/base/shell.h"

#include "core/base/unicode.h"

const char *shell_word(Arena *arena, const char *word)
{
	bool plain = *word, printable = text_equal(text_printable(arena, span_of(word)), word);
	for (const char *at = word; *at; at++)
		plain &= is_letter(*at) || is_digit(*at) || strchr("-_./,:=+@%", *at);
	Buffer quoted = {0};
	buffer_add(&quoted, plain ? "" : printable ? "'" : "$'");
	for (const char *at = word; *at; at++)
		if (!printable && (*at < ' ' || *at > '~' || *at == '\\' || *at == '\''))
			buffer_printf(&quoted, "\\x%02x", (unsigned char)*at);
		else if (*at == '\'')
			buffer_add(&quoted, "'\\''");
		else
			buffer_add_char(&quoted, *at);
	buffer_add(&quoted, plain ? "" : "'");
	return buffer_finish(&quoted, arena);
}
