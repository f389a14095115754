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

void table_finish(void *state, Parse *parse, Span tail, Output *output)
{
	TableReader *reader = state;
	output_note_cut_row(output, parse, tail);
	sheet_finish(&reader->sheet, parse, (Span){"", 0});
	series_set_output(&reader->set, parse, output);
}

void table_release(void *state)
{
	TableReader *reader = state;
	sheet_release(&reader->sheet);
	series_set_free(&reader->set);
}
