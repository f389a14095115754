/* Comparing, splitting and joining strings. Letter case is ASCII's in every locale. */
#pragma once

#include "core/base/buffer.h"

/* Part of a string, not terminated. */
typedef struct Span {
	const char *at;
	size_t length;
} Span;

static inline bool is_digit(char byte)
{
	return byte >= '0' && byte <= '9';
}

static inline char to_lower(char byte)
{
	return (char)(byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte);
}

static inline bool is_letter(char byte)
{
	return (unsigned char)((byte | ('a' - 'A')) - 'a') <= 'z' - 'a';
}

static inline bool is_identifier_byte(char byte)
{
	return is_letter(byte) || is_digit(byte) || byte == '_';
}

Span span_of(const char *text);
Span span_of_buffer(const Buffer *buffer);
Span span_trim(Span span);
Span span_after(Span span, size_t skipped);
bool span_is(Span span, const char *text);
bool span_starts(Span span, const char *prefix);
/* The first place of `text` in the span, or NULL. */
const char *span_find(Span span, const char *text);
/* Cuts the part up to `separator` off the front of `rest`. False when nothing is left. */
bool span_next(Span *rest, char separator, Span *part);
/* Whether the span is one of the space-separated `words`, in any letter case. */
bool span_among(Span span, const char *words);

/* NULL equals only NULL. */
bool text_equal(const char *a, const char *b);
bool text_starts(const char *text, const char *prefix);
bool text_ends(const char *text, const char *suffix);
bool text_among(const char *text, const char *words);
/* Natural order: run2 before run10, letter case only as a tie-break. Zero only for equal strings. */
int text_order(const char *a, const char *b);
const char *path_base(const char *path);
/* Everything before the last slash; empty when there is none. */
char *path_folder(Arena *arena, const char *path);

/* Splits at `separator`, dropping empty parts. */
NameList names_split(Arena *arena, const char *text, char separator);
/* Splits a list that a user typed at its commas; "\," is a comma within a name. */
NameList names_parse(Arena *arena, const char *text);
/* The list that names_parse reads back as these names. */
char *names_as_typed(Arena *arena, NameList names);
char *names_join(Arena *arena, NameList names, const char *separator);
/* "a, b and c"; past `most` names, "a, b and 7 more". */
char *names_in_words(Arena *arena, NameList names, size_t most);

/* The index of `name`, or -1. */
long names_find(NameList names, const char *name);
/* The same for a list in natural order. */
long names_search(NameList sorted, const char *name);
/* Puts the names in natural order and drops repeats. */
void names_sort(NameList *names);
/* The name that occurs most often, the first in natural order on a tie; NULL for an empty list. Sorts the list. */
const char *names_commonest(NameList names, size_t *occurrences);

static inline const char *plural(size_t count)
{
	return count == 1 ? "" : "s";
}
