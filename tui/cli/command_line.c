#include "tui/cli/command_line.h"

#include "core/base/unicode.h"

void command_add_word(Buffer *command, const char *word)
{
	Arena arena = {0};
	bool plain = *word, printable = text_equal(text_printable(&arena, span_of(word)), word);
	arena_free(&arena);
	for (const char *at = word; *at; at++)
		plain &= is_letter(*at) || is_digit(*at) || strchr("-_./,:=+@%", *at);
	buffer_add(command, plain ? " " : printable ? " '" : " $'");
	for (const char *at = word; *at; at++)
		if (!printable && (*at < ' ' || *at > '~' || *at == '\\' || *at == '\''))
			buffer_printf(command, "\\x%02x", (unsigned char)*at);
		else if (*at == '\'')
			buffer_add(command, "'\\''");
		else
			buffer_add_char(command, *at);
	buffer_add(command, plain ? "" : "'");
}

void command_add_study(Buffer *command, const Study *study)
{
	Arena arena = {0};
	VEC_EACH (entry, study->settings->entries) {
		buffer_printf(command, " --%s", setting_specs[entry->id].name);
		command_add_word(command, setting_argument(&arena, entry));
	}
	VEC_EACH (source, study->sources)
		command_add_word(command, **source == '-' && (*source)[1] ? arena_printf(&arena, "./%s", *source) : *source);
	arena_free(&arena);
}
