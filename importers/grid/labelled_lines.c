#include "importers/grid/labelled_lines.h"

#include "importers/grid/clock.h"
#include "importers/grid/fields.h"

typedef struct NameRole {
	Role role;
	bool is_compound;
} NameRole;

static NameRole known_meaning(LabelledLines *scan, Span name)
{
	enum { MOST_NAMES = 4000 };
	const NameRole *seen = map_find(&scan->meanings, name);
	if (seen)
		return *seen;
	char text[LONGEST_NAME + 1] = "";
	memcpy(text, name.at, MIN(name.length, LONGEST_NAME));
	NameRole meaning = {scan->words->role_of(text), scan->words->is_compound(text)};
	if (scan->meanings.count < MOST_NAMES) {
		void *kept = ARENA_COPY(&scan->kept, &meaning, 1);
		map_entry(&scan->meanings, name)->value = kept;
	}
	return meaning;
}

static bool is_name_byte(char byte)
{
	return is_letter(byte) || is_digit(byte) || byte == '_' || byte == '/' || byte == '-';
}

static const char *word_start(const char *floor, const char *end)
{
	while (end > floor && is_name_byte(end[-1]))
		end--;
	return end;
}

/* The word before the sign, with the one before that where the two belong together, as in "run time" or "new edges". */
static Span name_before(LabelledLines *scan, const char *floor, const char *end)
{
	while (end > floor && (end[-1] == ' ' || end[-1] == '"' || end[-1] == '\''))
		end--;
	const char *start = word_start(floor, end);
	if (start == end || !is_letter(*start) || end - start > LONGEST_NAME)
		return (Span){"", 0};
	const char *before = start - 1 > floor && start[-1] == ' ' ? word_start(floor, start - 1) : start;
	Span both = {before, (size_t)(end - before)}, first = {before, before < start ? (size_t)(start - before) - 1 : 0};
	if (!first.length || !is_letter(*before) || both.length > LONGEST_NAME)
		return (Span){start, (size_t)(end - start)};
	NameRole meaning = known_meaning(scan, both);
	bool belong = (meaning.role != ROLE_NONE && !meaning.is_compound) || scan->words->qualifies(first);
	return belong ? both : (Span){start, (size_t)(end - start)};
}

static size_t digits_at(Span text, size_t from)
{
	size_t end = from;
	while (end < text.length && is_digit(text.at[end]))
		end++;
	return end - from;
}

/* 12, 1,234, 24.5%, 1.5k, 3h-4m-5s, 1days 0h-4m-5s or 01:02:03. */
static size_t number_length(Span text)
{
	size_t length = 0;
	while (length < text.length) {
		char byte = text.at[length];
		bool digit_follows = length + 1 < text.length && is_digit(text.at[length + 1]);
		bool joins =
		    digit_follows && (byte == '.' || byte == ':' || (byte == '-' && is_letter(text.at[length - 1])) ||
		                      (byte == ',' && digits_at(text, length + 1) == 3) ||
		                      (byte == ' ' && length > 4 && span_starts(span_after(text, length - 4), "days")));
		if (!is_digit(byte) && !is_letter(byte) && byte != '%' && !joins)
			break;
		length++;
	}
	return length;
}

static bool next_pair(LabelledLines *scan, Span *rest, LabelledValue *pair)
{
	for (size_t i = 1; i < rest->length; i++) {
		if (rest->at[i] != '=' && rest->at[i] != ':')
			continue;
		Span after = span_after(*rest, i + 1);
		while (after.length && (after.at[0] == ' ' || after.at[0] == '\t' || after.at[0] == '"'))
			after = span_after(after, 1);
		bool is_number = after.length && is_digit(after.at[0]);
		*pair = (LabelledValue){after.length && (is_number || rest->at[i] == '=')
		                            ? name_before(scan, rest->at, rest->at + i)
		                            : (Span){"", 0}};
		if (!pair->name.length || (!is_number && known_meaning(scan, pair->name).role > ROLE_TRIAL))
			continue;
		size_t length = is_number ? known_meaning(scan, pair->name).role == ROLE_TIME ? date_length(after) : 0 : 0;
		length = length ? length : is_number ? number_length(after) : 0;
		while (!is_number && length < after.length && !strchr(" ,;]\")", after.at[length]))
			length++;
		pair->value = (Span){after.at, length};
		if (is_number && span_starts(span_after(after, length), "/") && digits_at(after, length + 1)) {
			pair->denominator = (Span){after.at + length + 1, digits_at(after, length + 1)};
			length += 1 + pair->denominator.length;
		}
		*rest = span_after(after, length);
		return true;
	}
	return false;
}

/* A number before the name of a count, as in "47 edges". */
static bool next_count(LabelledLines *scan, Span *rest, LabelledValue *pair)
{
	for (Span word, number = {"", 0}; span_next(rest, ' ', &word); number = word) {
		bool ends_clause = word.length && strchr(",;.", word.at[word.length - 1]);
		word.length -= ends_clause;
		if (ends_clause && is_digit(word.at[0]))
			word.length = 0;
		Role role = number.length && is_digit(number.at[0]) && word.length <= LONGEST_NAME
		                ? known_meaning(scan, word).role
		                : ROLE_NONE;
		if (role >= ROLE_COVERAGE && role <= ROLE_EXECUTIONS && role != ROLE_TIME &&
		    number_length(number) == number.length) {
			*pair = (LabelledValue){word, number};
			return true;
		}
	}
	return false;
}

