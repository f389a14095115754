#include "importers/format/afl_command.h"

#include "core/base/unicode.h"

enum { MOST_FACTS = 200 };

void setup_add_fact(Arena *arena, Setup *setup, const char *name, Span value)
{
	const char *text = text_printable(arena, value);
	VEC_EACH (fact, setup->facts)
		if (text_equal(fact->name, name)) {
			if (name[0] == '-' && !text_equal(fact->value, text))
				fact->value = arena_printf(arena, "%.500s %s", fact->value, text);
			return;
		}
	if (setup->facts.count < MOST_FACTS)
		VEC_PUSH(arena, setup->facts, (Fact){text_printable(arena, span_of(name)), text});
}

/* Forks give letters other meanings, so a word that starts with a dash is never taken as a value. */
static bool takes_value(char letter, const char *next)
{
	return next && strchr("abcefgilmopstwxBEFGILMPSTV", letter) && (next[0] != '-' || !next[1] || is_digit(next[1]));
}

static void read_option(Arena *arena, Setup *setup, char letter, const char *value, bool has_seed_option)
{
	setup->uninstrumented |= letter == 'n' && !*value;
	if (letter == 'M' || letter == 'S') {
		setup->instance = text_printable(arena, (Span){value, strcspn(value, ":")});
		setup->is_main = letter == 'M';
	} else if (letter == 'i' && text_equal(value, "-")) {
		setup->resumed = true;
	} else if (letter == 's' && has_seed_option) {
		setup->random_seed = is_digit(*value) ? text_printable(arena, span_of(value)) : NULL;
	} else if (!strchr("obTfIF", letter)) {
		setup_add_fact(arena, setup, (char[]){'-', letter, 0}, span_of(value));
	}
}

/* The place of --, else that of the binary if the banner names it: a fork's own options may have values. */
static size_t end_of_options(const Setup *setup, NameList words)
{
	long dashes = names_find(words, "--");
	if (dashes > 0)
		return (size_t)dashes;
	for (size_t at = 2; setup->banner && at < words.count; at++)
		if (text_equal(path_base(words.at[at]), path_base(setup->banner)) &&
		    !(words.at[at - 1][0] == '-' && words.at[at - 1][1] && !words.at[at - 1][2] &&
		      takes_value(words.at[at - 1][1], words.at[at])))
			return at;
	return words.count;
}

/* Only there is -s a random seed. In AFLNet, which names its server by a URL, it chooses how seeds are selected. */
static bool is_afl_plus_plus(const Setup *setup, NameList words, size_t end)
{
	const char *version = setup_fact(setup, FACT_VERSION);
	for (size_t at = 1; at < end; at++)
		if (strstr(words.at[at], "://"))
			return false;
	return !version || strstr(version, "++") || !text_starts(version, "2.5");
}

void setup_read_command(Arena *arena, Setup *setup, NameList words)
{
	size_t end = end_of_options(setup, words), at = 1;
	bool has_seed_option = is_afl_plus_plus(setup, words, end);
	for (; at < end; at++) {
		const char *word = words.at[at], *next = at + 1 < end ? words.at[at + 1] : NULL;
		if (word[0] != '-' || !word[1]) {
			if (end == words.count)
				break;
			continue;
		}
		/* Before a known end, any word that is no option belongs to the option before it. */
		bool has_value =
		    !word[2] && (takes_value(word[1], next) ||
		                 (next && next[0] != '-' && (end < words.count || is_digit(next[0]) || strstr(next, "://"))));
		read_option(arena, setup, word[1], has_value ? words.at[++at] : word + 2, has_seed_option);
	}
	at += at < words.count && text_equal(words.at[at], "--");
	setup->knows_command = at < words.count;
	if (setup->knows_command)
		setup_add_fact(arena, setup, FACT_BINARY, span_of(words.at[at]));
}

void setup_note_limit(const Setup *setup, Output *output)
{
	if (setup->facts.count == MOST_FACTS)
		notice_add(output->arena, &output->notices, SEVERITY_NOTE,
		           " its options and variables reach the limit of %d, and any further ones are not compared",
		           MOST_FACTS);
}
