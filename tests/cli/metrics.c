/* Gain, goals, stability, hangs, overlap and patterns of exclusion. */
#include "tests/support/run.h"

/* All start from 100, but new has a find in its first row. At 10 s and 20 s, baseline has 105 + r and 110 + r, and new
 * 10 more. */
static void write_curves(void)
{
	shell("{ echo config,target,trial,time,edges; for r in 1 2 3; do printf \"%%s,t,$r,%%s,%%s\\n\" baseline 0 100 "
	      "baseline 10 "
	      "$((105 + r)) baseline 20 $((110 + r)) baseline 30 $((110 + r)) new 0 101 new 10 $((115 + r)) new 30 $((120 "
	      "+ r)); done; } > a.csv");
}

TEST(gain_is_counted_from_one_coverage_of_the_seeds)
{
	write_curves();
	Csv csv = table("summary --metric gain a.csv");
	assert_close(number_at(csv, "median_baseline=12 median_config=22", "change_pct"), 100 * 10.0 / 12);
	assert_contains(csv.err, "taken to be 100");
	assert_close(number_at(table("summary --seed-coverage t=92 a.csv"), "metric=gain", "change_pct"), 50);
	write_afl_trial("late/a/t/1", 100, 1200, 10, NULL);
	assert_refused("--seed-coverage", "$FUZZSTAT table summary --metric gain late");
}

TEST(the_time_to_a_goal_is_censored_where_it_is_not_reached)
{
	write_curves();
	assert_close(number_at(table("summary --goal 110 a.csv"), "metric=time-to-goal median_baseline=20 median_config=10",
	                       "change_pct"),
	             -50);
	assert_contains(text_at(table("summary --goal 1,t=116 a.csv"), "median_baseline=30 change_pct=", "caveats"),
	                "censored");
	assert_refused("no target 'u'", "$FUZZSTAT table summary --goal u=5 a.csv");
	assert_refused("--goal", "$FUZZSTAT table summary --metric time-to-goal a.csv");
	assert_refused("time-to-goal", "$FUZZSTAT table summary --metric final --goal 5 a.csv");
}

TEST(stability_and_hangs_come_from_the_statistics_and_are_unknown_without_them)
{
	for (int i = 1; i <= 3; i++)
		write_afl_trial(TEXT("runs/a/t/%d", i), 100 + i, 1200, 10, "-i in -o out -- ./t");
	shell("printf 'stability : 98.50%%%%\\nsaved_hangs : 4\\n' >> runs/a/t/1/fuzzer_stats;"
	      "printf 'stability : 100.00%%%%\\nunique_hangs : 0\\n' >> runs/a/t/2/fuzzer_stats");
	Csv csv = table("trials --metric stability,hangs runs");
	assert_string_equal(column_of(csv, "", "stability"), "98.5 100 ");
	assert_string_equal(column_of(csv, "", "hangs"), "4 0 ");
	assert_refused("hangs", "$FUZZSTAT table summary --metric hangs --hours 0.1 runs");
}

TEST(the_overlap_counts_what_only_one_config_covers)
{
	static const char *const maps[][2] = {{"a/t/1", "\\0\\0\\377\\377"},
	                                      {"a/t/2", "\\377\\0\\0\\377"},
	                                      {"b/t/1", "\\0\\377\\377\\0"},
	                                      {"c/t/1", "\\0\\377\\377\\377"}};
	for (int i = 0; i < 4; i++) {
		write_afl_trial(TEXT("runs/%s", maps[i][0]), 100 + i, 1200, 10, NULL);
		shell("printf '%s' > runs/%s/fuzz_bitmap", maps[i][1], maps[i][0]);
	}
	Csv csv = table("overlap --layout '{config}/{target}/{trial}' runs");
	assert_string_equal(column_of(csv, "", "config"), "b c c");
	assert_string_equal(column_of(csv, "", "both"), "1 1 1");
	assert_string_equal(column_of(csv, "", "only_baseline"), "2 2 1");
	assert_string_equal(column_of(csv, "", "only_config"), "1 0 0");
	shell("rm runs/c/t/1/fuzz_bitmap");
	assert_string_equal(
	    column_of(table("overlap --layout '{config}/{target}/{trial}' --compare a:b,a:c runs"), "", "only_config"),
	    "2 ");
}

TEST(a_pattern_excludes_every_trial_that_it_matches)
{
	write_curves();
	Csv csv = table("left-out --exclude '*/3=one machine' --exclude 'new/t/[23]' --exclude new/t/3=own a.csv");
	assert_string_equal(column_of(csv, "", "id"), "baseline/t/3 new/t/2 new/t/3");
	assert_string_equal(text_at(csv, "id=baseline/t/3", "reason"), "excluded: one machine");
	assert_string_equal(text_at(csv, "id=new/t/3", "reason"), "excluded: own");
	assert_refused("no trial 'old/*'", "$FUZZSTAT table trials --exclude 'old/*' a.csv");
}

TEST(the_curve_of_execs_is_the_rate_over_time)
{
	shell("{ echo config,trial,time,edges,executions; printf 'a,1,%%s,%%s,%%s\\n' 0 5 0 50 6 5000 100 7 20000; } > "
	      "a.csv");
	const char *figure = run("$FUZZSTAT plot curve --metric execs --format pgf a.csv").out;
	assert_contains(figure, "execs/s");
	assert_contains(figure, "(0,100)");
	assert_contains(figure, "(100,300)");
}
