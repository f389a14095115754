#include "core/run/command.h"

bool is_assignment(const char *word)
{
	size_t length = 0;
	while (is_identifier_byte(word[length]))
		length++;
	return length && !is_digit(*word) && word[length] == '=';
}

/* Moves past one word. Returns the quote that is left open, or 0. */
static char read_word(const char **text, Buffer *word)
{
	char quote = 0;
	const char *at = *text;
	for (; *at && (quote || (*at != ' ' && *at != '\t')); at++) {
		if (*at == '\\' && quote != '\'' && at[1] && (!quote || strchr("\"\\", at[1])))
			buffer_add_char(word, *++at);
		else if (quote ? *at == quote : *at == '"' || *at == '\'')
			quote = (char)(quote ? 0 : *at);
		else
			buffer_add_char(word, *at);
	}
	*text = at;
	return quote;
}

static bool is_shell_syntax(const char *written)
{
	const char *sign = written + (is_digit(*written) && written[1] == '>');
	return *sign && strchr("|&;<>", *sign);
}

bool command_split(Arena *arena, const char *text, NameList *words, Error *error)
{
	*words = (NameList){0};
	while (*(text += strspn(text, " \t"))) {
		Buffer word = {0};
		bool is_syntax = is_shell_syntax(text);
		char quote = read_word(&text, &word);
		VEC_PUSH(arena, *words, buffer_finish(&word, arena));
		if (quote)
			return error_set(error, "a %c is not closed", quote);
		if (is_syntax)
			return error_set(error,
			                 "'%s' would need a shell, and none runs; the output goes to the trial's log by itself. "
			                 "Quote it to pass it on, or call a script",
			                 VEC_LAST(*words));
	}
	return true;
}

/* The name of the next placeholder; empty if there is none. */
static Span next_placeholder(const char *word, const char *from)
{
	for (const char *at = strchr(from, '{'); at; at = strchr(at + 1, '{')) {
		Span name = {at + 1, 0};
		while (is_identifier_byte(name.at[name.length]) ||
		       (name.length && name.at[name.length] && strchr("-.", name.at[name.length])))
			name.length++;
		if (is_letter(*name.at) && name.at[name.length] == '}' && (at == word || at[-1] != '$'))
			return name;
	}
	return (Span){0};
}

static const char *in_lower_case(Arena *arena, Span name)
{
	char *text = arena_span(arena, name.at, name.length);
	for (char *at = text; *at; at++)
		*at = to_lower(*at);
	return text;
}

NameList word_placeholders(Arena *arena, const char *word)
{
	NameList names = {0};
	for (Span name = next_placeholder(word, word); name.length; name = next_placeholder(word, name.at))
		VEC_PUSH(arena, names, in_lower_case(arena, name));
	return names;
}

const char *word_filled(Arena *arena, const char *word, FactList facts)
{
	Buffer filled = {0};
	const char *rest = word;
	for (Span name = next_placeholder(word, word); name.length; name = next_placeholder(word, name.at)) {
		const char *value = fact_named(facts, in_lower_case(arena, name));
		if (!value || filled.length > MOST_WORD_BYTES)
			continue;
		buffer_append(&filled, rest, (size_t)(name.at - 1 - rest));
		buffer_add(&filled, value);
		rest = name.at + name.length + 1;
	}
	buffer_add(&filled, rest);
	return buffer_finish(&filled, arena);
}
