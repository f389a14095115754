#include "core/present/arrange.h"
#include "core/base/suggest.h"

static bool no_such_column(const Table *table, const char *key, Error *error)
{
	NameList keys = {0};
	VEC_EACH (column, table->columns)
		if (column->type != COLUMN_SPARK)
			VEC_PUSH(table->arena, keys, column->key);
	return error_set(error, "the table %s has no column '%s'; %s", table->name, key,
	                 names_suggest(table->arena, keys, key));
}

bool table_choose_columns(Table *table, const char *list, Error *error)
{
	Arena *arena = table->arena;
	NameList wanted = names_parse(arena, list);
	if (!wanted.count)
		return no_such_column(table, list, error);
	Column *chosen = ARENA_NEW(arena, Column, wanted.count);
	size_t *places = ARENA_NEW(arena, size_t, wanted.count);
	for (size_t i = 0; i < wanted.count; i++) {
		const char *title = strchr(wanted.at[i], '=');
		const char *key = title ? arena_span(arena, wanted.at[i], (size_t)(title - wanted.at[i])) : wanted.at[i];
		const Column *column = table_column(table, key);
		if (!column || column->type == COLUMN_SPARK)
			return no_such_column(table, key, error);
		places[i] = (size_t)(column - table->columns.at);
		chosen[i] = title ? (Column){title + 1, title + 1, column->type} : *column;
		chosen[i].priority = ESSENTIAL;
	}
	VEC_EACH (row, table->rows) {
		Entry *entries = ARENA_NEW(arena, Entry, wanted.count);
		for (size_t i = 0; i < wanted.count; i++)
			entries[i] = row->entries[places[i]];
		row->entries = entries;
	}
	table->columns.at = chosen;
	table->columns.count = table->columns.capacity = wanted.count;
	table->columns_chosen = true;
	return true;
}

static int by_key(const void *a, const void *b)
{
	const RowKey *first = a, *second = b;
	/* Neighbouring rows share one copy of a name. */
	if (first->text == second->text && !known(first->number) && !known(second->number))
		return ORDER(first->place, second->place);
	int order = ORDER(known(second->number) || *second->text, known(first->number) || *first->text);
	if (!order)
		order = first->sign *
		        (known(first->number) ? ORDER(first->number, second->number) : text_order(first->text, second->text));
	return order ? order : ORDER(first->place, second->place);
}

void table_sort_by_keys(Table *table, RowKey *keys)
{
	size_t count = table->rows.count;
	sort_items(keys, count, sizeof *keys, by_key);
	/* In place, along each cycle of the new order. */
	Row *rows = table->rows.at;
	for (size_t start = 0; start < count; start++) {
		Row first = rows[start];
		for (size_t to = start, from; (from = keys[to].place) != to; to = from) {
			rows[to] = from == start ? first : rows[from];
			keys[to].place = to;
		}
	}
}

bool table_sort(Table *table, const char *key, Error *error)
{
	int sign = key[0] == '-' ? -1 : 1;
	key += sign < 0;
	const Column *column = table_column(table, key);
	if (!column)
		return no_such_column(table, key, error);
	RowKey *keys = NEW(RowKey, table->rows.count);
	for (size_t i = 0; i < table->rows.count; i++) {
		const Entry *entry = &table->rows.at[i].entries[column - table->columns.at];
		keys[i] = (RowKey){entry->number, entry->text, i, sign};
	}
	table_sort_by_keys(table, keys);
	free(keys);
	return true;
}

void table_trim_counts(Table *table)
{
	for (size_t i = 0; i < table->columns.count; i++)
		VEC_EACH (row, table->rows) {
			Entry *entry = &row->entries[i];
			if (table->columns.at[i].type != COLUMN_NUMBER || entry->number != floor(entry->number))
				continue;
			const char *point = strchr(entry->shown, '.');
			if (point && !point[1 + strspn(point + 1, "0")])
				entry->shown = arena_printf(table->arena, "%.*s%*s", (int)(point - entry->shown), entry->shown,
				                            (int)strlen(point), "");
		}
}

void table_prepare_search(Table *table)
{
	Arena *arena = table->arena;
	bool *searched = ARENA_NEW(arena, bool, table->columns.count);
	/* Not the baseline's name, nor paths: they would match every row. */
	for (size_t i = 0; i < table->columns.count; i++)
		searched[i] =
		    !text_among(table->columns.at[i].key, "baseline path format test metric in_brief tally tally_in_words");
	Buffer text = {0};
	VEC_EACH (row, table->rows) {
		if (row->search_text)
			continue;
		buffer_cut(&text, 0);
		for (size_t i = 0; i < table->columns.count; i++)
			if (searched[i] && *row->entries[i].text)
				buffer_join(&text, "\n", row->entries[i].text);
		if (row->trial)
			buffer_join(&text, "\n", row->trial->id);
		row->search_text = arena_span(arena, buffer_text(&text), text.length);
	}
	buffer_free(&text);
}

bool label_repeats(const Table *table, const Row *row, const Row *previous, size_t column)
{
	if (!previous || table->columns.at[column].type != COLUMN_LABEL || !text_equal(row->section, previous->section))
		return false;
	for (size_t i = 0; i <= column; i++)
		if (table->columns.at[i].type == COLUMN_LABEL && !text_equal(row->entries[i].shown, previous->entries[i].shown))
			return false;
	return true;
}

bool column_is_empty(const Table *table, size_t column)
{
	VEC_EACH (row, table->rows)
		if (*row->entries[column].shown || row->entries[column].spark)
			return false;
	return table->rows.count && !table->columns_chosen;
}

unsigned caveats_named(const char *list)
{
	unsigned caveats = 0;
	for (Span rest = span_of(list), name; span_next(&rest, ';', &name);)
		for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++)
			caveats |= span_is(name, caveat_specs[caveat].name) ? BIT(caveat) : 0;
	return caveats;
}

unsigned table_caveats(const Table *table)
{
	unsigned caveats = 0;
	for (size_t i = 0; i < table->columns.count; i++)
		if (table->columns.at[i].type == COLUMN_CAVEATS)
			VEC_EACH (row, table->rows)
				caveats |= caveats_named(row->entries[i].text);
	return caveats;
}

double table_fit(const Table *table, double *widths, double gap, double room)
{
	const Column *columns = table->columns.at;
	size_t count = table->columns.count;
	room += gap;
	for (size_t i = 0; i < count; i++) {
		if (columns[i].priority == DATA_ONLY || column_is_empty(table, i))
			widths[i] = 0;
		room -= widths[i] > 0 ? widths[i] + gap : 0;
	}
	for (Priority priority = OPTIONAL; priority > ESSENTIAL; priority--) {
		const char *heading = NULL; /* columns under one heading go together */
		for (size_t i = count; i-- > 0;) {
			if (widths[i] == 0 || columns[i].priority != priority ||
			    (room >= 0 && !(heading && text_equal(columns[i].heading, heading))))
				continue;
			room += widths[i] + gap;
			widths[i] = 0;
			heading = columns[i].heading;
		}
	}
	return room;
}
