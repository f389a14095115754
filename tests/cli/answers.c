/* One answer over all targets, the gate, and the sequential test. */
#include "tests/support/run.h"

/* Each row is "config target value value ...". */
static void write_finals(const char *const *rows, size_t count)
{
	const char *text = "config,target,trial,edges\n";
	EACH (row, rows, count) {
		NameList words = names_split(&scratch, *row, ' ');
		for (size_t i = 2; i < words.count; i++)
			text = TEXT("%s%s,%s,%zu,%s\n", text, words.at[0], words.at[1], i - 1, words.at[i]);
	}
	write_file("r.csv", "%s", text);
}

#define FINALS(...) \
	write_finals((const char *const[]){__VA_ARGS__}, sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

TEST(the_overall_gate_and_sequential_tables_are_the_expected_ones)
{
	assert_table_equals(table("overall --metric final @demo"), fixture("expected/demo-overall.csv"));
	assert_table_equals(table("gate --margin 0.95 @demo"), fixture("expected/demo-gate.csv"));
	Csv ours = table("sequential --metric final --budget 30 --batch 5 @demo"),
	    expected = parse_csv(read_file(fixture("expected/demo-sequential.csv")));
	assert_int_equal(ours.rows.count, expected.rows.count);
	VEC_EACH (row, expected.rows) {
		const char *where = TEXT("target=%s config=%s", row->at[0], row->at[1]);
		EACH (key, expected.header.at + 2, expected.header.count - 2)
			assert_within(number_at(ours, where, *key) / number_at(expected, where, *key), 1, 1e-2);
	}
}

TEST(the_headline_keeps_these_targets_apart_from_other_programs)
{
	FINALS("new a 105 110 108 103 112", "base a 100 104 102 98 106", "new b 52 55 50 57 54", "base b 50 51 49 53 50",
	       "new c 980 1010 1000 1030 990", "base c 1000 970 1005 985 960");
	assert_true(text_starts(run("$FUZZSTAT r.csv").out, "new beats base here, unproven elsewhere: +5.1%"));
	const char *text = run("$FUZZSTAT --format markdown r.csv").out;
	assert_true(text_starts(text, "new beats base over these 3 targets, but a gain on other programs is unproven: "
	                              "final edges +5.1% (-2.8 to +13.7)"));
	Csv csv = table("overall r.csv");
	assert_close(number_at(csv, "", "mean_change_pct"), 100 * (108.0 / 102 + 54.0 / 50 + 1000.0 / 985 - 3) / 3);
	assert_close(number_at(csv, "", "median_change_pct"), 100 * (108.0 / 102 - 1));
	assert_close(number_at(csv, "", "p_signed_rank"), 2.0 / 8);
	assert_int_equal(run("$FUZZSTAT table overall --fail-on better r.csv").status, 1);
}

TEST(a_target_that_carries_the_result_or_opposes_it_is_named)
{
	FINALS("new a 800 801 802 803 804 805", "base a 98 99 100 100 101 102", "new b 108 109 110 110 111 112",
	       "base b 98 99 100 100 101 102", "new c 88 89 90 90 91 92", "base c 98 99 100 100 101 102", "base d 1 2");
	Csv csv = table("overall r.csv");
	assert_string_equal(text_at(csv, "targets=3 wins=2 losses=1", "carried_by"), "a");
	assert_close(number_at(csv, "", "change_without_pct"), 100 * (sqrt(1.1 * 0.9) - 1));
	assert_string_equal(text_at(csv, "", "caveats"), "one-target;mixed;targets-left-out");
	assert_contains(run("$FUZZSTAT table overall r.csv | tr '\\n' ' '").out, "worse on 1 (c)");
	assert_contains(run("$FUZZSTAT plot overall r.csv").out, "all targets");
	FINALS("new a 0 0 0", "base a 1 2 3", "new b 1 2 3", "base b 1 2 3");
	assert_string_equal(text_at(table("overall r.csv"), "", "ratio"), "");
}

/* Â12 is 0.8 on each target. t is 2.71 on all three and 2.22 on two, for a p of 0.012 and 0.042. */
TEST(no_target_carries_a_change_that_all_share)
{
	FINALS("base a 10 20 30 40 50", "new a 35 36 45 55 56", "same a 10 20 30 40 50", "base b 10 20 30 40 50",
	       "new b 35 36 45 55 56", "same b 10 20 30 40 50", "base c 10 20 30 40 50", "new c 35 36 45 55 56",
	       "same c 10 20 30 40 50");
	assert_string_equal(text_at(table("overall r.csv"), "config=new verdict=better", "caveats"), "");
	assert_string_equal(text_at(table("overall r.csv"), "config=new", "carried_by"), "");
}

TEST(a_shorter_time_is_a_ratio_above_one_and_a_change_below_zero)
{
	shell("{ echo config,target,trial,time,edges; for t in a b; do for r in 1 2 3; do for c in base,400 new,100; do "
	      "for row in 0,1 ${c#*,},50 1000,5$r; do echo ${c%%,*},$t,$r,$row; done; done; done; done; } > r.csv");
	Csv csv = table("overall --goal 50 r.csv");
	assert_close(number_at(csv, "", "ratio"), 4);
	assert_close(number_at(csv, "", "change_pct"), -75);
}

/* Â12 is 0.68 and 0.32. Noether's (z + 0.8416)² / (6 × 0.18²) is 40.4 for z at 0.025, and 48.9 at half of that. */
TEST(a_failure_takes_more_trials_than_a_pass_since_it_is_corrected)
{
	FINALS("base a 10 20 30 40 50", "new a 25 34 35 45 55", "base b 10 20 30 40 50", "new b 5 15 25 26 35");
	assert_string_equal(column_of(table("gate --margin 1 r.csv"), "", "trials_needed"), "41 49");
}

TEST(the_gate_exits_with_its_ruling_in_every_format)
{
	FINALS("new<& t 985 1002 970 995 978", "base t 1000 1010 990 1005 995");
	assert_int_equal(run("$FUZZSTAT gate --margin 0.95 r.csv").status, 0);
	assert_int_equal(run("$FUZZSTAT table gate --margin 1.02 r.csv").status, 0);
	assert_int_equal(run("$FUZZSTAT gate --margin 1.02 --filter nothing --columns target r.csv").status, 1);
	Run open = run("$FUZZSTAT gate --margin 0.98 --format markdown r.csv");
	assert_int_equal(open.status, 3);
	assert_contains(open.out, "trials a side would decide");
	assert_int_equal(run("$FUZZSTAT gate --margin 1.02 -o gate.xml r.csv").status, 1);
	assert_contains(read_file("gate.xml"), "tests=\"1\" failures=\"1\" errors=\"0\"");
	assert_contains(read_file("gate.xml"), "classname=\"new&lt;&amp; against base\"");
	assert_contains(run("$FUZZSTAT gate --margin 0.98 --format junit r.csv").out, "<error type=\"undecided\"");
	assert_refused("only the table gate", "$FUZZSTAT table summary --format junit r.csv");
	assert_refused("a better side", "$FUZZSTAT gate --metric corpus @demo");
}

static void assert_undecided(const char *arguments, const char *reason)
{
	Run result = run("$FUZZSTAT gate --margin 0.5 --format csv %s", arguments);
	assert_int_equal(result.status, 3);
	assert_contains(result.out, reason);
}

TEST(the_gate_fails_closed)
{
	FINALS("new t 11 12 13 14 15", "base t 1 2 3 4 5");
	assert_undecided("--exclude new/t/1 r.csv", "1 of the 5 trials of new are left out");
	assert_undecided("--budget 10 r.csv", "budget is not spent");
	assert_undecided("--hours 0.2 @demo", "horizon is cut");
	FINALS("new t 11 12 13 14 15", "base t 1 2 3 4 5", "base u 1 2 3 4 5");
	assert_undecided("r.csv", "new is missing");
	FINALS("b t 11 12 13 14 15", "a t 1 2 3 4 5");
	assert_undecided("r.csv", "baseline is a guess");
	FINALS("base t 1 2 3 4 5");
	assert_refused("only one", "$FUZZSTAT gate r.csv");
}

TEST(a_table_that_is_clear_does_not_settle_the_doubt_about_folders)
{
	for (int i = 0; i < 8; i++)
		write_afl_trial(TEXT("a/%s/%s/%d", i / 4 ? "ant" : "bee", i / 2 % 2 ? "cow" : "doe", i % 2), 100 + i, 1200, 10,
		                NULL);
	write_file("r.csv", "config,target,edges\nbase,t,1\nbase,t,2\nnew,t,3\nnew,t,4\n");
	assert_undecided("--baseline base --targets t a r.csv", "is a guess");
	FINALS("ant t 11 12 13 14 15", "bee t 1 2 3 4 5");
	assert_int_equal(run("$FUZZSTAT gate --margin 0.5 --baseline bee r.csv").status, 0);
}

TEST(fail_on_does_not_pass_what_it_could_not_test)
{
	FINALS("new t 1", "base t 11 12 13 14 15");
	assert_int_equal(run("$FUZZSTAT --fail-on worse r.csv").status, 2);
	assert_int_equal(run("$FUZZSTAT --fail-on worse,too-few r.csv").status, 1);
	FINALS("new t 1 2 3", "base t 11 12 13");
	Run weak = run("$FUZZSTAT --fail-on worse r.csv");
	assert_int_equal(weak.status, 0);
	assert_contains(weak.err, "could have been significant");
	assert_int_equal(run("$FUZZSTAT --strict --fail-on worse r.csv").status, 2);
}

TEST(a_budget_takes_trials_in_the_order_of_their_numbers)
{
	FINALS("new t 105 110 108 103 112 109 107 111 101 113 1", "base t 100 104 102 98 106 99 103 101 97 105 999");
	Csv csv = table("sequential --budget 30 r.csv");
	assert_within(number_at(csv, "n=10 advice=stop-better", "p_seq"), 0.00677, 1e-3);
	assert_close(number_at(csv, "", "a12"), 0.895);
	assert_within(number_at(table("summary --budget 30 r.csv"), "verdict=better", "p_adj"), 0.00677, 1e-3);
	assert_string_equal(text_at(table("sequential --budget 30 --batch 15 r.csv"), "n=0", "advice"), "go-on");
	FINALS("new t 1 4 5 8 9", "base t 2 3 6 7 10");
	assert_string_equal(text_at(table("sequential --budget 10 r.csv"), "", "advice"), "may-stop");
	assert_string_equal(text_at(table("sequential --budget 5 r.csv"), "", "advice"), "budget-spent");
	assert_string_equal(text_at(table("sequential --budget 20 r.csv"), "", "advice"), "go-on");
	assert_refused("needs --budget", "$FUZZSTAT table sequential r.csv");
	assert_refused("needs --budget", "$FUZZSTAT table summary --batch 5 r.csv");
	assert_refused("whole batches", "$FUZZSTAT table summary --budget 12 r.csv");
}
