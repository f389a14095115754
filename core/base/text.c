#include "core/base/text.h"

#include <strings.h>

Span span_of(const char *text)
{
	return (Span){text, strlen(text)};
}

static bool is_blank(char byte)
{
	return byte == ' ' || byte == '\t' || byte == '\r' || byte == '\n';
}

Span span_of_buffer(const Buffer *buffer)
{
	return (Span){buffer_text(buffer), buffer->length};
}

Span span_trim(Span span)
{
	static const char no_break_space[] = "\xc2\xa0";
	for (;;) {
		if (span.length && is_blank(span.at[0]))
			span = span_after(span, 1);
		else if (span.length && is_blank(span.at[span.length - 1]))
			span.length--;
		else if (span.length >= 2 && !memcmp(span.at, no_break_space, 2))
			span = span_after(span, 2);
		else if (span.length >= 2 && !memcmp(span.at + span.length - 2, no_break_space, 2))
			span.length -= 2;
		else
			return span;
	}
}

Span span_after(Span span, size_t skipped)
{
	skipped = MIN(skipped, span.length);
	return skipped ? (Span){span.at + skipped, span.length - skipped} : span;
}

bool span_starts(Span span, const char *prefix)
{
	size_t length = strlen(prefix);
	return span.length >= length && (!length || !memcmp(span.at, prefix, length));
}

bool span_is(Span span, const char *text)
{
	return span.length == strlen(text) && span_starts(span, text);
}

const char *span_find(Span span, const char *text)
{
	return span.length ? memmem(span.at, span.length, text, strlen(text)) : NULL;
}

bool span_next(Span *rest, char separator, Span *part)
{
	if (!rest->length)
		return false;
	const char *end = memchr(rest->at, separator, rest->length);
	*part = (Span){rest->at, end ? (size_t)(end - rest->at) : rest->length};
	*rest = span_after(*rest, part->length + 1);
	return true;
}

bool span_among(Span span, const char *words)
{
	for (const char *word = words, *end; *word; word = end + (*end == ' ')) {
		end = strchrnul(word, ' ');
		if ((size_t)(end - word) == span.length && !strncasecmp(word, span.at, span.length))
			return true;
	}
	return false;
}

bool text_equal(const char *a, const char *b)
{
	return a == b || (a && b && !strcmp(a, b));
}

bool text_starts(const char *text, const char *prefix)
{
	return !strncmp(text, prefix, strlen(prefix));
}

bool text_ends(const char *text, const char *suffix)
{
	size_t length = strlen(text), suffix_length = strlen(suffix);
	return length >= suffix_length && !strcmp(text + length - suffix_length, suffix);
}

bool text_among(const char *text, const char *words)
{
	return span_among(span_of(text), words);
}

/* Compares the numbers that both strings start with, and moves past them. */
static int number_order(const char **a, const char **b)
{
	while (**a == '0')
		++*a;
	while (**b == '0')
		++*b;
	size_t a_digits = 0, b_digits = 0;
	while (is_digit((*a)[a_digits]))
		a_digits++;
	while (is_digit((*b)[b_digits]))
		b_digits++;
	int order = a_digits != b_digits ? ORDER(a_digits, b_digits) : memcmp(*a, *b, a_digits);
	*a += a_digits;
	*b += b_digits;
	return order;
}

int text_order(const char *a, const char *b)
{
	size_t same = 0;
	while (a[same] && a[same] == b[same])
		same++;
	int plain = (unsigned char)a[same] - (unsigned char)b[same];
	/* What they share decides nothing, but a number is compared whole. */
	while (plain && same && is_digit(a[same - 1]))
		same--;
	a += same;
	b += same;
	while (plain && (*a || *b)) {
		int order;
		if (is_digit(*a) && is_digit(*b))
			order = number_order(&a, &b);
		else
			order = (unsigned char)to_lower(*a++) - (unsigned char)to_lower(*b++);
		if (order)
			return order;
	}
	return plain;
}

