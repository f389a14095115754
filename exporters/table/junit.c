/* The gate as JUnit XML. An undecided row is an error, since CI services show a skipped test as green. */
#include "exporters/markup/xml_text.h"
#include "exporters/table/table_format.h"

static void add_attribute(Buffer *out, const char *name, const char *value)
{
	buffer_printf(out, " %s=\"", name);
	xml_add(out, value);
	buffer_add_char(out, '"');
}

static void add_case(Buffer *out, const Table *table, const Row *row)
{
	const Claim *claim = row->claim;
	buffer_add(out, "    <testcase");
	add_attribute(out, "classname", arena_printf(table->arena, "%s against %s", claim->config, claim->baseline));
	add_attribute(out, "name", claim->target);
	if (claim->ruling == RULING_PASS) {
		buffer_add(out, "/>\n");
		return;
	}
	buffer_printf(out, ">\n      <%s", claim->ruling == RULING_FAIL ? "failure" : "error");
	add_attribute(out, "type", ruling_name(claim->ruling));
	add_attribute(out, "message", row->detail);
	buffer_add(out, "/>\n    </testcase>\n");
}

void write_junit_table(Buffer *out, const Table *table, TableStyle style)
{
	(void)style;
	size_t counts[RULING_FAIL + 1] = {0};
	VEC_EACH (row, table->rows)
		counts[row->claim->ruling]++;
	buffer_printf(out,
	              "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
	              "  <testsuite name=\"fuzzstat gate\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\">\n",
	              table->rows.count, counts[RULING_FAIL], counts[RULING_UNDECIDED]);
	VEC_EACH (row, table->rows)
		add_case(out, table, row);
	buffer_add(out, "    <system-out>");
	const NameList words[] = {
	    table->findings, {(const char *[]){table->method}, 1}, table->notes, left_out_lines(table)};
	EACH (list, words, COUNT_OF(words))
		VEC_EACH (line, *list)
			xml_add(out, arena_printf(table->arena, "%s\n", *line));
	buffer_add(out, "</system-out>\n  </testsuite>\n</testsuites>\n");
}
