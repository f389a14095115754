#include "core/present/table.h"
#include "tests/support/test.h"
#include "themes/theme.h"

TEST(promising_is_coloured_only_beside_a_p_that_leans_too)
{
	static const Column columns[] = {{"p_adj", "p", COLUMN_P}, {"verdict", "verdict", COLUMN_VERDICT}};
	static const double adjusted[] = {0.1, 1};
	Table *table = table_new(&scratch, "summary", "", 0.05);
	TABLE_COLUMNS(table, columns);
	EACH (p, adjusted, COUNT_OF(adjusted)) {
		table_add_row(table, NULL, NULL);
		put_number(table, "p_adj", *p);
		put_verdict(table, "verdict", VERDICT_PROMISING);
	}
	table_format(table);
	assert_int_equal(table->rows.at[0].entries[1].tone, TONE_HOPEFUL);
	assert_int_equal(table->rows.at[1].entries[1].tone, TONE_PLAIN);
}

static int color_distance(int first, int second)
{
	int sum = 0;
	for (int shift = 0; shift < 24; shift += 8)
		sum += abs((color_rgb(first) >> shift & 255) - (color_rgb(second) >> shift & 255));
	return sum;
}

TEST(no_config_has_the_colour_of_a_verdict)
{
	static const Ink verdicts[] = {INK_GOOD, INK_BAD, INK_HOPEFUL, INK_WARNING};
	EACH (name, theme_names, theme_count) {
		Theme theme;
		assert_true(theme_load(&theme, *name, NULL));
		for (int config = 0; config < MOST_CONFIG_COLORS && !text_equal(*name, "mono"); config++)
			EACH (ink, verdicts, COUNT_OF(verdicts)) {
				int own = theme.looks[config_ink(config)].foreground, other = theme.looks[*ink].foreground;
				if (color_distance(own, other) < 80)
					fail_msg("%s: %d is too near %d", *name, own, other);
			}
	}
}
