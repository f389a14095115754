/* From bytes to rows, and from rows to curves. */
#include "core/assemble/timeline.h"
#include "core/stats/random.h"
#include "importers/format/gathered.h"
#include "importers/format/row_log.h"
#include "importers/grid/fields.h"
#include "tests/support/test.h"
#include "tests/unit/scanners.h"

TEST(the_area_is_under_straight_lines_and_flat_at_both_ends)
{
	const Point points[] = {{0, 0}, {1, 100}, {2, 150}, {4, 170}, {8, 175}, {24, 180}};
	assert_close(series_area((Series){points, 6, RULE_LINE}, 24), 4025);
	assert_close(series_area((Series){points + 1, 2, RULE_LINE}, 3), 100 + 125 + 150);
	assert_close(series_area((Series){points, 6, RULE_STEP}, 3), 100 + 150);
	assert_close(series_row_at((Series){points, 6, RULE_LINE}, 23.9), 175);
	assert_close(series_row_at((Series){points + 1, 5, RULE_LINE}, 0.5), NAN);
}

TEST(every_scanner_gives_the_same_rows_and_stops_at_the_same_place)
{
	const char *fault = scanners_fault();
	REQUIRE(!fault, "%s", fault);
}

static const Timeline *read_plot(Span text)
{
	RowLog log = {0};
	Settings settings = {0};
	Parse parse = {.settings = &settings};
	Output output = {.arena = &scratch};
	afl_plot_format.start(&log, &parse, text);
	afl_plot_format.feed(&log, &parse, text);
	afl_plot_format.finish(&log, &parse, (Span){"", 0}, &output);
	afl_plot_format.release(&log);
	return output.records.at->timeline;
}

static bool series_equal(Series a, Series b)
{
	bool equal = a.count == b.count;
	for (size_t i = 0; equal && i < a.count; i++)
		equal = series_point(a, i).x == series_point(b, i).x && series_point(a, i).y == series_point(b, i).y;
	return equal;
}

/* Carriage returns keep a file off the fast path. */
TEST(the_fast_path_builds_the_same_timeline_as_the_general_parser)
{
	static const char *const headers[] = {
	    "# relative_time, cycles_done, corpus_count, map_size, saved_crashes, total_execs, edges_found",
	    "# unix_time, cycles_done, paths_total, map_size, unique_crashes, unique_hangs, max_depth",
	    "# relative_time, cycles_done, cur_item, map_size, saved_hangs, total_execs, edges_found"};
	gsl_rng *random = random_new();
	for (int round = 0; round < 90; round++) {
		Buffer texts[2] = {{0}};
		long time_s = 0, executions = 1000, edges = 10, corpus = 1, crashes = 0;
		long origin_s = round % 3 == 1 ? 1700000000 : 0;
		size_t rarity = round % 2 ? 300 : 3000, rate = round % 5 ? 600 : 100000000;
		for (int row = -1; row < 1000; row++) {
			size_t event = random_below(random, rarity);
			time_s = event == 0 ? 5 : event == 1 ? MAX(time_s - 40, 0) : time_s + (event == 2 ? 900 : 5);
			time_s += event == 4 ? 54 + (long)random_below(random, 6) : 0;
			executions = event == 0 ? 300 : executions + (long)random_below(random, rate);
			edges += event == 5 ? 150 : event == 6 && edges > 9 ? -3 : !random_below(random, 15);
			corpus += event == 7 ? 101 : !random_below(random, 1 + round % 20);
			crashes += event == 8;
			long shown = event == 9 ? 0 : event == 10 ? 20 * edges : edges;
			char *line =
			    row < 0 ? TEXT("%s", headers[round % 3])
			            : TEXT("%ld, 1234567, %ld, %.2f%%, %ld, %ld, %ld", event == 3 ? 99999999 : origin_s + time_s,
			                   event == 11 ? 9 * corpus : corpus, (double)shown / 100, crashes, executions, shown);
			if (row > 0 && event > rarity - 10)
				line[random_below(random, strlen(line))] = ", .#x-"[random_below(random, 6)];
			buffer_printf(&texts[0], "%s\n", line);
			buffer_printf(&texts[1], "%s\r\n", line);
		}
		const Timeline *fast = read_plot(span_of(buffer_finish(&texts[0], &scratch))),
		               *general = read_plot(span_of(buffer_finish(&texts[1], &scratch)));
		assert_int_equal(fast->rows, general->rows);
		assert_int_equal(fast->fingerprint, general->fingerprint);
		assert_close(fast->end_s, general->end_s);
		for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
			assert_true(series_equal(fast->series[quantity], general->series[quantity]));
		assert_memory_equal(&fast->pace.last, &general->pace.last, sizeof fast->pace.last);
		assert_true(!fast->pace.rows || !memcmp(fast->pace.bytes, general->pace.bytes, fast->pace.last.offset));
	}
	gsl_rng_free(random);
}

