/* An xlsx workbook. Each sheet is a table, and its name is a key. */
#include "core/base/unicode.h"
#include "importers/format/small_file.h"
#include "importers/grid/xlsx.h"
#include "importers/guess/names.h"
#include "importers/intake/bids.h"
#include "importers/intake/tables.h"
#include "importers/source/file_names.h"

#define SHEET_KEY "sheet"
#define UNCALCULATED \
	"were never calculated, so their values are unknown; open the workbook in a spreadsheet and save it"

static Bid bid(const Preview *preview)
{
	return has_extension(preview->name, "xlsx xlsm") ? BID_CERTAIN : BID_NONE;
}

/* NULL for a sheet that is to be read. */
static const char *why_ignored(const Worksheet *sheet, WorksheetList sheets, const Settings *settings)
{
	Arena arena = {0};

	bool is_asked_for = false;
	VEC_EACH (setting, settings->entries)
		is_asked_for |= setting->id == SETTING_WHERE && text_equal(setting->key, SHEET_KEY) &&
		                names_find(names_parse(&arena, setting->value), sheet->name) >= 0;
	arena_free(&arena);
	if (is_asked_for || sheets.count == 1)
		return NULL;
	if (sheet->is_hidden)
		return "it is hidden";
	if (2 * sheet->borrowed > sheet->values)
		return "its formulas take their numbers from other sheets";
	return summary_named(sheet->name) == SUMMARY_SURE ? "it is named as a summary" : NULL;
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	TableIntake intake = {parse, output, WRITER_PERSON};
	WorksheetList sheets = xlsx_read(&intake.scratch, parse, span_of_buffer(state));
	intake.is_sure = parse_refused(parse);
	size_t uncalculated = 0;
	VEC_EACH (sheet, sheets) {
		const char *why = why_ignored(sheet, sheets, parse->settings);
		if (!why && sheet->uncalculated)
			notice_add(output->arena, &output->notices, SEVERITY_NOTE, " %zu formulas on the sheet %s " UNCALCULATED,
			           sheet->uncalculated, sheet->name);
		uncalculated += why ? 0 : sheet->uncalculated;
		if (!why)
			why = intake_grid(&intake, &sheet->grid, (Keys){&(Key){SHEET_KEY, sheet->name, ROLE_NONE}, 1});
		if (why && sheet->grid.rows.count)
			VEC_PUSH(output->arena, output->items,
			         (ReadingItem){ITEM_SHEET, text_printable(output->arena, span_of(sheet->name)), ROLE_IGNORED,
			                       text_printable(output->arena, span_of(why)), .count = 1});
	}
	VEC_EACH (sheet, sheets)
		grid_free(&sheet->grid);
	output->producer = NULL;
	intake_tables_finish(&intake);
	bool has_values = false;
	VEC_EACH (record, output->records)
		has_values |= !record->problem;
	if (uncalculated && !has_values)
		error_set(&parse->refusal, "its formulas " UNCALCULATED);
}

const Format workbook_format = {.name = "xlsx",
                                .kind = KIND_TABLE,
                                .feeds = FEED_BYTES,
                                .state_size = sizeof(Buffer),
                                .bid = bid,
                                .feed = small_file_feed,
                                .finish = finish,
                                .release = small_file_release};
