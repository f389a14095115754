#include "workspace/row_filter.h"

#include "core/present/arrange.h"
#include "importers/source/regex.h"

/* One word of a filter. */
typedef struct FilterWord {
	bool negated;              /* counts only for a field */
	const char *field, *value; /* no field where it looks at all of a row's words */
	bool below, equal, above;  /* the outcomes of a comparison that match; none for a pattern */
	Regex *word, *pattern;     /* of the whole word and of its value; NULL if that is no valid one */
} FilterWord;

typedef struct RowFilter {
	Arena arena;
	Regex *whole;
	VEC(FilterWord) terms;
} RowFilter;

static FilterWord read_term(Arena *arena, const char *word)
{
	FilterWord term = {.negated = word[0] == '-' && word[1]};
	term.word = regex_new(word, true, "", NULL);
	word += term.negated;
	size_t length = strcspn(word, ":<>=");
	if (!length || !word[length])
		return term;
	Span sign = {word + length, word[length] == ':' || word[length + 1] != '=' ? 1 : 2};
	term.field = arena_span(arena, word, length);
	term.value = sign.at + sign.length;
	term.below = *sign.at == '<';
	term.above = *sign.at == '>';
	term.equal = sign.at[sign.length - 1] == '=';
	term.pattern = regex_new(term.value, true, "", NULL);
	return term;
}

/* By its key or title, also without a plural s or a unit: flag, change, end. */
static const Column *column_of(const Table *table, const char *field)
{
	const Column *near = NULL;
	size_t length = strlen(field);
	VEC_EACH (column, table->columns) {
		if (!strcasecmp(column->key, field))
			return column;
		if (!near && (!strcasecmp(column->title, field) || (!strncasecmp(column->key, field, length) &&
		                                                    text_among(column->key + length, "s _s _pct _config"))))
			near = column;
	}
	return near;
}

/* Unknown unless all of the text is a number, with a unit of time or a per cent sign at most. */
static double number_in(const char *text)
{
	char *end;
	double number = strtod(text, &end);
	return end > text && (!*end || text_equal(end, "%")) ? number : duration_from_text(text);
}

static bool field_matches(const FilterWord *term, const Column *column, const Entry *entry)
{
	bool compares = term->below || term->equal || term->above;
	if (!column_is_numeric(column))
		return compares ? term->equal && !strcasecmp(entry->text, term->value)
		                : term->pattern && regex_search(term->pattern, entry->text);
	double limit = number_in(term->value);
	return entry->number < limit   ? term->below
	       : entry->number > limit ? term->above
	                               : entry->number == limit && (term->equal || !compares);
}

static void keep_rows(Table *table, const FilterWord *term)
{
	const Column *column = term->field ? column_of(table, term->field) : NULL;
	size_t kept = 0;
	for (size_t i = 0; i < table->rows.count; i++) {
		Row row = table->rows.at[i];
		bool matches = column ? field_matches(term, column, &row.entries[column - table->columns.at]) != term->negated
		                      : term->word && regex_search(term->word, row.search_text);
		if (matches)
			table->rows.at[kept++] = row;
	}
	table->rows.count = kept;
}

static bool is_sure(const Regex *regex, Error *error)
{
	return !regex || regex_check_limit(regex, "the filter", error);
}

/* Text that matches some row as one pattern is one, so that no pattern has changed its meaning. */
static bool narrow(void *context, Table *table, Error *error)
{
	const RowFilter *filter = context;
	table_prepare_search(table);
	bool is_pattern = false;
	for (size_t i = 0; i < table->rows.count && !is_pattern; i++)
		is_pattern = regex_search(filter->whole, table->rows.at[i].search_text);
	if (is_pattern)
		keep_rows(table, &(FilterWord){.word = filter->whole});
	else
		VEC_EACH (term, filter->terms)
			keep_rows(table, term);
	bool sure = is_sure(filter->whole, error);
	VEC_EACH (term, filter->terms)
		sure = sure && is_sure(term->word, error) && is_sure(term->pattern, error);
	return sure;
}

bool request_filter(TableRequest *request, const char *text, Error *error)
{
	if (!text || !*text)
		return true;
	Regex *whole = regex_new(text, true, "the filter", error);
	if (!whole)
		return false;
	RowFilter *filter = NEW(RowFilter, 1);
	filter->whole = whole;
	NameList words = names_split(&filter->arena, text, ' ');
	VEC_EACH (word, words)
		VEC_PUSH(&filter->arena, filter->terms, read_term(&filter->arena, *word));
	request->filter = text;
	request->narrow = narrow;
	request->context = filter;
	return true;
}

void request_release_filter(TableRequest *request)
{
	RowFilter *filter = request->context;
	if (!filter)
		return;
	VEC_EACH (term, filter->terms) {
		regex_free(term->word);
		regex_free(term->pattern);
	}
	regex_free(filter->whole);
	arena_free(&filter->arena);
	free(filter);
	request->context = NULL;
}