TEST(a_pace_gives_back_steps_on_both_sides_of_its_limits)
{
	const Point steps[] = {{0, 0},  {5, 1},      {62, 67108863}, {63, 1},     {1, 67108864},
	                       {64, 0}, {0.25, 300}, {0, 63},        {1e9, 1e12}, {0.75, 0}};
	PaceWriter writer = {0};
	Point written[40 * COUNT_OF(steps)], sum = {0, 0}, row;
	for (size_t i = 0; i < COUNT_OF(written); i++) {
		written[i] = sum = (Point){sum.x + steps[i % COUNT_OF(steps)].x, sum.y + steps[i % COUNT_OF(steps)].y};
		pace_add(&writer, sum.x, sum.y);
	}
	Pace pace = pace_copy(&scratch, &writer);
	pace_writer_free(&writer);
	PaceCursor cursor = {.pace = &pace};
	EACH (expected, written, COUNT_OF(written))
		assert_true(pace_next(&cursor, &row) && row.x == expected->x && row.y == expected->y);
	assert_false(pace_next(&cursor, &row));
	assert_true(pace_row_at(&pace, written[392].x + 1) == written[392].y);
}

/* Rows of time, executions and edges. */
static const Timeline *timeline_of(const double (*rows)[3], size_t count, size_t skipped)
{
	TimelineBuilder builder = {0};
	for (size_t i = 0; i < count; i++)
		timeline_add(&builder, &(Sighting){rows[i][0], rows[i][1], {rows[i][2], NAN, NAN, NAN}}, i + 1);
	assert_int_equal(builder.skipped, skipped);
	const Timeline *timeline = timeline_settle(timeline_snapshot(&scratch, &builder), NULL);
	timeline_builder_free(&builder);
	return timeline;
}

#define TIMELINE(skipped, ...) \
	timeline_of((const double[][3]){__VA_ARGS__}, COUNT_OF(((const double[][3]){__VA_ARGS__})), skipped)

TEST(a_restart_is_joined_and_a_step_back_adds_no_time)
{
	const Timeline *joined = TIMELINE(0, {100, 1000, 5}, {200, 2000, 6}, {300, 3000, 7}, {100, 900, 8}, {200, 1800, 9});
	assert_true(joined->resumed);
	assert_close(joined->end_s, 500);
	assert_close(pace_row_at(&joined->pace, 500), 4800);
	const Timeline *stepped =
	    TIMELINE(0, {100, 1000, 5}, {200, 2000, 6}, {170, 2500, 7}, {180, 2600, 7}, {260, 3000, 8});
	assert_false(stepped->resumed);
	assert_close(stepped->end_s, 260);
}

TEST(one_absurd_time_or_value_is_skipped_and_a_long_gap_is_not)
{
	assert_close(TIMELINE(1, {100, 1000, 5}, {1.6e9, 2000, 6}, {300, 3000, 7})->end_s, 300);
	assert_close(TIMELINE(1, {1.6e9, 1000, 5}, {200, 2000, 6}, {300, 3000, 7})->end_s, 300);
	assert_close(
	    series_area(TIMELINE(1, {0, 1000, 10}, {100, 2000, 4294967295}, {200, 3000, 10})->series[QUANTITY_COVERAGE],
	                200),
	    2000);
	assert_close(pace_row_at(&TIMELINE(1, {100, 1000, 5}, {200, 9e14, 6}, {300, 3000, 7})->pace, 300), 3000);
	assert_close(TIMELINE(0, {100, 1000, 5}, {200, 2000, 6}, {300, 3000, 7}, {1.6e9, 3001, 7})->end_s, 300);
	assert_close(TIMELINE(0, {100, NAN, 5}, {200, NAN, 6}, {300, NAN, 7}, {86400, NAN, 8})->end_s, 86400);
}

