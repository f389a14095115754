#include "tests/screen/session.h"

#include <signal.h>

TEST(an_exclusion_shows_what_changed_survives_a_kill_and_can_be_undone)
{
	write_file("data/a.csv", "config,edges\nbaseline,10\nbaseline,11\nbaseline,12\nbaseline,13\nbaseline,14\nnew,"
	                         "20\nnew,21\nnew,22\nnew,23\nnew,1\n");
	Pty *pty = open_on(100, 30, "data/a.csv");
	pty_type(pty, "nx");
	expect(pty, "by its outcome alone");
	pty_type(pty, "disk full\r");
	expect(pty, "1 verdict changed (»): new on a: promising → better");
	kill(pty->child, SIGKILL);
	pty_finish(pty, NULL);
	Csv summary = table("summary data/a.csv");
	assert_close(number_at(summary, "", "n_config"), 5);
	assert_contains(summary.err, "the workbench has saved 1 exclusion for these sources");
	summary = table("summary --study state/fuzzstat/*.study");
	assert_close(number_at(summary, "", "n_config"), 4);
	assert_lacks(summary.err, "has saved");

	pty = open_on(100, 30, "./data/../data/a.csv");
	expect(pty, "disk full");
	pty_type(pty, "y");
	expect(pty, "▲ better");
	pty_type(pty, "u");
	expect(pty, "better → promising");
	expect(pty, "»");
	pty_type(pty, "U");
	expect(pty, "Redone. 1 verdict changed");
	quit(pty);
}

TEST(a_signal_during_a_save_keeps_the_decision_and_leaves_no_other_file)
{
	static const int signals[] = {SIGTERM, SIGHUP};
	const char *preload = preload_mishap();
	write_file("a.csv", "config,edges\nbaseline,10\nbaseline,11\nnew,20\nnew,21\n");
	EACH (number, signals, COUNT_OF(signals)) {
		remove("struck");
		write_file("paper/a.study", "{\"fuzzstat_study\": 1, \"sources\": [\"../a.csv\"]}");
		Pty *pty =
		    pty_start(100, 30, TEXT("%s MISHAP_SIGNAL=%d exec $FUZZSTAT --study paper/a.study", preload, *number));
		expect(pty, "q quit");
		pty_type(pty, "Nsee the log\r");
		pty_finish(pty, NULL);
		assert_string_equal(run("ls struck; ls -A paper").out, "struck\na.study\n");
		assert_contains(read_file("paper/a.study"), "see the log");
	}
}

TEST(a_band_is_excluded_at_once_and_a_study_moves_with_its_sources)
{
	shell("mkdir -p paper/data; cp $SOURCE/data/demo.tar.xz paper/data");
	Pty *pty = open_on(100, 30, "--study paper/a.study paper/data/demo.tar.xz");
	pty_type(pty, "3Xshared cores\rNsee the log\r");
	expect(pty, "The note is in the study");
	quit(pty);
	shell("mv paper moved");
	assert_int_equal(table("left-out --study moved/a.study").rows.count, 6);
	assert_contains(read_file("moved/a.study"), "see the log");
}

TEST(trials_open_with_the_worst_and_marked_ones_are_excluded_at_once)
{
	for (int i = 0; i < 9; i++)
		write_afl_trial(TEXT("runs/baseline/t/%d", i), 500 + i, i == 7 ? 600 : 3600,
		                i == 3   ? 40
		                : i == 5 ? 10
		                         : 100 + i,
		                NULL);
	write_file("runs/baseline/t/9/plot_data", "# relative_time, corpus_count, edges_found\n");
	Pty *pty = open_on(80, 24, "--study a.study runs");
	pty_type(pty, "3");
	expect_screen(pty, "triage");
	pty_type(pty, "/flag:slow execs<20\r");
	expect(pty, "slow: 1 trial");
	expect_gone(pty, "not flagged");
	pty_escape(pty);
	pty_type(pty, "\033[Hjj j x");
	expect(pty, "Exclude 2 trials: why?");
	pty_type(pty, "busy\r");
	quit(pty);
	assert_string_equal(column_of(table("trials --study a.study"), "reason=busy", "trial"), "0 5");
}

