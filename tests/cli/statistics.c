/* Results that are easily got wrong: unequal runs, censored times, small samples and budgets. */
#include "tests/support/run.h"

#define BUG_HEADER "echo config,target,trial,time,bug,edges > a.csv"

/* Trials `from` to `to` run until end_s, and find the bug B at find_s plus their number, or never if that is 0. */
static void add_hunts(const char *cell, int from, int to, int find_s, int end_s)
{
	shell("for r in $(seq %d %d); do [ %d = 0 ] || echo %s,$r,$((%d + r)),B,; echo %s,$r,%d,,10; done >> a.csv", from,
	      to, find_s, cell, find_s, cell, end_s);
}

TEST(bugs_are_compared_over_the_time_that_both_sides_ran)
{
	shell(BUG_HEADER);
	add_hunts("baseline,t", 1, 4, 100, 2000);
	add_hunts("baseline,t", 5, 10, 1500, 2000);
	add_hunts("new,t", 1, 4, 100, 1000);
	add_hunts("new,t", 5, 10, 0, 1000);
	Csv csv = table("bugs a.csv");
	const char *row = "config=new compared_s=1000 horizon_s=1000 verdict=no-evidence";
	static const char *const ones[] = {"p", "p_fisher", "p_logrank", "speedup"};
	EACH (column, ones, COUNT_OF(ones))
		assert_close(number_at(csv, row, *column), 1);
	assert_close(number_at(csv, "config=baseline horizon_s=2000", "found"), 10);
	assert_contains(csv.err, "only over the time for which both ran");
}

TEST(a_find_just_after_the_other_side_stopped_is_no_win)
{
	shell(BUG_HEADER);
	add_hunts("baseline,t", 1, 8, 980, 1000);
	add_hunts("new,t", 1, 8, 0, 970);
	Csv csv = table("bugs a.csv");
	assert_close(number_at(csv, "config=new compared_s=970 speedup=", "p"), 1);
}

TEST(a_miss_that_ended_short_stays_in_every_test)
{
	shell(BUG_HEADER);
	add_hunts("baseline,t", 1, 3, 500, 1000);
	add_hunts("new,t", 1, 1, 100, 1000);
	add_hunts("new,t", 2, 3, 0, 600);
	Csv csv = table("bugs a.csv");
	/* One trial of new is sooner than all three of the baseline, and two are later. */
	assert_close(number_at(csv, "config=new", "a12"), 3.0 / 9);
	/* But for Fisher's, which knows only finds and misses. */
	assert_close(number_at(csv, "config=new", "p_fisher"), NAN);
	assert_close(number_at(csv, "config=new", "mean_s"), 101 + 899 * 2.0 / 3);
}

TEST(the_matrix_of_bugs_favours_nobody)
{
	shell(BUG_HEADER);
	add_hunts("baseline,shared", 1, 3, 118, 600);
	add_hunts("new,shared", 1, 3, 0, 600);
	add_hunts("new,own", 1, 3, 58, 600);
	add_hunts("baseline,rare", 1, 3, 418, 600);
	add_hunts("new,rare", 1, 1, 59, 600);
	add_hunts("new,rare", 2, 2, 0, 30);
	add_hunts("new,rare", 3, 3, 0, 600);
	const char *matrix = run("$FUZZSTAT table bugs --format markdown a.csv | tr -d ' '").out;
	assert_contains(matrix, "|shared|B|**2m**|–||");
	assert_contains(matrix, "|rare|B|7m|5m30s");
	assert_contains(matrix, "|bugsfound||2|1||");
	assert_contains(matrix, "noteveryconfigran:own");
}

TEST(bugs_and_ranks_follow_the_pairs_and_the_centre)
{
	shell(BUG_HEADER);
	static const char *const cells[] = {"a,t", "b,t", "c,t", "d,t"};
	for (int i = 0; i < 4; i++) {
		add_hunts(cells[i], 1, 2, 100 * (i + 1) - 2, 1000);
		add_hunts(cells[i], 3, 3, 0, 1000);
	}
	Csv csv = table("bugs --compare a:b,a:c --center median a.csv");
	assert_string_equal(column_of(csv, "", "config"), "a a b c");
	assert_string_equal(column_of(csv, "config=a", "speedup"), "2 3");
	assert_close(number_at(table("bugs --compare a:b --center mean a.csv"), "config=a", "speedup"), 1399.0 / 1199);
	const char *matrix = run("$FUZZSTAT table bugs --compare a:b,a:c --center median --format markdown a.csv").out;
	assert_contains(matrix, "× c");
	assert_contains(matrix, "| 2.00 | 3.00 |");

	csv = table("ranking --compare dict:mopt @demo");
	assert_string_equal(column_of(csv, "", "config"), "dict mopt");
	assert_string_equal(column_of(csv, "", "wins"), "4 0");
	assert_close(number_at(csv, "config=dict", "friedman_p"), 2.0 / 16);
	assert_string_equal(column_of(table("pairs --compare dict:mopt,baseline:mopt @demo"), "", "beats_dict"), "  0");
}

