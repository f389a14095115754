/* The gate as JUnit XML. An undecided row is an error, since CI services show a skipped test as green. */
#include "core/base/map.h"
#include "exporters/markup/xml_text.h"
#include "exporters/table/table_format.h"

static void add_attribute(Buffer *out, const char *name, const char *value)
{
	buffer_printf(out, " %s=\"", name);
	xml_add(out, value);
	buffer_add_char(out, '"');
}

/* A watched target's row is none of the table's claims. */
static bool gates(const Map *gating, const Row *row)
{
	return map_get(gating, row->claim->target);
}

/* GitLab shows an element's text, and other services its message. */
static void add_case(Buffer *out, const Table *table, const Row *row, bool is_gating, bool names_metric)
{
	const Claim *claim = row->claim;
	buffer_add(out, "    <testcase");
	add_attribute(out, "classname", arena_printf(table->arena, "%s against %s", claim->config, claim->baseline));
	add_attribute(out, "name",
	              names_metric ? arena_printf(table->arena, "%s (%s)", claim->target, metric_names[row->metric])
	                           : claim->target);
	if (claim->ruling == RULING_PASS) {
		buffer_add(out, "/>\n");
		return;
	}
	const char *element = claim->ruling == RULING_FAIL ? "failure" : "error";
	element = is_gating ? element : "skipped";
	buffer_printf(out, ">\n      <%s", element);
	if (is_gating)
		add_attribute(out, "type", ruling_name(claim->ruling));
	add_attribute(out, "message", row->detail);
	buffer_add_char(out, '>');
	xml_add(out, row->detail);
	buffer_printf(out, "</%s>\n    </testcase>\n", element);
}

void write_junit_table(Buffer *out, const Table *table, TableStyle style)
{
	(void)style;
	size_t counts[RULING_FAIL + 1] = {0}, skipped = 0;
	Map gating = {0};
	VEC_EACH (claim, table->claims)
		map_put(&gating, claim->target, claim);
	VEC_EACH (row, table->rows) {
		counts[row->claim->ruling] += gates(&gating, row);
		skipped += !gates(&gating, row) && row->claim->ruling != RULING_PASS;
	}
	buffer_printf(
	    out,
	    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
	    "  <testsuite name=\"fuzzstat gate\" tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n",
	    table->rows.count, counts[RULING_FAIL], counts[RULING_UNDECIDED], skipped);
	/* Services merge cases of one name, so those of further metrics have it in theirs. */
	VEC_EACH (row, table->rows)
		add_case(out, table, row, gates(&gating, row), row->metric != table->claims.at->outcome.metric);
	map_free(&gating);
	buffer_add(out, "    <system-out>");
	const NameList words[] = {
	    table->findings, {(const char *[]){table->method}, 1}, table->notes, left_out_lines(table)};
	EACH (list, words, COUNT_OF(words))
		VEC_EACH (line, *list)
			xml_add(out, arena_printf(table->arena, "%s\n", *line));
	buffer_add(out, "</system-out>\n  </testsuite>\n</testsuites>\n");
}
