/* Verdicts, caveats, flags and the other tables, on data whose answers can be worked out by hand. */
#include "tests/support/run.h"

#define TROUBLED "@demo $FIXTURES/recorded/troubled.tar.xz"

static void write_finals(const char *baseline, const char *config)
{
	shell("{ echo config,edges; printf 'baseline,%%s\\n' %s; printf 'new,%%s\\n' %s; } > a.csv", baseline, config);
}

TEST(each_troubled_trial_gets_its_flag_and_no_other_trial_does)
{
	static const char *const flagged[][2] = {{"baseline lua trial-04", "slow"},
	                                         {"baseline lua trial-09", "slow"},
	                                         {"dict md4c trial-02", "slow"},
	                                         {"dict md4c trial-07", "slow"},
	                                         {"dict md4c trial-11", "slow"},
	                                         {"mopt libyaml trial-05", "slow"},
	                                         {"dict libyaml trial-13", "short"},
	                                         {"baseline md4c trial-13", "stalled"},
	                                         {"baseline cjson trial-13", "resumed"},
	                                         {"dict lua trial-13", "different-setup"},
	                                         {"dict cjson trial-13", "different-setup"}};
	Csv csv = table("trials " TROUBLED);
	EACH (one, flagged, COUNT_OF(flagged)) {
		NameList id = names_split(&scratch, (*one)[0], ' ');
		assert_contains(text_at(csv, TEXT("config=%s target=%s trial=%s", id.at[0], id.at[1], id.at[2]), "flags"),
		                (*one)[1]);
	}
	assert_int_equal(
	    table("trials --filter 'slow|fast|short|stalled|resumed|different|duplicate' " TROUBLED).rows.count,
	    COUNT_OF(flagged));
	Csv checks = table("checks " TROUBLED);
	assert_string_equal(column_of(checks, "check=one-build", "status"), "warn pass pass pass");
	assert_contains(text_at(checks, "check=options target=lua", "detail"), "dict has -x dict/lua; mopt has -L 0");
}

/* The quartiles are 110 and 130, or 120 and 140. */
TEST(low_and_high_begin_past_one_and_a_half_iqr_from_the_quartiles)
{
	write_finals("80 110 120 130 140", "110 120 130 140 170");
	assert_contains(run("$FUZZSTAT table trials a.csv").out, " 0 flagged");
	write_finals("79 110 120 130 140", "110 120 130 140 171");
	Csv csv = table("trials a.csv");
	assert_string_equal(text_at(csv, "final=79", "flags"), "low");
	assert_string_equal(text_at(csv, "final=171", "flags"), "high");
}

TEST(a_stall_lasts_over_two_minutes_and_over_a_twentieth_of_the_run)
{
	static const struct {
		int length_s, pause_s;
		const char *flags;
	} cases[] = {{1200, 110, ""}, {1200, 130, "stalled"}, {7200, 350, ""}, {7200, 370, "stalled"}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		shell("awk 'BEGIN { print \"time,execs,edges\"; for (t = 10; t <= %d; t += 10) "
		      "print t \",\" (n += t > 500 && t <= 500 + %d ? 0 : 1000) \",\" t }' > a.csv",
		      cases[i].length_s, cases[i].pause_s);
		assert_string_equal(text_at(table("trials a.csv"), "", "flags"), cases[i].flags);
	}
}

TEST(caveats_follow_their_definitions)
{
	static const char *const cases[][4] = {
	    {"100 101 102 103 104 105", "200 220 240 260 280 300", "better", "wide-iqr"},
	    {"10000 10001 10002 10003 10004 10005", "10010 10011 10012 10013 10014 10015", "better", "tiny-change"},
	    {"1 2 3 4", "5 6 7 8", "better", "fragile"},
	    {"1 2 3", "4 5 6", "promising", "cannot-reject"},
	    {"1 3 5 7 9 11", "2 4 6 8 10 12", "no-evidence", ""},
	    {"1 2", "3", "too-few", ""},
	};
	EACH (one, cases, COUNT_OF(cases)) {
		write_finals((*one)[0], (*one)[1]);
		Csv csv = table("summary a.csv");
		assert_string_equal(text_at(csv, "", "verdict"), (*one)[2]);
		assert_string_equal(text_at(csv, "", "caveats"), (*one)[3]);
	}
}

