#include "tests/screen/session.h"

#include <time.h>

static void write_plan(const char *command)
{
	write_file(
	    "plan.ini",
	    "[campaign]\noutput = runs\nduration = 1h\ntrials = 2\nmin_free = 1M\n[config a]\ncommand = %s\n[target t]\n",
	    command);
	shell("cp $FIXTURES/targets/fuzzer.sh .");
}

TEST(a_run_shows_itself_live_and_goes_on_when_the_view_is_closed)
{
	write_plan("./fuzzer.sh {out} 4321");
	Pty *pty = open_on(80, 24, "run --jobs 1 plan.ini");
	expect(pty, "0 of 2 trials done, 2h left");
	expect(pty, "4,321");
	pty_type(pty, "q");
	expect(pty, "Leave the run going?");
	const char *transcript = "";
	pty_type(pty, "y");
	assert_int_equal(pty_finish(pty, &transcript), 0);
	long id = strtol(strstr(transcript, "`kill ") + strlen("`kill "), NULL, 10);
	assert_string_equal(column_of(table("live runs"), "", "state"), "running");
	shell("kill %ld; while grep -qs '^State:.[^Z]' /proc/%ld/status; do sleep 0.02; done", id, id);

	pty = open_on(80, 24, "run --jobs 1 plan.ini");
	expect(pty, "4,321");
	pty_type(pty, "qn");
	pty_finish(pty, &transcript);
	assert_contains(transcript, "the run is stopped");
	shell("! kill -0 $(cut -d' ' -f2 runs/.set-aside/a/t/01-2/.self) 2>/dev/null");
}

TEST(a_fuzzer_that_does_not_start_closes_the_view_with_its_last_lines)
{
	write_plan("ls no-such-seeds");
	const char *transcript = "";
	assert_int_equal(WEXITSTATUS(pty_finish(pty_start(80, 24, "exec $FUZZSTAT run plan.ini"), &transcript)), 2);
	assert_contains(transcript, "no-such-seeds': No such file");
}

/* AFL names its process in fuzzer_stats. Its trials here have 100 edges for each 2 minutes. */
static void write_running(const char *name, int age_s, int silent_s, long process)
{
	const char *folder = TEXT("runs/baseline/t/%s", name);
	long start = time(NULL) - age_s - silent_s;
	Buffer rows = {0};
	for (int time_s = 120; time_s <= age_s; time_s += 120)
		buffer_printf(&rows, "%d, 1, %d, %d\n", time_s, 50 * time_s, 100 * time_s / 120);
	write_file(TEXT("%s/plot_data", folder), "# relative_time, corpus_count, total_execs, edges_found\n%s",
	           buffer_finish(&rows, &scratch));
	write_file(
	    TEXT("%s/fuzzer_stats", folder),
	    "start_time : %ld\nlast_update : %ld\nrun_time : %d\nfuzzer_pid : %ld\nexecs_done : %d\nedges_found : %d\n",
	    start, start + age_s, age_s, process, 50 * age_s, MAX(100 * age_s / 120, 7));
}

TEST(watch_puts_dead_and_stalled_trials_first_and_does_not_blame_the_young)
{
	shell("cp \"$(command -v sleep)\" afl-fuzz; ./afl-fuzz 100 > /dev/null 2>&1 & echo $! > id");
	long process = strtol(read_file("id"), NULL, 10);
	for (int i = 1; i <= 5; i++)
		write_running(TEXT("%d", i), 2400, 0, 0);
	write_running("6", 0, 10, process);
	write_running("7", 360, 0, process);
	write_running("8", 360, 900, process);
	write_running("9", 360, 900, 0);
	Csv live = table("live runs"), trials = table("trials runs");
	Pty *pty = open_on(80, 24, "--watch runs");
	expect(pty, "Live · 1 dead · 1 stalled · 2 running · 5 finished");
	quit(pty);
	shell("kill %ld", process);
	assert_string_equal(column_of(live, "", "trial"), "9 8 6 7 1 2 3 4 5");
	assert_close(number_at(live, "trial=6", "coverage"), 7);
	assert_lacks(TEXT("%s %s", text_at(trials, "trial=6", "flags"), text_at(trials, "trial=7", "flags")), "short");
	assert_lacks(text_at(trials, "trial=7", "flags"), "low");
	assert_contains(text_at(trials, "trial=9", "flags"), "short");
}