const char *path_base(const char *path)
{
	const char *slash = strrchr(path, '/');
	return slash ? slash + 1 : path;
}

char *path_folder(Arena *arena, const char *path)
{
	const char *slash = strrchr(path, '/');
	return arena_span(arena, path, slash ? (size_t)(slash - path) : 0);
}

NameList names_split(Arena *arena, const char *text, char separator)
{
	NameList names = {0};
	for (Span rest = span_of(text), part; span_next(&rest, separator, &part);)
		if (part.length)
			VEC_PUSH(arena, names, arena_span(arena, part.at, part.length));
	return names;
}

NameList names_parse(Arena *arena, const char *text)
{
	NameList names = {0};
	Buffer name = {0};
	for (const char *at = text;; at++) {
		if (at[0] == '\\' && at[1] == ',') {
			buffer_add_char(&name, *++at);
		} else if (*at && *at != ',') {
			buffer_add_char(&name, *at);
		} else {
			Span trimmed = span_trim(span_of(buffer_text(&name)));
			if (trimmed.length)
				VEC_PUSH(arena, names, arena_span(arena, trimmed.at, trimmed.length));
			buffer_free(&name);
			if (!*at)
				return names;
		}
	}
}

char *names_as_typed(Arena *arena, NameList names)
{
	Buffer list = {0};
	VEC_EACH (name, names) {
		buffer_join(&list, ",", "");
		for (const char *at = *name; *at; at++)
			buffer_printf(&list, *at == ',' ? "\\%c" : "%c", *at);
	}
	return buffer_finish(&list, arena);
}

char *names_join(Arena *arena, NameList names, const char *separator)
{
	size_t length = 0;
	VEC_EACH (name, names)
		length += strlen(*name) + (name > names.at ? strlen(separator) : 0);
	char *joined = ARENA_NEW(arena, char, length + 1), *end = joined;
	VEC_EACH (name, names)
		end = stpcpy(name > names.at ? stpcpy(end, separator) : end, *name);
	return joined;
}

char *names_in_words(Arena *arena, NameList names, size_t most)
{
	Buffer words = {0};
	size_t shown = MIN(names.count, most);
	for (size_t i = 0; i < shown; i++)
		buffer_join(&words, i + 1 == names.count ? " and " : ", ", names.at[i]);
	if (shown < names.count)
		buffer_printf(&words, " and %zu more", names.count - shown);
	return buffer_finish(&words, arena);
}

long names_find(NameList names, const char *name)
{
	for (size_t i = 0; i < names.count; i++)
		if (text_equal(names.at[i], name))
			return (long)i;
	return -1;
}

static int by_natural_order(const void *a, const void *b)
{
	return text_order(*(const char *const *)a, *(const char *const *)b);
}

long names_search(NameList sorted, const char *name)
{
	const char *const *found =
	    sorted.count ? bsearch(&name, sorted.at, sorted.count, sizeof *sorted.at, by_natural_order) : NULL;
	return found ? found - sorted.at : -1;
}

void names_sort(NameList *names)
{
	VEC_SORT(*names, by_natural_order);
	size_t kept = 0;
	for (size_t i = 0; i < names->count; i++)
		if (!kept || !text_equal(names->at[kept - 1], names->at[i]))
			names->at[kept++] = names->at[i];
	names->count = kept;
}

const char *names_commonest(NameList names, size_t *occurrences)
{
	VEC_SORT(names, by_natural_order);
	const char *commonest = NULL;
	size_t most = 0;
	for (size_t i = 0, run = 0; i < names.count; i++) {
		run = i && text_equal(names.at[i], names.at[i - 1]) ? run + 1 : 1;
		if (run > most) {
			most = run;
			commonest = names.at[i];
		}
	}
	if (occurrences)
		*occurrences = most;
	return commonest;
}
