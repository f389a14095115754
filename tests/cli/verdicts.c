/* A verdict stands only where nothing contradicts it, and its row is of one look, one test and one direction. */
#include "tests/support/run.h"

static void write_finals(const char *baseline, const char *config)
{
	shell("{ echo config,trial,edges; i=0; for v in %s; do echo baseline,$((i += 1)),$v; done; "
	      "i=0; for v in %s; do echo new,$((i += 1)),$v; done; } > a.csv",
	      baseline, config);
}

/* Each trial has `low` plus its number at one hour, and twice that at two unless the awk condition says it dies. */
static void write_deaths(int targets, int trials, const char *low, const char *dies)
{
	shell("awk 'BEGIN { print \"config,target,trial,time,edges\"; for (t = 0; t < %d; t++) for (s = 0; s < 2; s++) for "
	      "(i = 0; i < %d; i++) {"
	      "p = (s ? \"new\" : \"baseline\") \",t\" t \",\" i + 1 \",\"; print p \"0,1\"; print p \"3600,\" (%s) + i;"
	      "if (!(%s)) print p \"7200,\" 2 * ((%s) + i) } }' > a.csv",
	      targets, trials, low, dies, low);
}

TEST(a_verdict_that_rests_on_which_trials_died_only_leans)
{
	write_deaths(6, 10, "1000", "s && i >= 7");
	Csv overall = table("overall --metric final a.csv");
	assert_true(number_at(overall, "verdict=leans-worse", "p_adj") < 0.05);
	assert_contains(text_at(overall, "", "caveats"), "rests-on-left-out");
	assert_lacks(run("$FUZZSTAT a.csv").out, "is worse");
	/* A true gain outlasts the deaths, though the dead trials' last values are the lowest of all. */
	write_deaths(1, 10, "1000 + 50 * s", "s && i % 4 == 0");
	assert_string_equal(text_at(table("summary --metric final a.csv"), "", "verdict"), "better");
}

TEST(a_ranking_that_rests_on_which_trials_died_puts_nobody_ahead)
{
	write_deaths(6, 10, "1000", "!s && i >= 7");
	assert_string_equal(text_at(table("ranking a.csv"), "config=new", "caveats"), "rests-on-left-out");
	const char *text = run("$FUZZSTAT table ranking a.csv").out;
	assert_contains(text, "No config is shown to be ahead");
	assert_lacks(text, "ranks first");
	assert_contains(run("$FUZZSTAT plot ranking --format tex a.csv").out, "ended short");
	write_deaths(6, 10, "1000 + 50 * s", "!s && i >= 7");
	assert_contains(run("$FUZZSTAT table ranking a.csv").out, "It is ahead of baseline");
}

TEST(the_gate_does_not_fail_a_config_for_which_of_its_trials_died)
{
	write_deaths(1, 400, "1000", "s && i >= 330");
	assert_int_equal(run("$FUZZSTAT gate --margin 1 a.csv").status, 3);
	write_deaths(1, 400, "1000 - 90 * s", "s && i >= 330");
	assert_int_equal(run("$FUZZSTAT gate --margin 1 a.csv").status, 1);
}

/* With the two short trials, D = -0.194444, V = 0.029882 and p = 0.2607. */
TEST(the_test_with_short_trials_gives_the_worked_example)
{
	shell("awk 'BEGIN { print \"config,trial,time,edges\"; for (i = 0; i < 6; i++) {"
	      "print \"new,\" i \",3600,\" 10 + i; if (i < 4) print \"new,\" i \",7200,\" 20 + 2 * i;"
	      "print \"baseline,\" i \",3600,\" 11 + i; print \"baseline,\" i \",7200,\" 23 + 2 * i } }' > a.csv");
	assert_string_equal(text_at(table("summary --metric final --alpha 0.26 a.csv"), "", "verdict"), "leans-worse");
	assert_string_equal(text_at(table("summary --metric final --alpha 0.261 a.csv"), "", "verdict"), "worse");
}

