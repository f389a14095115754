/* An xlsx workbook. Each sheet is a table, and its name is a key. */
#include "importers/format/small_file.h"
#include "importers/grid/xlsx.h"
#include "importers/guess/hints.h"
#include "importers/guess/tables.h"
#include "importers/intake/bids.h"
#include "importers/source/file_names.h"

static Bid bid(const Preview *preview)
{
	return has_extension(preview->name, "xlsx xlsm") ? BID_CERTAIN : BID_NONE;
}

static bool sums_up_others(const Worksheet *sheet, WorksheetList sheets)
{
	return sheets.count > 1 && (2 * sheet->borrowed > sheet->values || is_summary_name(sheet->name));
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	Shaping shaping = {parse, output};
	WorksheetList sheets = xlsx_read(&shaping.scratch, parse, span_of_buffer(state));
	NameList unread = {0};
	shaping.sure = parse_refused(parse);
	VEC_EACH (sheet, sheets) {
		size_t before = shaping.set.drafts.count;
		if (sums_up_others(sheet, sheets)) {
			shaping_pass_over(&shaping, arena_printf(&shaping.scratch, "the sheet %s", sheet->name));
			continue;
		}
		read_grid(&shaping, &sheet->grid, (Keys){&(Key){"sheet", sheet->name, ROLE_NONE}, 1});
		if (sheet->grid.rows.count && shaping.set.drafts.count == before)
			VEC_PUSH(&shaping.scratch, unread, sheet->name);
	}
	if (unread.count)
		notice_add(output->arena, &output->notices, SEVERITY_NOTE, " no trials were found on the sheet%s %s",
		           plural(unread.count), names_in_words(&shaping.scratch, unread, 8));
	VEC_EACH (sheet, sheets)
		grid_free(&sheet->grid);
	output->producer = NULL;
	shaping_finish(&shaping);
}

const Format workbook_format = {.name = "xlsx",
                                .kind = KIND_TABLE,
                                .feeds = FEED_BYTES,
                                .state_size = sizeof(Buffer),
                                .bid = bid,
                                .feed = small_file_feed,
                                .finish = finish,
                                .release = small_file_release};
