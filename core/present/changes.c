#include "core/present/changes.h"

#include "core/present/sentences.h"

/* Rows that are about the same, as those of several groups are, go by their order. */
static MapEntry *new_entry(Map *rows, const Table *table, const Row *row)
{
	Buffer key = {0};
	buffer_printf(&key, "%s\n%s\n%s\n%s", row->target ? row->target : "", row->config ? row->config : "",
	              row->bug ? row->bug : "", table->baseline || !row->claim->baseline ? "" : row->claim->baseline);
	while (map_find(rows, span_of_buffer(&key)))
		buffer_add_char(&key, '+');
	MapEntry *entry = map_entry(rows, span_of_buffer(&key));
	buffer_free(&key);
	return entry;
}

static const char *subject_of(Arena *arena, const Claim *claim)
{
	return claim->target ? arena_printf(arena, "%s on %s", claim->config, claim_subject(arena, claim))
	                     : arena_printf(arena, "%s over all", claim->config);
}

static const char *verdict_of_row(const Row *row)
{
	if (!row->claim || !row->claim->config)
		return "";
	return row->claim->ruling ? ruling_name(row->claim->ruling) : words_verdict(row->claim->verdict);
}

Changes table_mark_changes(Table *table, const Table *before)
{
	Changes changes = {0};
	Map earlier = {0}, later = {0};
	VEC_EACH (row, before->rows)
		if (*verdict_of_row(row))
			new_entry(&earlier, before, row)->value = row;
	VEC_EACH (row, table->rows) {
		if (!*verdict_of_row(row))
			continue;
		MapEntry *entry = new_entry(&later, table, row);
		entry->value = row;
		const Row *same = map_find(&earlier, entry->key);
		changes.compared += same != NULL;
		if (!same || text_equal(verdict_of_row(same), verdict_of_row(row)))
			continue;
		row->earlier_verdict = verdict_of_row(same);
		VEC_PUSH(table->arena, changes.altered,
		         arena_printf(table->arena, "%s: %s → %s", subject_of(table->arena, row->claim), row->earlier_verdict,
		                      verdict_of_row(row)));
	}
	map_free(&earlier);
	map_free(&later);
	return changes;
}

const char *words_changes(Arena *arena, Changes changes)
{
	size_t count = changes.altered.count;
	if (!count)
		return changes.compared ? "No verdict changed." : "";
	return arena_printf(arena, "%zu verdict%s changed (»): %s.", count, plural(count),
	                    names_in_words(arena, changes.altered, 3));
}