Span without_colours(Arena *arena, Span line)
{
	if (!memchr(line.at, '\x1b', line.length))
		return line;
	char *plain = ARENA_NEW(arena, char, line.length + 1);
	size_t length = 0;
	for (size_t i = 0; i < line.length; i++) {
		if (line.at[i] != '\x1b')
			plain[length++] = line.at[i];
		else
			while (i + 1 < line.length && !is_letter(line.at[i]))
				i++;
	}
	return (Span){plain, length};
}

/* A date, or in brackets a time such as 00:01:02 or 12.5s, at the start of the line. */
static Span take_stamp(Span *line)
{
	bool bracketed = span_starts(*line, "[");
	Span text = span_trim(span_after(*line, bracketed));
	size_t length = date_length(text);
	if (!length && text.length && is_digit(text.at[0])) {
		Span number = {text.at, number_length(text)};
		bool is_time = !is_digit(number.at[number.length - 1]) || (bracketed && span_find(number, ".")) ||
		               span_find(number, ":") || number.length == 10;
		length = is_time && known(field_duration(number, 1)) ? number.length : 0;
	}
	if (length)
		*line = span_after(text, length);
	return (Span){text.at, length};
}

/* One of several clauses such as "cover 131" or "signal 300/400". */
static bool is_named_number(Span clause, LabelledValue *pair)
{
	clause = span_trim(clause);
	const char *gap = memrchr(clause.at, ' ', clause.length);
	if (!gap || !is_letter(clause.at[0]) || gap - clause.at > LONGEST_NAME)
		return false;
	Span number = span_after(clause, (size_t)(gap - clause.at) + 1);
	size_t digits = digits_at(number, 0);
	*pair = (LabelledValue){{clause.at, (size_t)(gap - clause.at)}, {number.at, digits}};
	return digits && (digits == number.length || number.at[digits] == '/');
}

static bool lists_named_numbers(Span text)
{
	enum { FEWEST_CLAUSES = 3 };
	size_t count = 0;
	LabelledValue pair;
	for (Span clause; span_next(&text, ',', &clause); count++)
		if (!is_named_number(clause, &pair))
			return false;
	return count >= FEWEST_CLAUSES;
}

/* A count such as 1.5k is written out. */
static void add_pair(LabelledLines *scan, LabelledLine *line, LabelledValue pair)
{
	bool has_suffix = pair.value.length && is_letter(pair.value.at[pair.value.length - 1]);
	double count = has_suffix && known_meaning(scan, pair.name).role != ROLE_TIME ? field_count(pair.value) : NAN;
	if (known(count))
		pair.value = span_of(arena_printf(&scan->rewritten, "%.15g", count));
	VEC_PUSH(NULL, scan->pairs, pair);
	line->pair_count++;
}

static void scan_line(LabelledLines *scan, Span text)
{
	text = without_colours(&scan->rewritten, text);
	LabelledLine line = {.number = scan->line_count, .stamp = take_stamp(&text), .first_pair = scan->pairs.count};
	line.has_time = line.stamp.length;
	line.says_failure = span_find(text, "--- FAIL");
	LabelledValue pair;
	bool has_no_sign = line.stamp.length && !span_find(text, "=") && !span_find(span_after(text, 2), ":");
	if (has_no_sign && lists_named_numbers(text))
		for (Span rest = text, clause;
		     line.pair_count < MOST_PAIRS && span_next(&rest, ',', &clause) && is_named_number(clause, &pair);)
			add_pair(scan, &line, pair);
	else if (has_no_sign)
		for (Span rest = text; line.pair_count < MOST_PAIRS && next_count(scan, &rest, &pair);)
			add_pair(scan, &line, pair);
	while (line.pair_count < MOST_PAIRS && next_pair(scan, &text, &pair)) {
		line.has_time = line.has_time || known_meaning(scan, pair.name).role == ROLE_TIME;
		add_pair(scan, &line, pair);
	}
	line.has_too_many_pairs = line.pair_count == MOST_PAIRS && next_pair(scan, &text, &pair);
	if (line.pair_count || line.says_failure)
		VEC_PUSH(NULL, scan->lines, line);
}

void labelled_lines_scan(LabelledLines *scan, const Lexicon *words, Span text)
{
	scan->words = words;
	arena_free(&scan->rewritten);
	scan->lines.count = scan->pairs.count = scan->line_count = 0;
	Parse parse = {0};
	for (Span line; parse_next_line(&parse, &text, &line);) {
		scan->line_count++;
		scan_line(scan, line);
	}
}

void labelled_lines_free(LabelledLines *scan)
{
	free(scan->lines.at);
	free(scan->pairs.at);
	arena_free(&scan->rewritten);
	arena_free(&scan->kept);
	map_free(&scan->meanings);
}
