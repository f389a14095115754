#include "importers/format/table_reader.h"

void table_take_header(TableReader *reader, const Parse *parse, Cells cells)
{
	Arena *arena = &reader->set.arena;
	NameList header = {0};
	EACH (cell, cells.at, cells.count)
		VEC_PUSH(arena, header, arena_span(arena, cell->at, cell->length));
	ConditionList conditions = conditions_for(arena, parse->settings, header);
	VEC_EACH (condition, conditions)
		VEC_EACH (earlier, reader->conditions)
			if (text_equal(earlier->tally.key, condition->tally.key))
				condition->tally = earlier->tally;
	reader->conditions = conditions;
	reader->width = cells.count;
}

void table_output(TableReader *reader, Parse *parse, Output *output)
{
	VEC_EACH (condition, reader->conditions) {
		where_tally_keep(output->arena, &output->where, &condition->tally);
		if (condition->tally.left_out)
			VEC_PUSH(
			    output->arena, output->items,
			    (ReadingItem){ITEM_ROWS, NULL, ROLE_IGNORED, LEFT_OUT_BY_WHERE, .count = condition->tally.left_out});
	}
	series_set_output(&reader->set, parse, output);
}

bool table_row_fits(TableReader *reader, Parse *parse, Cells cells, size_t least)
{
	size_t count = cells.count;
	while (count > reader->width && !cells.at[count - 1].length)
		count--;
	if (count > reader->width || count < least)
		parse_complain(parse, "the row has %zu fields, not %zu", count, reader->width);
	bool counts = count <= reader->width && count >= least, fits = counts;
	VEC_EACH (condition, reader->conditions)
		counts &= fits && condition_admits(&reader->set.arena, condition, cell_at(cells, condition->column));
	return counts;
}

void table_finish(void *state, Parse *parse, Span tail, Output *output)
{
	TableReader *reader = state;
	output_note_cut_row(output, parse, tail);
	sheet_finish(&reader->sheet, parse, (Span){"", 0});
	table_output(reader, parse, output);
}

void table_release(void *state)
{
	TableReader *reader = state;
	sheet_release(&reader->sheet);
	series_set_free(&reader->set);
}
