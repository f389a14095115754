#include "importers/format/secrets.h"

#include "core/run/command.h"
#include "importers/source/stream.h"

static bool has_word(Span name, const char *words)
{
	for (Span word; span_next(&name, '_', &word);)
		if (span_among(word, words))
			return true;
	return false;
}

static bool sounds_secret(Span name)
{
	return has_word(name, "key apikey token secret password passwd pass auth credential credentials");
}

/* A custom mutator may take any name under AFL_CUSTOM_. */
static bool sets_up_fuzzing(Span name)
{
	Span rest = name, first = {"", 0};
	span_next(&rest, '_', &first);
	if (sounds_secret(name) || has_word(name, "host url env"))
		return false;
	if (span_starts(name, "AFL_CUSTOM_"))
		return span_starts(name, "AFL_CUSTOM_INFO_") ||
		       span_among(name, "AFL_CUSTOM_MUTATOR_LIBRARY AFL_CUSTOM_MUTATOR_ONLY");
	return (rest.length && span_among(first, "AFL HFUZZ LIBAFL ASAN UBSAN MSAN LSAN TSAN HWASAN QASAN")) ||
	       span_among(name, "LD_PRELOAD LD_LIBRARY_PATH LD_BIND_NOW RUST_BACKTRACE GOMAXPROCS");
}

static const char *hidden(Arena *arena, Span value)
{
	if (!value.length || span_starts(value, HIDDEN_PREFIX))
		return arena_span(arena, value.at, value.length);
	return arena_printf(arena, HIDDEN_PREFIX "%s", sha256_of(arena, value));
}

const char *variable_value(Arena *arena, Span name, Span value)
{
	return sets_up_fuzzing(name) ? arena_span(arena, value.at, value.length) : hidden(arena, value);
}

bool may_name_secret(Span name)
{
	bool is_upper = span_find(name, "_");
	EACH (byte, name.at, name.length)
		is_upper &= is_identifier_byte(*byte) && *byte < 'a';
	return (sounds_secret(name) && !span_is(name, "crash_key")) || (is_upper && !sets_up_fuzzing(name));
}

/* Logs have counts such as COV=12k too, and options such as -max_len=4. */
static bool may_be_secret(Span name, char before, Span value)
{
	bool is_upper = name.length && !is_digit(*name.at) && (!before || strchr(" \t\n\"'=", before)), is_number = true;
	EACH (byte, name.at, name.length)
		is_upper &= *byte < 'a';
	EACH (byte, value.at, value.length)
		is_number &= !is_letter(*byte);
	bool is_count = is_number || (is_digit(*value.at) && value.length <= 8);
	return sounds_secret(name) || (is_upper && !is_count && !sets_up_fuzzing(name));
}

/* Up to the quote that closes it or its whole assignment, else to the end of its word or cell. */
static Span value_at(Span rest, char before)
{
	bool is_quoted = span_starts(rest, "\"") || span_starts(rest, "'");
	const char *quote = is_quoted ? rest.at : &before;
	bool has_quote = *quote == '"' || *quote == '\'';
	Span value = {rest.at + is_quoted, 0};
	for (const char *at = value.at; at < rest.at + rest.length && *at != '\n'; at++, value.length++)
		if (has_quote ? *at == *quote : *at && strchr(" \t\r\"',", *at))
			break;
	return value;
}

void add_without_secrets(Buffer *out, Span text)
{
	Arena arena = {0};
	const char *copied = text.at, *end = text.at + text.length;
	for (const char *sign = text.at; (sign = memchr(sign, '=', (size_t)(end - sign))); sign++) {
		bool is_spaced = sign > copied && sign[-1] == ' ' && sign + 1 < end && sign[1] == ' ';
		Span name = {sign - is_spaced, 0};
		for (; name.at > copied && is_identifier_byte(name.at[-1]); name.at--)
			name.length++;
		char before = (char)(name.at > text.at ? name.at[-1] : 0);
		Span value = value_at((Span){sign + 1 + is_spaced, (size_t)(end - sign) - 1 - is_spaced}, before);
		if (!value.length || !(is_spaced ? sounds_secret(name) : may_be_secret(name, before, value)))
			continue;
		buffer_append(out, copied, (size_t)(value.at - copied));
		buffer_add(out, hidden(&arena, value));
		copied = value.at + value.length;
		sign = copied - 1;
	}
	buffer_append(out, copied, (size_t)(end - copied));
	arena_free(&arena);
}

