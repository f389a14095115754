#include "core/present/table.h"
#include "tests/support/test.h"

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
