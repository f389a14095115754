#include "core/base/unicode.h"
#include "core/present/figure.h"
#include "exporters/markup/latex_text.h"
#include "tests/support/test.h"
#include "themes/theme.h"

TEST(numbers_are_rounded_without_misleading)
{
	assert_string_equal(number_p(&scratch, 0.0002, 0.05), "<0.001");
	assert_string_equal(number_p(&scratch, 0.04996, 0.05), "0.04996");
	assert_string_equal(number_duration(&scratch, 3 * 3600 + 12 * 60), "3h12m");
	assert_string_equal(number_fixed(&scratch, 1234567.25, 1), "1,234,567.2");
	assert_string_equal(number_exact(&scratch, NAN), "");
}

TEST(names_sort_naturally_and_controls_are_spelt_out)
{
	assert_true(text_order("run2", "run10") < 0);
	assert_string_equal(text_printable(&scratch, span_of("a\033[2Jb")), "a\\x1b[2Jb");
	assert_int_equal(text_width("模糊é"), 5);
}

TEST(latex_gets_text_whatever_the_name)
{
	Buffer out = {0};
	latex_add(&out, "a_b%c&d#\\input{x}é目");
	assert_string_equal(buffer_finish(&out, &scratch),
	                    "a\\_b\\%c\\&d\\#\\textbackslash{}input\\{x\\}\\'{e}\\textless{}U+76EE\\textgreater{}");
}

TEST(ticks_are_round)
{
	double unit_s;
	Axis day = time_axis(86400, &unit_s);
	TickList hours = axis_ticks(&scratch, &day, 5),
	         edges = axis_ticks(&scratch, &(Axis){"edges", SCALE_NUMBER, 1030, 1470}, 5);
	assert_int_equal(hours.count, 5);
	assert_string_equal(hours.at[1].label, "6");
	assert_string_equal(edges.at[0].label, "1,100");
}

TEST(a_theme_file_changes_what_it_names_and_errors_give_the_line)
{
	Theme theme;
	Error error;
	EACH (name, theme_names, theme_count)
		assert_true(theme_load(&theme, *name, &error));
	assert_true(theme_load(&theme, fixture("version-1.theme"), &error));
	assert_int_equal(theme.looks[INK_GOOD].foreground, 10);
	assert_int_equal(theme.looks[INK_GOOD].background, 17);
	assert_true(theme.looks[INK_GOOD].bold);
	assert_int_equal(theme.looks[INK_BAD].foreground, 160);
	assert_int_equal(theme.looks[INK_FIRST_CONFIG + 3].foreground, 208);
	write_file("bad.theme", "[roles]\n\ngood = chartreuse\n");
	assert_false(theme_load(&theme, "bad.theme", &error));
	assert_contains(error.message, "bad.theme:3: 'chartreuse' is no colour");
}
