#include "importers/format/table_reader.h"

bool table_row_fits(const TableReader *reader, Parse *parse, Cells cells, size_t least)
{
	size_t count = cells.count;
	while (count > reader->width && !cells.at[count - 1].length)
		count--;
	if (count > reader->width || count < least)
		parse_complain(parse, "the row has %zu fields, not %zu", count, reader->width);
	return count <= reader->width && count >= least;
}

void table_finish_written(void *state, Parse *parse, Span tail, Output *output)
{
	output_note_cut_row(output, parse, tail);
	table_finish_typed(state, parse, (Span){"", 0}, output);
}

void table_finish_typed(void *state, Parse *parse, Span tail, Output *output)
{
	TableReader *reader = state;
	sheet_finish(&reader->sheet, parse, tail);
	ledger_harvest(&reader->ledger, parse, output);
}

void table_release(void *state)
{
	TableReader *reader = state;
	sheet_release(&reader->sheet);
	ledger_free(&reader->ledger);
}