TEST(a_win_by_speed_alone_is_called_that)
{
	shell("awk 'BEGIN { print \"config,trial,time,edges,executions\"; for (c = 1; c <= 2; c++) for (r = 1; r <= 6; "
	      "r++) for (t = 0; t <= 100; t += 10)"
	      " print (c == 1 ? \"baseline\" : \"new\") \",\" r \",\" t \",\" 100 + r + c * t \",\" c * t * 50 }' > a.csv");
	Csv csv = table("summary --metric final,final-at-execs,time-to-cover a.csv");
	assert_string_equal(text_at(csv, "metric=final", "caveats"), "faster;only-by-speed");
	assert_close(number_at(csv, "metric=final-at-execs", "a12"), 0.5);
	/* The goal is 203.5: half of the faster trials are there at 50 s, and the others at 60 s. */
	assert_close(number_at(csv, "metric=time-to-cover", "median_config"), 55);
	assert_string_equal(text_at(csv, "metric=time-to-cover", "verdict"), "better");
	assert_contains(text_at(table("summary --metric final --hours 0.01 a.csv"), "", "caveats"), "horizon-cut");
}

TEST(an_exclusion_is_listed_in_every_export_with_the_verdict_put_back)
{
	static const char *const formats[] = {"text", "latex", "markdown", "json"};
	write_finals("10 11 12 13 14", "20 21 22 23 1");
	EACH (format, formats, COUNT_OF(formats)) {
		const char *out =
		    run("$FUZZSTAT table summary --format %s --exclude 'new/a/5=a shared core' a.csv", *format).out;
		assert_contains(out, "excluded: a shared core");
		assert_contains(out, "promising");
	}
	Csv csv = table("summary --exclude new/a/5 a.csv");
	assert_contains(text_at(csv, "verdict=better", "caveats"), "trials-left-out;rests-on-left-out");
	assert_contains(csv.err, "left out: new/a/5");
}

TEST(short_trials_are_dropped_carried_or_set_the_horizon)
{
	for (int i = 0; i < 6; i++)
		write_afl_trial(TEXT("runs/%s/t/%d", i < 3 ? "baseline" : "new", i), 100 + i, i == 5 ? 1200 : 3600, 100, NULL);
	assert_close(number_at(table("summary --metric final runs"), "horizon_s=3600", "n_config"), 2);
	assert_close(
	    number_at(table("summary --metric final --short carry runs"), "horizon_s=3600 n_config=3", "median_config"),
	    104);
	assert_close(
	    number_at(table("summary --metric final --hours min runs"), "horizon_s=1200 n_config=3", "median_baseline"),
	    81);
}

TEST(the_shorter_of_two_configs_sets_the_length_unless_it_died_at_its_start)
{
	for (int i = 0; i < 6; i++)
		write_afl_trial(TEXT("runs/%s/t/%d",
		                     i < 2   ? "baseline"
		                     : i < 4 ? "half"
		                             : "dead",
		                     i),
		                500 + i,
		                i < 2   ? 24000
		                : i < 4 ? 12000
		                        : 240,
		                100, NULL);
	assert_close(number_at(table("summary --metric final --configs baseline,half runs"), "n_config=2", "horizon_s"),
	             12000);
	assert_close(number_at(table("summary --metric final --configs baseline,dead runs"), "n_config=0", "horizon_s"),
	             24000);
}

TEST(fail_on_gates_a_script_and_refuses_a_guess)
{
	assert_int_equal(run("$FUZZSTAT demo --fail-on worse").status, 1);
	assert_int_equal(run("$FUZZSTAT demo --fail-on worse,leans-worse --configs baseline,dict").status, 0);
	assert_refused("guess", "$FUZZSTAT demo --fail-on worse --configs dict,mopt");
	assert_contains(column_of(table("summary --configs dict,mopt @demo"), "", "caveats"), "baseline-guessed");
}

