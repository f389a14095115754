/* What is kept or computed in a quicker way equals the plain way. */
#include "core/model/pace.h"
#include "core/model/stairs.h"
#include "core/stats/describe.h"
#include "core/stats/random.h"
#include "importers/format/digits.h"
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

TEST(digits_read_at_once_are_those_read_one_by_one)
{
	const char stops[] = {' ', ',', '/', ':', 0, '\x80', '\xb9', '\xff'};
	gsl_rng *random = random_new();
	for (int round = 0; round < 5000; round++) {
		char text[24];
		size_t count = random_below(random, 19), length = random_below(random, sizeof text + 1);
		uint64_t expected = 0;
		for (size_t i = 0; i < sizeof text; i++) {
			size_t digit = random_below(random, 10);
			text[i] = (char)(i == count ? stops[random_below(random, sizeof stops)] : '0' + (int)digit);
			expected = i < MIN(count, length) ? 10 * expected + digit : expected;
		}
		Digits digits = leading_digits((Span){text, length});
		assert_int_equal(digits.count, MIN(count, length));
		assert_int_equal(digits.value, expected);
	}
	gsl_rng_free(random);
}

TEST(a_series_is_narrow_only_where_every_row_stays_the_same)
{
	const struct {
		Point last;
		bool is_narrow;
	} cases[] = {{{86400, 16777216}, true}, {{86400.5, 12.25}, true}, {{86400, 16777217}, false},
	             {{16777217, 9}, false},    {{86400.1, 9}, false},    {{86400, 46.48}, false}};
	EACH (one, cases, COUNT_OF(cases)) {
		Point rows[] = {{0, 3}, {60, 7}, one->last};
		Series series = series_copy(&scratch, (PointList){rows, COUNT_OF(rows)}, RULE_STEP);
		assert_int_equal(series.is_narrow, one->is_narrow);
		for (size_t i = 0; i < COUNT_OF(rows); i++)
			assert_true(series_point(series, i).x == rows[i].x && series_point(series, i).y == rows[i].y);
		assert_true(series_area(series, one->last.x) == 180 + 7 * (one->last.x - 60));
		assert_true(series_row_at(series_transformed(&scratch, series, 0.1, 1), INFINITY) == one->last.y);
	}
}

/* Each stretch between two marks is steady but for one row, which may lie at or past a limit of the packing. */
TEST(a_packed_pace_gives_back_every_row)
{
	const double rates[] = {0, 900, 16384, 500000, 67108863 - 16383};
	const Point odd[] = {{0, 0}, {1, 16383}, {0, 16384}, {0, -16384}, {0, -16385},
	                     {2, 0}, {-1, 0},    {0.5, 0},   {0, -1e8}};
	enum { STRETCHES = COUNT_OF(rates) * COUNT_OF(odd), ROWS = STRETCHES * PACE_ROWS_PER_MARK + 5 };
	Point *rows = ARENA_NEW(&scratch, Point, ROWS), sum = {0, 0}, row;
	PaceWriter writer = {0};
	for (size_t i = 0; i < ROWS; i++) {
		size_t stretch = i / PACE_ROWS_PER_MARK;
		Point more = i % PACE_ROWS_PER_MARK == 127 - stretch ? odd[stretch % COUNT_OF(odd)] : (Point){0, 0};
		rows[i] = sum = (Point){sum.x + 5 + more.x, sum.y + fmax(rates[stretch % COUNT_OF(rates)] + more.y, 0)};
		pace_add(&writer, sum.x, sum.y);
	}
	Pace pace = pace_copy(&scratch, &writer);
	pace_writer_free(&writer);
	assert_true(pace.last.offset < 3.5 * ROWS);
	PaceCursor cursor = {.pace = &pace};
	EACH (expected, rows, ROWS) {
		assert_true(pace_next(&cursor, &row) && row.x == expected->x && row.y == expected->y);
		assert_true(pace_row_at(&pace, expected->x + 1) == expected->y);
	}
	assert_false(pace_next(&cursor, &row));
}
