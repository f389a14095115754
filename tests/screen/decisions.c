#include "tests/support/pty.h"
#include "tests/support/run.h"

#include <signal.h>

static Pty *open_on(const char *arguments)
{
	Pty *pty = pty_start(100, 30, TEXT("exec $FUZZSTAT %s", arguments));
	expect(pty, "q quit");
	return pty;
}

static void leave(Pty *pty)
{
	pty_type(pty, "q");
	assert_int_equal(pty_finish(pty, NULL), 0);
}

TEST(an_exclusion_shows_what_changed_survives_a_kill_and_can_be_undone)
{
	write_file("data/a.csv", "config,edges\nbaseline,10\nbaseline,11\nbaseline,12\nbaseline,13\nbaseline,14\nnew,"
	                         "20\nnew,21\nnew,22\nnew,23\nnew,1\n");
	Pty *pty = open_on("data/a.csv");
	pty_type(pty, "nx");
	expect(pty, "by its outcome alone");
	pty_type(pty, "disk full\r");
	expect(pty, "promising → better");
	kill(pty->child, SIGKILL);
	pty_finish(pty, NULL);
	assert_close(number_at(table("summary data/a.csv"), "", "n_config"), 5);

	pty = open_on("./data/../data/a.csv");
	expect(pty, "disk full");
	pty_type(pty, "y");
	expect(pty, "▲ better");
	pty_type(pty, "u");
	expect(pty, "better → promising");
	leave(pty);
}

TEST(a_band_is_excluded_at_once_and_a_study_moves_with_its_sources)
{
	shell("mkdir -p paper/data; cp $SOURCE/data/demo.tar.xz paper/data");
	Pty *pty = open_on("--study paper/a.study paper/data/demo.tar.xz");
	pty_type(pty, "3Xshared cores\rNsee the log\r");
	expect(pty, "The note is in the study");
	leave(pty);
	shell("mv paper moved");
	assert_int_equal(table("left-out --study moved/a.study").rows.count, 6);
	assert_contains(read_file("moved/a.study"), "see the log");
}

TEST(two_workbenches_on_one_study_keep_each_others_decisions)
{
	Pty *first = open_on("demo --study a.study"), *second = open_on("demo --study a.study");
	pty_type(first, "3xfirst\r");
	expect(first, "Excluded");
	pty_type(second, "3jxsecond\r");
	expect(second, "Another workbench");
	pty_type(first, "u");
	expect(first, "Undone");
	leave(first);
	leave(second);
	assert_string_equal(column_of(table("left-out --study a.study"), "", "reason"), "excluded: second");
}

TEST(a_study_that_was_damaged_meanwhile_is_left_as_it_is)
{
	Pty *pty = open_on("demo --study a.study");
	write_file("a.study", "<<<<<<< HEAD\n");
	pty_type(pty, "c");
	expect(pty, "NOT SAVED");
	leave(pty);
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
	leave(pty);
}
