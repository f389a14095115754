#include "importers/grid/fields.h"

#include "core/base/number.h"
#include "core/base/unicode.h"

enum { MOST_NUMBER_BYTES = 64 };

Span field_bare(Span field)
{
	field = span_trim(field);
	if (field.length >= 2 && field.at[0] == '"' && field.at[field.length - 1] == '"')
		field = span_trim((Span){field.at + 1, field.length - 2});
	return field;
}

double field_number(Span field, char mark)
{
	uint64_t whole = 0;
	size_t digits = 0;
	for (; digits < field.length && digits < 15 && is_digit(field.at[digits]); digits++)
		whole = whole * 10 + (uint64_t)(field.at[digits] - '0');
	if (digits == field.length)
		return digits ? (double)whole : NAN;

	field = field_bare(field);
	if (field.length && field.at[field.length - 1] == '%')
		field = span_trim((Span){field.at, field.length - 1});
	char text[MOST_NUMBER_BYTES], *end;
	if (!field.length || field.length >= sizeof text)
		return NAN;
	for (size_t i = 0; i < field.length; i++) {
		char byte = field.at[i];
		if (!is_digit(byte) && byte != mark && !(byte && strchr("eE+-", byte)))
			return NAN;
		text[i] = (char)(byte == mark ? '.' : byte);
	}
	text[field.length] = 0;
	double value = strtod(text, &end);
	return !*end && value >= 0 && value <= 1e15 ? fabs(value) : NAN;
}

bool field_is_blank(Span field)
{
	return !field.length || (!is_digit(field.at[0]) &&
	                         span_among(field, "na n/a #n/a n.a. <na> nan -nan null none - -- – — ? \\n -1 -1.0"));
}

double field_count(Span field)
{
	const char *suffix = field.length && field.at[field.length - 1] ? strchr("kKMG", field.at[field.length - 1]) : NULL;
	double scale = !suffix ? 1 : *suffix == 'G' ? 1e9 : *suffix == 'M' ? 1e6 : 1e3;
	return scale * field_number((Span){field.at, field.length - (suffix != NULL)}, '.');
}

double seconds_in_unit(Span word)
{
	return span_among(word, "s sec secs second seconds")                 ? 1
	       : span_among(word, "ms msec millis millisecond milliseconds") ? 0.001
	       : span_among(word, "us usec micros microseconds")             ? 1e-6
	       : span_among(word, "m min mins minute minutes")               ? 60
	       : span_among(word, "h hr hrs hour hours")                     ? 3600
	       : span_among(word, "d day days")                              ? 86400
	                                                                     : 0;
}

static Span take_while(Span *text, bool letters, const char *others)
{
	size_t length = 0;
	while (length < text->length &&
	       ((letters && is_letter(text->at[length])) || (text->at[length] && strchr(others, text->at[length]))))
		length++;
	Span taken = {text->at, length};
	*text = span_after(*text, length);
	return taken;
}

static double sexagesimal(Span text)
{
	double total = 0;
	size_t parts = 0;
	for (Span part; span_next(&text, ':', &part); parts++)
		total = total * 60 + field_number(part, '.');
	return parts == 3 ? total : NAN;
}

double field_duration(Span field, double unit_s)
{
	field = field_bare(field);
	double total = field_number(field, '.') * unit_s;
	if (known(total) || !field.length)
		return total;
	for (total = 0; field.length && known(total); take_while(&field, false, " ,-")) {
		Span number = take_while(&field, false, "0123456789.:");
		take_while(&field, false, " ");
		double scale = seconds_in_unit(take_while(&field, true, ""));
		total += span_find(number, ":") ? sexagesimal(number) : scale > 0 ? field_number(number, '.') * scale : NAN;
	}
	return total;
}

NumberShape number_shape(Span field)
{
	size_t points = 0, commas = 0, last = 0;
	for (size_t i = 0; i < field.length; i++) {
		if (field.at[i] == '.' || field.at[i] == ',') {
			++*(field.at[i] == '.' ? &points : &commas);
			last = i;
		} else if (!is_digit(field.at[i]) && field.at[i] != '%') {
			return SHAPE_PLAIN;
		}
	}
	if (!points && !commas)
		return SHAPE_PLAIN;
	bool ends_in_point = field.at[last] == '.';
	if (!(points && commas) && points + commas > 1)
		return ends_in_point ? SHAPE_COMMA : SHAPE_POINT;
	bool may_group = points + commas == 1 && last >= 1 && last <= 3 && field.at[0] != '0' && field.length - last == 4 &&
	                 is_digit(field.at[last + 3]);
	return may_group ? SHAPE_AMBIGUOUS : ends_in_point ? SHAPE_POINT : SHAPE_COMMA;
}

static size_t group_mark_length(Span rest, char mark)
{
	static const char *const others[] = {" ", "'", "\xc2\xa0", "\xe2\x80\xaf", "\xe2\x80\x89", "’"};
	if (rest.at[0] == (mark == '.' ? ',' : '.'))
		return 1;
	EACH (other, others, COUNT_OF(others))
		if (span_starts(rest, *other))
			return strlen(*other);
	return 0;
}

double grouped_number(Span field, char mark)
{
	double value = field_number(field, mark);
	char text[MOST_NUMBER_BYTES];
	if (known(value) || field.length >= sizeof text)
		return value;
	size_t length = 0;
	for (size_t i = 0; i < field.length; i++) {
		size_t skip = i && is_digit(field.at[i - 1]) ? group_mark_length(span_after(field, i), mark) : 0, digits = 0;
		while (skip && i + skip + digits < field.length && is_digit(field.at[i + skip + digits]))
			digits++;
		i += digits == 3 ? skip : 0;
		text[length++] = field.at[i];
	}
	return field_number((Span){text, length}, mark);
}

static bool is_ascii(Span text)
{
	int bits = 0;
	EACH (byte, text.at, text.length)
		bits |= *byte;
	return !(bits & 0x80);
}

void header_key(Span header, char key[HEADER_KEY_BYTES])
{
	Arena scratch = {0};
	if (!is_ascii(header))
		header = span_of(text_normalised(&scratch, arena_span(&scratch, header.at, header.length)));
	size_t length = 0;
	bool gap = false;
	for (size_t i = 0; i < header.length && length + 6 < HEADER_KEY_BYTES; i++) {
		char byte = header.at[i];
		bool word = is_letter(byte) || is_digit(byte) || (byte & 0x80);
		gap |= i && is_letter(byte) && to_lower(byte) != byte && header.at[i - 1] >= 'a' && header.at[i - 1] <= 'z';
		if ((word || byte == '%') && length && (gap || byte == '%'))
			key[length++] = '_';
		if (word)
			key[length++] = to_lower(byte);
		for (const char *letter = "pct"; byte == '%' && *letter; letter++)
			key[length++] = *letter;
		gap = !word;
	}
	key[length] = 0;
	arena_free(&scratch);
}

static bool same_letters(const char *key, Span other)
{
	for (size_t i = 0;; key++, i++) {
		key += *key == '_';
		i += i < other.length && other.at[i] == '_';
		if (i == other.length || *key != other.at[i])
			return i == other.length && !*key;
	}
}

int key_place(const char *key, const char *keys)
{
	for (int place = 0; *keys; place++) {
		Span one = {keys, (size_t)(strchrnul(keys, ' ') - keys)};
		if (same_letters(key, one))
			return place;
		keys += one.length + (keys[one.length] == ' ');
	}
	return -1;
}
