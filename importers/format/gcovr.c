/* gcovr's CSV, with a row for each source file, and its JSON summary. */
#include "importers/format/report.h"
#include "importers/format/small_file.h"
#include "importers/grid/json_parse.h"
#include "importers/grid/sheet.h"

static const char *const covered_names[COUNTED_KINDS] = {"branch_covered", "line_covered", "region_covered",
                                                         "function_covered"};
static const char *const found_names[COUNTED_KINDS] = {"branch_total", "line_total", "region_total", "function_total"};

typedef struct GcovrTable {
	Sheet sheet;
	ReportSums sums;
	int covered[COUNTED_KINDS], found[COUNTED_KINDS];
	size_t width;
} GcovrTable;

static bool is_header(Cells cells, const void *unused)
{
	(void)unused;
	return cells_find(cells, "filename") >= 0 && cells_find(cells, "line_total") >= 0 &&
	       cells_find(cells, "line_covered") >= 0;
}

static Bid bid_table(const Preview *preview)
{
	return sheet_find_header(preview->head, is_header, NULL) ? BID_CERTAIN : BID_NONE;
}

static void read_row(void *state, Parse *parse, Cells cells)
{
	GcovrTable *table = state;
	bool header = is_header(cells, NULL);
	if (header)
		table->width = cells.count;
	if (span_among(cell_at(cells, 0), "total totals sum") || span_starts(cell_at(cells, 0), "```"))
		return;
	if (table->width && cells.count < table->width)
		error_set(&parse->refusal, "line %zu is cut short, so the sums are unknown", parse->line);
	for (Counted kind = 0; kind < COUNTED_KINDS && table->width; kind++) {
		double covered, found;
		if (header) {
			table->covered[kind] = cells_find(cells, covered_names[kind]);
			table->found[kind] = cells_find(cells, found_names[kind]);
			continue;
		}
		read_number(table->sheet.style, parse, cell_at(cells, table->covered[kind]), &covered);
		read_number(table->sheet.style, parse, cell_at(cells, table->found[kind]), &found);
		table->sums.covered[kind] += covered;
		table->sums.found[kind] += found;
	}
}

static void start_table(void *state, Parse *parse, Span head)
{
	sheet_start(state, parse, head, sheet_find_header(head, is_header, NULL), read_row, state);
}

static void finish_table(void *state, Parse *parse, Span tail, Output *output)
{
	GcovrTable *table = state;
	sheet_finish(&table->sheet, parse, tail);
	output_report(output, parse, &table->sums);
}

static Bid bid_summary(const Preview *preview)
{
	return span_find(preview->head, "\"gcovr/summary_format_version\"") ? BID_CERTAIN : BID_NONE;
}

static void finish_summary(void *state, Parse *parse, Span tail, Output *output)
{
	(void)tail;
	JsonFailure failure;
	json_t *root = json_parse(span_of_buffer(state), 0, &failure);
	if (failure.over_limit) {
		json_refuse(&failure, 0, &parse->refusal);
		return;
	}
	ReportSums sums;
	for (Counted kind = 0; kind < COUNTED_KINDS; kind++) {
		const json_t *covered = json_object_get(root, covered_names[kind]);
		sums.covered[kind] = json_is_number(covered) ? json_number_value(covered) : NAN;
		sums.found[kind] = json_number_value(json_object_get(root, found_names[kind]));
	}
	json_release(root);
	output_report(output, parse, &sums);
}

const Format gcovr_table_format = {.name = "gcovr",
                                   .kind = KIND_REPORT,
                                   .feeds = FEED_LINES,
                                   .state_size = sizeof(GcovrTable),
                                   .bid = bid_table,
                                   .start = start_table,
                                   .feed = sheet_feed,
                                   .finish = finish_table,
                                   .release = sheet_release};
const Format gcovr_summary_format = {.name = "gcovr",
                                     .kind = KIND_REPORT,
                                     .feeds = FEED_TEXT,
                                     .state_size = sizeof(Buffer),
                                     .bid = bid_summary,
                                     .feed = small_file_feed,
                                     .finish = finish_summary,
                                     .release = small_file_release};