TEST(ranks_unions_and_unique_edges_add_up)
{
	Csv ranking = table("ranking @demo");
	assert_string_equal(column_of(ranking, "", "config"), "dict baseline mopt");
	/* The same order on 4 targets is 6 of the 6^4 ways to order them. */
	assert_close(number_at(ranking, "config=dict", "friedman_p"), 1.0 / 216);
	static const char *const maps[] = {"\\0\\0\\377\\377", "\\377\\0\\0\\377", "\\0\\377\\377\\0",
	                                   "\\0\\377\\377\\377"};
	for (int i = 0; i < 4; i++) {
		write_afl_trial(TEXT("runs/%s/t/%d", i < 2 ? "baseline" : "new", i), 100 + i, 1200, 10, NULL);
		shell("printf '%s' > $(echo runs/*/t/%d)/fuzz_bitmap", maps[i], i);
	}
	assert_string_equal(column_of(table("coverage runs"), "", "union"), "3 2");
	assert_string_equal(column_of(table("coverage runs"), "", "unique"), "2 1");
	assert_string_equal(column_of(table("union runs"), "", "union"), "2 3 1.5 2");
	shell("rm runs/new/t/3/fuzz_bitmap");
	assert_string_equal(column_of(table("coverage runs"), "", "union"), "3 ");
}

TEST(a_target_where_all_have_nothing_gives_no_score)
{
	write_file("a.csv", "config,target,trial,edges\nbaseline,x,1,0\nnew,x,1,0\nbaseline,y,1,5\nnew,y,1,10\n");
	Csv ranking = table("ranking a.csv");
	assert_string_equal(column_of(ranking, "", "score_pct"), "100 50");
	assert_string_equal(column_of(ranking, "", "mean_rank"), "1.25 1.75");
	assert_contains(run("$FUZZSTAT table coverage --format markdown a.csv").out, "| 50.0 | **100.0** |");
}

TEST(a_ratio_holds_fails_or_is_undecided)
{
	write_finals("$(seq 100 111)", "$(seq 200 211)");
	assert_close(number_at(table("ratio --margin 1.5 a.csv"), "holds=yes", "ratio"), 205.5 / 105.5);
	assert_string_equal(text_at(table("ratio --margin 1.95 a.csv"), "", "holds"), "");
	assert_string_equal(text_at(table("ratio --margin 2.2 a.csv"), "", "holds"), "no");
	assert_close(number_at(table("power --effect 50 a.csv"), "", "power"), 1);
	write_finals("1 2 3", "4 5 6");
	assert_contains(text_at(table("ratio a.csv"), "holds=", "reason"), "trials a side would decide");
}

TEST(a_miss_that_ended_short_is_censored_there)
{
	static const int ends[] = {1200, 3600, 600};
	for (int i = 0; i < 3; i++)
		write_afl_trial(TEXT("runs/a/t/%d", i), 100, ends[i], 10, NULL);
	write_file("runs/a/t/0/crashes/id:000000,sig:06,time:1200000,op:havoc", "x");
	Csv csv = table("bugs runs");
	assert_close(number_at(csv, "n=3 found=1", "mean_s"), (1200 + 3600) / 2.0);
	assert_close(number_at(csv, "", "median_s"), 1200);
	assert_close(number_at(csv, "", "rmst_s"), 1200 + 2400 / 2.0);
	assert_contains(csv.err, "the mean is the RMST: a/t/2 (10m)");
}

TEST(measurements_stand_side_by_side_and_pairs_face_their_own_baselines)
{
	shell("{ echo config,trial,measurement,edges; for r in 1 2 3 4 5; do printf \"%%s,$r,%%s,%%s$r\\n\" afl own 10 "
	      "ffafl own 12 afl neutral 10 ffafl neutral 10 pp own 20 ffpp own 21; done; } > a.csv");
	Csv csv = table("measurements --center mean --compare ffafl:afl,ffpp:pp a.csv");
	assert_close(number_at(csv, "measurement=own config=ffafl baseline=afl m=2", "change_pct"), 100 * 20.0 / 103);
	assert_close(number_at(csv, "measurement=neutral config=ffafl m=1", "change_pct"), 0);
	assert_contains(run("$FUZZSTAT table measurements --compare ffafl:afl a.csv").out,
	                "The verdict depends on the measurement");
}