TEST(numbers_are_read_as_people_write_them)
{
	assert_close(grouped_number(span_of("1,234.5"), '.'), 1234.5);
	assert_close(grouped_number(span_of("1.234,5"), ','), 1234.5);
	assert_close(grouped_number(span_of("12 345"), '.'), 12345);
	assert_close(grouped_number(span_of("1,23"), '.'), NAN);
	assert_close(field_number(span_of("-1"), '.'), NAN);
	assert_close(field_number(span_of("0x10"), '.'), NAN);
	assert_int_equal(number_shape(span_of("1,234")), SHAPE_AMBIGUOUS);
	assert_int_equal(number_shape(span_of("0,234")), SHAPE_COMMA);
	assert_close(field_duration(span_of("01:30:00"), 1), 5400);
}

TEST(an_input_is_timed_by_its_name)
{
	assert_close(afl_input_time("id:000014,src:000003,time:1142,execs:242,op:havoc", false), 1.142);
	assert_close(afl_input_time("id:000012,53210,src:000003", false), 53.21);
	assert_close(afl_input_time("id:000020,sync:other,src:000011", false), NAN);
	assert_close(afl_input_time("id:000001,time:0,execs:0,orig:id:000009,src:000002,time:7000,op:havoc", true), 7);
}

TEST(each_restart_adds_to_the_time_and_executions_of_all_before_it)
{
	TimelineBuilder builder = {.rule = RULE_LINE};
	for (size_t i = 0; i < 60; i++) {
		double time_s = 10 * (double)(i % 20 + 1);
		timeline_add(&builder, &(Sighting){time_s, 100 * time_s, {(double)(50 + i), NAN, NAN, NAN}}, i + 1);
	}
	const Timeline *timeline = timeline_snapshot(&scratch, &builder);
	timeline_builder_free(&builder);
	assert_close(timeline->end_s, 3 * 200);
	assert_int_equal(timeline->pace.last.executions, 3 * 20000);
}

TEST(knowing_the_next_row_changes_no_timeline)
{
	gsl_rng *random = random_new();
	for (int round = 0; round < 300; round++) {
		Sighting rows[40];
		for (size_t i = 0; i < COUNT_OF(rows); i++) {
			double time_s = 900 * (double)i, edges = 500 * (double)i;
			const double odd[] = {0, 3, 1e6, NAN, edges / 2};
			size_t event = random_below(random, 40);
			rows[i] = (Sighting){event < 3 ? odd[event] : time_s, round % 4 ? NAN : 50 * time_s, {edges, NAN, NAN, 0}};
			if (event >= 20)
				rows[i].value[event % QUANTITY_COUNT] = odd[event % COUNT_OF(odd)];
		}
		TimelineBuilder plain = {0}, ahead = {0};
		for (size_t i = 0; i < COUNT_OF(rows); i++) {
			timeline_add(&plain, &rows[i], i + 1);
			if (i + 1 < COUNT_OF(rows))
				timeline_add_before(&ahead, &rows[i], &rows[i + 1], i + 1);
			else
				timeline_add(&ahead, &rows[i], i + 1);
		}
		const Timeline *expected = timeline_snapshot(&scratch, &plain), *found = timeline_snapshot(&scratch, &ahead);
		assert_int_equal(ahead.skipped, plain.skipped);
		assert_int_equal(found->rows, expected->rows);
		assert_int_equal(found->resumed, expected->resumed);
		for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
			assert_true(series_equal(found->series[quantity], expected->series[quantity]));
		timeline_builder_free(&plain);
		timeline_builder_free(&ahead);
	}
	gsl_rng_free(random);
}