TEST(a_censored_median_gives_no_ratio_and_no_change)
{
	shell(
	    "{ echo config,trial,time,edges; for r in $(seq 11); do printf \"%%s,$r,%%s,%%s\\n\" baseline 0 1000 baseline "
	    "$((50 + r)) 1010 baseline 100 1010 new 0 100 new 100 101; done; } > a.csv");
	Csv csv = table("ratio --metric time-to-cover --margin 0.5 a.csv");
	assert_contains(text_at(csv, "holds= ratio=", "reason"), "never got there");
	assert_contains(text_at(table("summary --metric time-to-cover a.csv"), "change_pct= verdict=worse", "caveats"),
	                "censored");
}

TEST(power_is_that_of_the_test_which_gives_the_verdict)
{
	/* Complete separation of 5 and 5 gives 2/252, which is under 0.05/6; the normal form's 0.012 is not. */
	shell(
	    "{ echo config,target,trial,edges; for t in a b c d e f; do for r in 1 2 3 4 5; do echo baseline,$t,$r,100$r; "
	    "echo new,$t,$r,150$r; done; done; } > a.csv");
	assert_string_equal(column_of(table("power --effect 50%% a.csv"), "", "power"), "1 1 1 1 1 1");
	/* 3 and 3 cannot get under 2/20, and 4 and 4 get 2/70. */
	shell("{ echo config,edges; printf '%%s,1000\\n' baseline baseline baseline new new new; } > a.csv");
	assert_close(number_at(table("power a.csv"), "power=0", "trials_needed"), 4);
	/* The sign test gets 2/32 from 5 pairs, and 2/64 from 6. */
	shell("{ echo config,seed,edges; for r in 1 2 3 4 5; do echo baseline,$r,${r}00; echo new,$r,${r}00; done; } > "
	      "a.csv");
	assert_close(number_at(table("power a.csv"), "power=0", "trials_needed"), 6);
}

static void write_budgeted_trials(const char *command_line)
{
	static const int rates[] = {100, 150, 300, 200, 75, 250};
	for (int i = 0; i < 6; i++)
		write_afl_trial(TEXT("runs/%s/t/%d", i < 3 ? "baseline" : "new", i), i < 3 ? 100 + i : 107 + i,
		                360000 / rates[i], rates[i], command_line);
}

TEST(trials_on_a_budget_of_executions_are_compared_at_it)
{
	static const char *const command_lines[] = {NULL, "-E 360000 -i in -o out -- ./t"};
	for (size_t i = 0; i < COUNT_OF(command_lines); i++) {
		write_budgeted_trials(command_lines[i]);
		Csv csv = table("summary runs");
		assert_close(
		    number_at(csv, "metric=final-at-execs n_baseline=3 n_config=3 median_baseline=101", "median_config"), 111);
	}
	write_afl_trial("runs/new/t/6", 50, 7200, 10, command_lines[1]);
	assert_contains(text_at(table("left-out runs"), "id=new/t/6", "reason"), "72,000 of 360,000 executions");
}

TEST(independence_is_doubted_for_one_random_seed_and_not_for_one_value)
{
	for (int i = 0; i < 4; i++)
		write_afl_trial(TEXT("runs/%s/t/%d", i < 2 ? "baseline" : "new", i), 100 + i, 1200, 10,
		                TEXT("-s %d -i in -o out -- ./t", i % 2));
	assert_string_equal(text_at(table("checks runs"), "check=independence", "status"), "pass");
	write_afl_trial("runs/new/t/4", 99, 1200, 10, "-s 1 -i in -o out -- ./t");
	assert_string_equal(text_at(table("checks runs"), "check=independence", "status"), "warn");
	assert_contains(table("summary runs").err, "2 trials of new (-s 1) ran with the same random seed");

	shell("{ echo config,trial,time,edges; for r in 1 2 3; do printf \"a,$r,%%s,%%s\\n\" 0 5 10 40 20 40 30 40; done; "
	      "} > a.csv");
	assert_string_equal(text_at(table("checks a.csv"), "check=independence", "status"), "pass");
	shell("{ echo config,trial,time,edges; for r in 1 2; do printf \"a,$r,%%s,%%s\\n\" 0 5 1 9 2 14 3 17 4 21 5 22; "
	      "done; } > a.csv");
	assert_string_equal(text_at(table("checks a.csv"), "check=independence", "status"), "warn");
}

TEST(counts_have_whole_ticks)
{
	shell("{ echo config,trial,time,edges,crashes; for r in 0 1; do echo a,$r,0,5,0; echo a,$r,100,$((5 + r)),$r; "
	      "done; } > a.csv");
	static const char *const plots[] = {"curve --metric crashes", "curve", "box --metric crashes", "box"};
	EACH (plot, plots, COUNT_OF(plots)) {
		const char *ticks = run("$FUZZSTAT plot %s --format svg a.csv | grep -o '>[0-9.]*</text>'", *plot).out;
		assert_contains(ticks, strstr(*plot, "crashes") ? ">1<" : ">6<");
		assert_lacks(ticks, ".");
	}
}
