/* What is kept or computed in a quicker way equals the plain way. */
#include "core/model/stairs.h"
#include "core/stats/describe.h"
#include "core/stats/random.h"
#include "tests/support/test.h"

#include <gsl/gsl_sort_double.h>

TEST(the_inline_generator_gives_the_numbers_of_gsl)
{
	gsl_rng *random = random_new();
	InlineRandom inlined = inline_random_new();
	for (int i = 0; i < 10000; i++)
		assert_int_equal(inline_random_below(&inlined, UINT32_MAX), random_below(random, UINT32_MAX));
	gsl_rng_free(random);
}

TEST(stairs_give_the_last_row_within_so_many_executions)
{
	const double runs[] = {0, 1, 977, (1 << 24) - 1, 1 << 24, 1e11}, rises[] = {0, 1, 2, 255, 256, -3, 0.1};
	gsl_rng *random = random_new();
	Point rows[1000], last = {5, 0};
	Stairs written = {0};
	assert_null(stairs_copy(&scratch, &written));
	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		/* The first half are all usual steps. */
		bool is_usual = i < COUNT_OF(rows) / 2;
		last.x += runs[random_below(random, is_usual ? 4 : COUNT_OF(runs))];
		last.y += rises[random_below(random, is_usual ? 4 : COUNT_OF(rises))];
		rows[i] = last;
		stairs_add(&written, last.x, last.y);
	}
	const Stairs *stairs = stairs_copy(&scratch, &written);
	stairs_free(&written);
	gsl_rng_free(random);
	assert_false(known(stairs_at(stairs, 4)));
	EACH (row, rows, COUNT_OF(rows))
		for (int beside = -1; beside <= 1; beside++) {
			double executions = row->x + beside / 2.0;
			double expected = series_row_at((Series){rows, COUNT_OF(rows), RULE_STEP}, executions);
			assert_true(known_or(stairs_at(stairs, executions), -1e9) == known_or(expected, -1e9));
		}
}

TEST(numbers_have_the_digits_of_printf)
{
	gsl_rng *random = random_new();
	for (int round = 0; round < 20000; round++) {
		/* Many lie on a half, or as near to one as a double can. */
		double value = (double)random_below(random, round % 2 ? 3000 : UINT32_MAX) / 2 *
		               pow(10, (double)random_below(random, 13) - 8);
		int decimals = (int)random_below(random, 9);
		const char *digits =
		    names_join(&scratch, names_split(&scratch, number_fixed(&scratch, value, decimals), ','), "");
		assert_string_equal(digits, arena_printf(&scratch, "%.*f", decimals, value));
		assert_string_equal(number_exact(&scratch, floor(value)), arena_printf(&scratch, "%.15g", floor(value)));
	}
	gsl_rng_free(random);
}

TEST(values_are_sorted_as_by_gsl)
{
	gsl_rng *random = random_new();
	for (size_t count = 1; count < 200; count++) {
		double values[200], expected[200];
		size_t kept = 0;
		EACH (value, values, count)
			*value = random_below(random, 9) ? expected[kept++] = (double)random_below(random, count) : NAN;
		gsl_sort(expected, 1, kept);
		assert_int_equal(sort_values(values, count).count, kept);
		assert_memory_equal(values, expected, kept * sizeof *values);
	}
	gsl_rng_free(random);
}
