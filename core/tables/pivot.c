#include "core/tables/pivot.h"

#include "core/base/map.h"
#include "core/present/arrange.h"
#include "core/present/name_order.h"

Pivot pivot_new(const Table *data, const Column *labels, size_t count)
{
	Pivot pivot = {table_like(data), data, count};
	table_add_columns(pivot.table, labels, count);
	return pivot;
}

NameList pivot_configs(const Pivot *pivot, const Analysis *analysis)
{
	Arena *arena = pivot->table->arena;
	NameList ordered = ordered_configs(arena, analysis), present = {0}, configs = {0};
	VEC_EACH (row, pivot->data->rows)
		VEC_PUSH(arena, present, row->config);
	names_sort(&present);
	VEC_EACH (config, ordered)
		if (names_search(present, *config) >= 0)
			VEC_PUSH(arena, configs, *config);
	return configs;
}

void pivot_add_lane(Pivot *pivot, Lane lane, Column column)
{
	table_add_columns(pivot->table, &column, 1);
	VEC_PUSH(pivot->table->arena, pivot->lanes, lane);
}

bool lane_has(const Lane *lane, const Row *row)
{
	return text_equal(row->config, lane->config) &&
	       (!lane->baseline || (row->claim && text_equal(row->claim->baseline, lane->baseline)));
}

Entry *pivot_entries(const Pivot *pivot, size_t line)
{
	return pivot->table->rows.at[line].entries + pivot->labels;
}

static size_t add_line(Pivot *pivot, const Row *row)
{
	Table *table = pivot->table;
	table_add_row(table, row->target, NULL)->bug = row->bug;
	put_text(table, "bug", row->bug);
	VEC_PUSH(table->arena, pivot->sources, ARENA_NEW(table->arena, const Row *, pivot->lanes.count));
	return table->rows.count - 1;
}

/* --sort may have put the rows of one line anywhere. */
void pivot_fill(Pivot *pivot)
{
	Map lines = {0};
	VEC_EACH (row, pivot->data->rows) {
		MapEntry *place =
		    map_entry(&lines, span_of(arena_printf(&lines.keys, "%s\n%s", row->target, row->bug ? row->bug : "")));
		if (!place->value)
			place->value = arena_copy(&lines.keys, &(size_t){add_line(pivot, row)}, 1, sizeof(size_t));
		size_t line = *(const size_t *)place->value;
		for (size_t i = 0; i < pivot->lanes.count; i++)
			if (lane_has(&pivot->lanes.at[i], row)) {
				pivot->sources.at[line][i] = row;
				pivot_entries(pivot, line)[i] = *row_entry(pivot->data, row, pivot->lanes.at[i].key);
			}
	}
	map_free(&lines);
}

Entry *pivot_add_total(Pivot *pivot, const char *title)
{
	Row *line = table_add_row(pivot->table, title, NULL);
	line->is_total = true;
	line->target = NULL;
	return line->entries + pivot->labels;
}

Table *pivot_finish(Pivot *pivot)
{
	if (table_caveats(pivot->data) & BIT(CAVEAT_CANNOT_REJECT))
		table_add_note(
		    pivot->table,
		    "With so few trials, not even complete separation would be significant in some or all of these tests.");
	table_format(pivot->table);
	return pivot->table;
}

const char *verdict_mark(Verdict verdict)
{
	if (!verdict_has_side(verdict))
		return NULL;
	return verdict == VERDICT_BETTER || verdict == VERDICT_HIGHER ? "▲" : "▼";
}
