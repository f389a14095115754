#include "importers/guess/names.h"

#include "importers/source/file_names.h"

#include <string.h>

Span name_unnumbered(const char *name)
{
	Span stem = span_of(name);
	while (stem.length && is_digit(stem.at[stem.length - 1]))
		stem.length--;
	while (stem.length && is_name_separator(stem.at[stem.length - 1]))
		stem.length--;
	return stem;
}

const char *counter_start(const char *name)
{
	const char *digits = name + strlen(name);
	while (digits > name && is_digit(digits[-1]))
		digits--;
	if (!*digits)
		return NULL;
	const char *end = digits > name && is_name_separator(digits[-1]) ? digits - 1 : digits, *word = end;
	while (word > name && is_letter(word[-1]))
		word--;
	Span prefix = {word, (size_t)(end - word)};
	bool counts = word_among(prefix, WORDS_COUNTER) || (word == name && word_among(prefix, WORDS_LONE_COUNTER));
	/* In afl-n-1 the letter is more likely a variant than a word for a run. */
	counts &= word == name || prefix.length > 1 || end == digits;
	if (counts && (word == name || is_name_separator(word[-1])))
		return word;
	return digits == name || end < digits ? digits : NULL;
}

bool is_counter_name(const char *name)
{
	return counter_start(name) == name;
}

bool may_hold_inputs(Span name)
{
	char copy[64] = "";
	memcpy(copy, name.at, MIN(name.length, sizeof copy - 1));
	return word_among((Span){copy, length_without_archive(copy)}, WORDS_INPUTS);
}

bool may_lie_among_inputs(const char *path)
{
	for (Span rest = span_of(path), part; span_next(&rest, '/', &part);)
		if (may_hold_inputs(part))
			return true;
	return false;
}

Summary summary_named(const char *name)
{
	Summary summary = SUMMARY_NO;
	size_t count = 0;
	for (Span word; next_word(&name, &word); count++) {
		if (word_among(word, WORDS_SUMMARY))
			summary = SUMMARY_SURE;
		else if (!word_among(word, WORDS_MAYBE_SUMMARY) && !word_among(word, WORDS_BESIDE_SUMMARY))
			return SUMMARY_NO;
	}
	/* Std Dev, p-value */
	return count > 1 ? SUMMARY_SURE : MAX(summary, count ? SUMMARY_MAYBE : SUMMARY_NO);
}

/* The name with one word for another, or NULL where it lacks the first. */
static const char *with_word(Arena *arena, const char *name, const char *old, const char *new)
{
	Span word;
	for (const char *rest = name; next_word(&rest, &word);)
		if (span_among(word, old))
			return arena_printf(arena, "%.*s%s%s", (int)(word.at - name), name, new, rest);
	return NULL;
}

static bool has_successor(Arena *arena, const char *name, NameList names, const char *earlier, const char *later)
{
	const char *successor = with_word(arena, name, earlier, arena_span(arena, later, strcspn(later, "*")));
	if (!successor)
		return false;
	/* feature-x is one too. */
	VEC_EACH (other, names) {
		size_t length = strlen(successor);
		if (!strncasecmp(*other, successor, length) &&
		    (!(*other)[length] || strchr(later, '*') || is_name_separator((*other)[length])))
			return true;
	}
	return false;
}

NameList baselines_among(Arena *arena, NameList names)
{
	NameList found = {0}, usual = words_of(arena, WORDS_BASELINE), earlier = words_of(arena, WORDS_EARLIER),
	         later = words_of(arena, WORDS_LATER);
	VEC_EACH (word, usual)
		VEC_EACH (name, names)
			if (text_among(*name, *word))
				VEC_PUSH(arena, found, *name);
	NameList paired = {0};
	VEC_EACH (name, names)
		for (size_t i = 0; i < earlier.count; i++)
			if (has_successor(arena, *name, names, earlier.at[i], later.at[i]) && names_find(paired, *name) < 0)
				VEC_PUSH(arena, paired, *name);
	/* Of afl-old and mopt-old, neither is everyone's. */
	if (paired.count == 1)
		VEC_PUSH(arena, found, paired.at[0]);
	return found;
}

bool is_source_or_document(const char *name)
{
	Span plain = {name, length_without_compression(name)}, first = {name, strcspn(name, ".")};
	const char *dot = memrchr(name, '.', plain.length);
	if (dot && dot > name && word_among(span_after(plain, (size_t)(dot - name) + 1), WORDS_DOCUMENT_EXTENSION))
		return true;
	return word_among(first, WORDS_DOCUMENT) && length_without_archive(name) == strlen(name) &&
	       !has_extension(name, "csv tsv json jsonl log xlsx");
}