static const char *assignment_without_secret(Arena *arena, const char *assignment)
{
	Span value = span_of(assignment), name = {"", 0};
	span_next(&value, '=', &name);
	return arena_printf(arena, "%.*s=%s", (int)name.length, name.at, variable_value(arena, name, value));
}

/* The variables are hidden wherever they stand as they are, whatever their names and values look like. */
static const char *text_without_secrets(Arena *arena, const char *text, NameList variables)
{
	if (!text)
		return NULL;
	Buffer out = {0};
	VEC_EACH (variable, variables) {
		const char *safe = assignment_without_secret(arena, *variable);
		for (const char *found; !text_equal(safe, *variable) && (found = strstr(text, *variable));
		     text = found + strlen(*variable))
			buffer_printf(&out, "%.*s%s", (int)(found - text), text, safe);
		buffer_add(&out, text);
		text = buffer_finish(&out, arena);
	}
	add_without_secrets(&out, span_of(text));
	return buffer_finish(&out, arena);
}

static void add_leading_variables(Arena *arena, const char *command, NameList *variables)
{
	NameList words = {0};
	command_split(arena, command, &words, NULL);
	for (size_t i = 0; i < words.count && is_assignment(words.at[i]); i++)
		VEC_PUSH(arena, *variables, words.at[i]);
}

/* Adds its variables to `all`. */
static PlanSection section_without_secrets(Arena *arena, const PlanSection *section, NameList *all)
{
	NameList own = {0};
	VEC_EACH (variable, section->environment)
		VEC_PUSH(arena, own, *variable);
	VEC_EACH (command, section->commands)
		add_leading_variables(arena, *command, &own);
	VEC_EACH (option, section->options)
		add_leading_variables(arena, option->value, &own);
	PlanSection safe = *section;
	safe.commands = safe.environment = (NameList){0};
	safe.values = safe.options = (FactList){0};
	VEC_EACH (command, section->commands)
		VEC_PUSH(arena, safe.commands, text_without_secrets(arena, *command, own));
	VEC_EACH (variable, section->environment)
		VEC_PUSH(arena, safe.environment, assignment_without_secret(arena, *variable));
	VEC_EACH (fact, section->values)
		VEC_PUSH(arena, safe.values,
		         (Fact){fact->name, sounds_secret(span_of(fact->name))
		                                ? hidden(arena, span_of(fact->value))
		                                : text_without_secrets(arena, fact->value, own)});
	VEC_EACH (option, section->options)
		VEC_PUSH(arena, safe.options, (Fact){option->name, text_without_secrets(arena, option->value, own)});
	VEC_EACH (variable, own)
		VEC_PUSH(arena, *all, *variable);
	return safe;
}

Plan plan_without_secrets(Arena *arena, const Plan *plan)
{
	Plan safe = *plan;
	NameList all = {0};
	safe.configs.at = ARENA_COPY(arena, plan->configs.at, plan->configs.count);
	safe.targets.at = ARENA_COPY(arena, plan->targets.at, plan->targets.count);
	VEC_EACH (config, safe.configs)
		*config = section_without_secrets(arena, config, &all);
	VEC_EACH (target, safe.targets)
		*target = section_without_secrets(arena, target, &all);
	safe.options = section_without_secrets(arena, &(PlanSection){.options = plan->options}, &all).options;
	safe.text = text_without_secrets(arena, plan->text, all);
	return safe;
}