TEST(a_noisier_side_gets_no_verdict_from_its_spread)
{
	write_finals("$(seq 100 119)", "90 130 140 150 160");
	Csv csv = table("summary a.csv");
	assert_within(number_at(csv, "verdict=promising", "p_adj"), 0.0423, 2e-3);
	assert_contains(text_at(csv, "", "caveats"), "unequal-spread");
	assert_string_equal(text_at(table("summary --alpha 0.21 a.csv"), "", "verdict"), "better");
	assert_int_equal(run("$FUZZSTAT gate --margin 1 a.csv").status, 3);
}

TEST(the_overall_paired_and_bug_tests_allow_for_looks)
{
	shell(
	    "{ echo config,target,trial,edges; s() { c=$1 t=$2 i=0; shift 2; for v; do echo $c,$t,$((i += 1)),$v; done; };"
	    "s new a 105 110 108 103 900; s baseline a 100 104 102 98 1; s new b 52 55 50 57; s baseline b 50 51 49 53;"
	    "s new c 980 1010 1000 1030; s baseline c 1000 970 1005 985; } > a.csv");
	Csv csv = table("overall --budget 20 --batch 2 a.csv");
	assert_close(number_at(csv, "n=4 advice=go-on verdict=no-evidence", "a12"), 0.8125);
	assert_within(number_at(csv, "", "p"), 0.021850, 1e-4);
	assert_within(number_at(csv, "", "p_seq"), 0.98324, 1e-4);
	write_finals("$(seq 100 108)", "$(seq 200 208)");
	/* Eight wins of eight, at one of two early looks and then at the last. */
	assert_close(number_at(table("paired --budget 12 --batch 4 a.csv"), "pairs=8", "p_adj"), 2.0 / 256 * 2 / 0.2);
	assert_close(number_at(table("paired --budget 8 --batch 4 a.csv"), "pairs=8", "p_adj"), 2.0 / 256 / 0.8);
	shell("sed -i 's/edges/tte/' a.csv");
	csv = table("bugs --hours 1 --budget 12 --batch 4 a.csv");
	assert_close(number_at(csv, "config=new n=8", "p_adj"), 2.0 / 12870 * 2 / 0.2);
	assert_close(number_at(csv, "config=baseline n=8", "mean_s"), 103.5);
}

TEST(a_row_under_a_budget_is_of_one_look_in_every_table)
{
	write_finals("101 102 103 104 105 121 122 123 124 125", "111 112 113 114 115 81 82 83 84 85");
	Csv summary = table("summary --budget 10 a.csv"), looks = table("sequential --budget 10 a.csv");
	assert_close(number_at(summary, "verdict=better n_config=5 a12=1 median_config=113", "p"), 2.0 / 252);
	assert_contains(text_at(summary, "", "caveats"), "overtaken");
	assert_close(number_at(looks, "n=5 a12=1", "p_adj"), number_at(summary, "", "p_adj"));
	assert_int_not_equal(run("$FUZZSTAT gate --margin 1 --budget 10 a.csv").status, 0);
}

TEST(no_verdict_stands_beside_an_estimate_that_points_the_other_way)
{
	shell("{ echo fuzzer,trial,tte; for i in $(seq 20); do echo new,$i,$((1000 + i)); "
	      "if [ $i -le 16 ]; then echo old,$i,$((100 + i)); else echo old,$i,; fi; done; } > t.csv");
	Csv csv = table("bugs --hours 24 t.csv");
	assert_true(number_at(csv, "config=new verdict=no-evidence caveats=crossing", "speedup") > 17);
	write_finals("$(seq 1050 50 1500)", "1051 1102 1153 1204 1255 1306 1357 1408 1459 1400");
	assert_close(number_at(table("paired a.csv"), "verdict=better diff_high=8", "diff_low"), 1);
}