TEST(a_setting_that_the_data_refuse_is_taken_back_and_never_saved)
{
	Pty *pty = open_on(100, 30, "demo --study a.study");
	pty_type(pty, "c:set compare\rdict:nobody\r");
	expect(pty, "nobody");
	expect(pty, "choose from");
	pty_type(pty, "U");
	expect(pty, "There is nothing to redo");
	assert_lacks(strstr(quit(pty), "This result again"), "--compare");
	assert_contains(read_file("a.study"), "bonferroni");
	assert_lacks(read_file("a.study"), "nobody");
}

/* An export into a pipe that nobody reads holds the worker up for as long as we like. */
TEST(keys_are_answered_while_the_worker_is_busy)
{
	write_file("a.csv", "config,edges\nbaseline,10\nbaseline,11\nnew,20\nnew,21\n");
	shell("mkfifo out.csv");
	Pty *pty = open_on(80, 24, "a.csv");
	pty_type(pty, "eout.csv\r\rc");
	expect(pty, "computing…");
	assert_true(strstr(pty->received.bytes, ";2m") || strstr(pty->received.bytes, "[2m"));
	pty_type(pty, "3j");
	expect(pty, "baseline/a/2 –");
	assert_contains(run("cat out.csv").out, "median_config");
	expect(pty, "correction: bonferroni. Wrote out.csv.");
	expect_gone(pty, "computing…");
	quit(pty);
}

TEST(two_workbenches_on_one_study_keep_each_others_decisions)
{
	Pty *first = open_on(100, 30, "demo --study a.study"), *second = open_on(100, 30, "demo --study a.study");
	pty_type(first, "3xfirst\r");
	expect(first, "No verdict changed");
	pty_type(second, "3jxsecond\r");
	expect(second, "Another workbench");
	pty_type(first, "u");
	expect(first, "Undone.");
	quit(first);
	quit(second);
	assert_string_equal(column_of(table("left-out --study a.study"), "", "reason"), "excluded: second");
}

TEST(a_study_that_was_damaged_meanwhile_is_left_as_it_is)
{
	Pty *pty = open_on(100, 30, "demo --study a.study");
	write_file("a.study", "<<<<<<< HEAD\n");
	pty_type(pty, "c");
	expect(pty, "NOT SAVED");
	quit(pty);
	assert_string_equal(read_file("a.study"), "<<<<<<< HEAD\n");
}

TEST(watch_follows_appended_rows_and_new_trials_and_keeps_the_selection)
{
	shell("mkdir runs");
	Pty *pty = pty_start(100, 30, "exec $FUZZSTAT --watch runs");
	expect(pty, "Waiting for trials");
	for (int i = 0; i < 4; i++)
		write_afl_trial(TEXT("made/%s/t/%d", i < 2 ? "baseline" : "new", i + 1), 500 + i, 1200, 10, NULL);
	shell("mv made runs");
	expect(pty, "inflates false positives");
	expect(pty, "Live · 4 finished");
	pty_type(pty, "3jj");
	expect(pty, "new/t/3 –");
	shell("for f in runs/*/*/*/*/plot_data; do printf '1320, 0, 0, 11, 0, 0, 0.13%%%%, 0, 0, 1, 10.00, 13200, 5' >> "
	      "$f; done; sleep 2.5;"
	      "for f in runs/*/*/*/*/plot_data; do echo 77 >> $f; done");
	write_afl_trial("runs/made/baseline/t/0", 400, 1320, 10, NULL);
	expect(pty, "5 trials · 22m");
	expect(pty, "577");
	pty_type(pty, "v");
	expect(pty, "new/t/3 –");
	quit(pty);
}

TEST(an_export_that_is_kept_is_made_again_by_the_report)
{
	Pty *pty = open_on(80, 24, "--study p.study --targets lua @demo");
	pty_type(pty, "/dict\rep.study\r\r");
	expect(pty, "is the study, and is not written to");
	pty_escape(pty);
	pty_type(pty, "edict.csv\033[Z ");
	expect(pty, "yes, in every report");
	pty_type(pty, "\r");
	expect(pty, "Wrote dict.csv");
	quit(pty);
	shell("$FUZZSTAT report --study p.study --targets cjson -o out; cmp dict.csv out/paper/dict.csv");
	assert_string_equal(column_of(parse_csv(read_file("dict.csv")), "metric=final", "median_config"), "1483.5");
}
