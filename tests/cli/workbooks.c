/* Workbooks as people format them, and as libraries write them. */
#include "tests/support/run.h"

/* Cells are parted by ; and rows by newlines. One that begins with a digit is a number, with @ a time, and with = a
 * formula; a leading ' keeps it text. */
static void write_sheet(int number, const char *rows, const char *tail)
{
	const char *xml = "";
	for (Span lines = span_of(rows), line, cell; span_next(&lines, '\n', &line);) {
		xml = TEXT("%s<row>", xml);
		while (span_next(&line, ';', &cell)) {
			const char *text = arena_span(&scratch, cell.at, cell.length);
			if (is_digit(*text) || *text == '@')
				xml = TEXT("%s<c s=\"%d\"><v>%s</v></c>", xml, *text == '@', text + (*text == '@'));
			else if (*text == '=')
				xml = TEXT("%s<c><f>%s</f><v>0</v></c>", xml, text + 1);
			else
				xml = TEXT("%s<c t=\"inlineStr\"><is><t>%s</t></is></c>", xml, text + (*text == '\''));
		}
		xml = TEXT("%s</row>", xml);
	}
	write_file(TEXT("xl/%d.xml", number), "<worksheet><sheetData>%s</sheetData>%s</worksheet>", xml, tail);
}

static void write_workbook(const char *more, const char *format)
{
	write_file("xl/workbook.xml", "<workbook><sheet name=\"png\" id=\"1\"/>%s</workbook>", more);
	write_file("xl/_rels/workbook.xml.rels",
	           "<R><Relationship Id=\"1\" Target=\"1.xml\"/><Relationship Id=\"2\" Target=\"2.xml\"/></R>");
	write_file("xl/styles.xml",
	           "<s><numFmt numFmtId=\"164\" formatCode=\"%s\"/><cellXfs><xf numFmtId=\"0\"/><xf "
	           "numFmtId=\"164\"/></cellXfs></s>",
	           format);
	shell("rm -f a.xlsx; bsdtar --format zip -cf a.xlsx xl");
}

static const char *finals(const char *options)
{
	return column_of(table("trials %s a.xlsx", options), "", "final");
}

TEST(a_hidden_sheet_is_named_and_read_only_when_asked_for)
{
	write_sheet(1, "config;trial;edges\na;1;101\na;2;102", "");
	write_sheet(2, "config;trial;edges\na;1;11\na;2;12", "");
	write_workbook("<sheet name=\"old\" state=\"veryHidden\" id=\"2\"/>", "");
	assert_string_equal(finals(""), "101 102");
	assert_contains(column_of(table("sources a.xlsx"), "status=ignored", "detail"),
	                "the sheet old is not used: it is hidden");
	assert_string_equal(finals("--where sheet=old"), "11 12");
	write_workbook("<sheet name=\"sd\" id=\"2\"/>", "");
	assert_int_equal(table("trials a.xlsx").rows.count, 4);
}

TEST(a_merged_cell_names_each_row_that_it_spans)
{
	write_sheet(1, "config;target;trial;edges\na;x;1;10\n;;2;11\nb;;1;20\n;;2;21",
	            "<mergeCell ref=\"A4:A5\"/><mergeCell ref=\"B2:B5\"/><mergeCell ref=\"A2:A3\"/>");
	write_workbook("", "");
	assert_string_equal(column_of(table("trials --strict a.xlsx"), "config=b target=x", "final"), "20 21");
	write_sheet(1, "Prog;a;;b\n;1;2;1;2\nx;10;11;20;21", "<mergeCell ref=\"A1:A2\"/><mergeCell ref=\"B1:C1\"/>");
	write_workbook("", "");
	assert_string_equal(column_of(table("trials --strict a.xlsx"), "config=b target=x", "final"), "20 21");
}

TEST(numbers_that_were_typed_as_text_have_their_own_decimal_mark)
{
	write_sheet(1, "config;trial;edges;execs_per_sec\na;1;'1.217;'1.184,5\na;2;1300;1.125", "");
	write_workbook("", "");
	assert_string_equal(finals(""), "1217 1300");
	assert_string_equal(column_of(table("trials a.xlsx"), "", "execs"), "1184.5 1.125");
}

TEST(every_format_of_a_time_is_one_and_no_other_is)
{
	static const char *const times[] = {"[h]:mm:ss", "[HH]:MM:SS", "[mm]:ss",          "[h]",
	                                    "[ss]",      "hh\\:mm",    "h&quot;:&quot;mm", "[$-409]H:MM"};
	static const char *const others[] = {"General",  "0.00E+00", "0&quot; days&quot;",
	                                     "[Red]0.0", "0\\s",     "[Magenta]#,##0_s"};
	write_sheet(1, "config;trial;time;edges\na;1;@0;10\na;1;@0.25;14", "");
	EACH (format, times, COUNT_OF(times)) {
		write_workbook("", *format);
		REQUIRE(number_at(table("trials a.xlsx"), "", "end_s") == 21600, "%s is no time", *format);
	}
	EACH (format, others, COUNT_OF(others)) {
		write_workbook("", *format);
		REQUIRE(number_at(table("trials a.xlsx"), "", "end_s") == 0.25, "%s is a time", *format);
	}
}

TEST(a_formula_that_was_never_calculated_is_not_zero)
{
	write_sheet(1, "config;trial;edges\na;1;=10+1\na;2;=10+2", "");
	write_workbook("<calcPr fullCalcOnLoad=\"1\"/>", "");
	assert_refused("never calculated", "$FUZZSTAT a.xlsx");
	write_sheet(1, "config;run1;run2;mean\na;10;12;=AVERAGE(B2:C2)", "");
	write_workbook("<calcPr fullCalcOnLoad=\"1\"/>", "");
	assert_string_equal(finals("--strict"), "10 12");
}