TEST(leanings_and_chance_finds_stay_out_of_the_prose)
{

	write_finals("1 2 3 4 7", "5 6 8 9 2.5");
	assert_string_equal(text_at(table("summary a.csv"), "", "verdict"), "promising");
	assert_lacks(run("$FUZZSTAT a.csv | head -n 2").out, "promising");
	for (int finders = 1; finders <= 9; finders += 8) {
		shell("{ printf 'fuzzstat coverage 1\\nfile\\ta.c\\nfunction\\t1\\t2\\t0\\tlucky\\n'; for c in baseline new; "
		      "do for i in $(seq 10); do "
		      "printf 'trial\\t%%s\\tt\\t%%s\\ntotals\\t\\t1\\t1\\t1\\n' $c $i; if [ $c = new ] && [ $i -le %d ]; then "
		      "printf 'input\\t1\\ta\\nenters\\t0\\t0\\n'; fi; "
		      "echo end-trial; done; done; echo end; } > t.coverage",
		      finders);
		assert_int_equal(strstr(run("$FUZZSTAT t.coverage").out, "new alone reaches lucky") != NULL, finders == 9);
	}
}

TEST(the_gate_judges_every_metric_and_the_ratio_agrees)
{
	shell("{ echo config,trial,edges,execs; for i in $(seq 8); do echo main,$i,100$i,100$i; echo branch,$i,100$i,40$i; "
	      "done; } > a.csv");
	assert_int_equal(run("$FUZZSTAT gate a.csv").status, 0);
	assert_int_equal(run("$FUZZSTAT gate --metric final,execs a.csv").status, 1);
	assert_int_equal(run("$FUZZSTAT gate --metric execs --metric final a.csv").status, 1);
	assert_string_equal(column_of(table("ratio --metric final,execs a.csv"), "", "holds"), "yes no");
	assert_string_equal(
	    column_of(table("ratio --metric plateau --targets cjson --margin 0.5 @demo"), "holds=", "config"), "dict mopt");
}

TEST(the_gate_does_not_pass_on_the_survivors)
{
	write_deaths(1, 20, "1000 - 47 * s", "s && i < 3");
	assert_int_equal(run("$FUZZSTAT gate --margin 0.95 a.csv").status, 3);
	assert_contains(text_at(table("gate --margin 0.95 a.csv"), "", "reason"), "rests on which trials ended short");
}

TEST(a_caveat_of_most_targets_is_in_the_headline)
{
	shell("{ echo config,target,trial,edges,execs; for t in a b c; do for i in $(seq 8); do "
	      "echo base,$t,$i,100$i,100$i; echo new,$t,$i,110$i,180$i; done; done; } > a.csv");
	assert_string_equal(text_at(table("overall a.csv"), "", "caveats"), "faster");
	assert_contains(run("$FUZZSTAT a.csv | tr '\\n' ' '").out, "Mind: faster.");
}

TEST(a_short_trial_is_held_against_a_length_that_some_trial_ran)
{
	write_deaths(1, 10, "100", "i < 5");
	assert_string_equal(text_at(table("left-out a.csv"), "id=new/t0/1", "reason"), "short: ended at 1h of 2h");
}

/* For 5 normal trials a side and a shift of one deviation, the exact test has a power of 0.21. */
TEST(the_stated_power_is_near_the_true_one)
{
	shell("awk 'BEGIN { srand(1); print \"config,target,trial,edges\"; for (k = 0; k < 1000; k++) {"
	      "z = -6; for (j = 0; j < 12; j++) z += rand();"
	      "printf \"%%s,t%%d,%%d,%%.0f\\n\", k %% 10 < 5 ? \"baseline\" : \"new\", k / 10, k %% 5, 5000 + 100 * z } }' "
	      "> a.csv");
	Csv csv = table("power --effect 100 --correction none --sort power a.csv");
	double median = strtod(csv.rows.at[50].at[names_find(csv.header, "power")], NULL);
	REQUIRE(median > 0.15 && median < 0.27, "%.3f", median);
}
