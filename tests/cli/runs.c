/* Trials that really run: those of a script that stands in for a fuzzer, and a few of libFuzzer's and AFL++'s. */
#include "tests/support/run.h"

/* Trial N of the config a reaches 10N edges, and that of b 20N. */
static void write_plan(const char *campaign)
{
	shell("cp $FIXTURES/targets/fuzzer.sh .");
	write_file("plan.ini",
	           "[campaign]\noutput = runs\nmin_free = 1M\n%s\n[config a]\ncommand = ./fuzzer.sh {out} 10{trial} {seed} "
	           "{word}\n"
	           "[config b]\ncommand = ./fuzzer.sh {out} 20{trial} {seed}\nenv.FLAVOUR = mint\n[target t]\nword = a b "
	           "$(touch hacked)\n",
	           campaign);
}

/* Starts the runner, and returns its id once so many trials have been launched. */
static long start_runner(int launches)
{
	shell("$FUZZSTAT run --jobs 1 plan.ini > log 2>&1 & echo $! > id; until [ \"$(cat launches 2>/dev/null | wc -l)\" "
	      "-ge %d ]; do kill -0 $!; sleep 0.02; done",
	      launches);
	return strtol(read_file("id"), NULL, 10);
}

static void await_end(long id)
{
	shell("while grep -qs '^State:.[^Z]' /proc/%ld/status; do sleep 0.02; done", id);
}

TEST(a_plan_runs_fairly_and_its_output_needs_no_option)
{
	write_plan("duration = 0.5s\ntrials = 2\nbaseline = b");
	assert_contains(run("$FUZZSTAT run --jobs 1 plan.ini").out, "Of 4 trials: 4 finished.");
	assert_string_equal(run("sed 's/.*runs.//' launches | xargs").out, "a/t/01 b/t/01 b/t/02 a/t/02\n");
	shell("test ! -e hacked; grep -Eq '^[0-9]+ [0-9]+ mint$' runs/b/t/01/.self; ! kill -0 $(cut -d' ' -f2 "
	      "runs/a/t/02/.self) 2>/dev/null");
	assert_string_equal(read_file("runs/a/t/02/.arguments"),
	                    TEXT("%sa b $(touch hacked)\n", read_file("runs/b/t/02/.arguments")));
	assert_contains(read_file("runs/manifest.json"), run("sha256sum fuzzer.sh | cut -c1-64 | tr -d '\\n'").out);
	Csv summary = table("summary --strict --metric final runs");
	assert_string_equal(text_at(summary, "", "baseline"), "b");
	assert_close(number_at(summary, "", "horizon_s"), 0.5);
	assert_close(number_at(summary, "", "median_config"), 101.5);
	assert_close(number_at(summary, "", "median_baseline"), 201.5);
	assert_contains(text_at(table("checks runs"), "check=launch", "detail"), "paired by seed");
	shell("$FUZZSTAT pack -o runs.tar.gz runs");
	assert_string_equal(run("$FUZZSTAT --format csv runs.tar.gz").out, run("$FUZZSTAT --format csv runs").out);
}

TEST(after_a_kill_only_the_broken_trial_runs_anew_and_nothing_is_left_beside_it)
{
	write_plan("duration = 2s\ntrials = 1");
	long id = start_runner(2);
	shell("kill -STOP %ld", id);
	assert_refused("another runner is at work", "$FUZZSTAT run plan.ini");
	assert_string_equal(text_at(table("live runs"), "config=b", "state"), "running");
	shell("killed='%ld '$(cat /proc/%ld/task/*/children); kill -9 $killed; for id in $killed; do while grep -qs "
	      "'^State:.[^Z]' /proc/$id/status; do sleep 0.02; done; done",
	      id, id);
	assert_string_equal(text_at(table("live runs"), "config=b", "state"), "dead");
	assert_contains(run("$FUZZSTAT run plan.ini").err, "b/t/01 was interrupted");
	assert_string_equal(run("sed 's/.*runs.//' launches | xargs").out, "a/t/01 b/t/01 b/t/01\n");
	shell("! grep -qs '^State:.[^Z]' /proc/$(cut -d' ' -f2 runs/.set-aside/b/t/01-1/.self)/status");
	assert_string_equal(column_of(table("trials --strict runs"), "", "final"), "101 201");
}

TEST(a_hangup_does_not_stop_it_and_a_stubborn_fuzzer_is_ended_with_its_descendants)
{
	write_plan("duration = 0.5s\ntrials = 1");
	shell("touch stubborn; sed -i '/config b/,/FLAVOUR/d' plan.ini");
	long id = start_runner(1);
	shell("kill -HUP %ld", id);
	await_end(id);
	assert_contains(read_file("log"), "Of 1 trial: 1 finished.");
	shell(
	    "! kill -0 $(cat runs/a/t/01/.child) 2>/dev/null && ! kill -0 $(cut -d' ' -f2 runs/a/t/01/.self) 2>/dev/null");
}

TEST(a_plan_may_grow_but_not_change)
{
	write_plan("duration = 0.3s\ntrials = 1");
	shell("$FUZZSTAT run plan.ini > log 2>&1; cp plan.ini first");
	static const char *const changes[][2] = {
	    {"s/0.3s/1s/", "the duration was 0.3s"},
	    {"s/20{trial}/30{trial}/", "plan.ini:8: in [config b], its command has changed"},
	    {"s/mint/lime/", "its environment"},
	    {"s/^word = a/word = c/", "its word"},
	    {"/config b/,/FLAVOUR/d", "[config b] is gone"},
	    {"s/^trials = 1/&\\nbatch = 1/", "there was no batch"}};
	EACH (change, changes, COUNT_OF(changes))
		assert_refused((*change)[1], "sed '%s' first > plan.ini; $FUZZSTAT run plan.ini", (*change)[0]);
	shell("sed 's/^trials = 1/trials = 2/' first > plan.ini; echo >> fuzzer.sh");
	assert_refused("the content of ./fuzzer.sh", "$FUZZSTAT run plan.ini");
	assert_contains(run("cp $FIXTURES/targets/fuzzer.sh .; $FUZZSTAT run plan.ini").err, "2 of 4 trials to run");
	assert_string_equal(run("wc -l < launches").out, "4\n");
}

TEST(a_death_at_the_start_stops_the_run_and_a_later_one_stays_in_the_record)
{
	write_plan("duration = 1s\ntrials = 1");
	shell("cp plan.ini good; sed -i 's/^command = .* 10{trial}.*/command = ls no-such-seeds/' plan.ini");
	assert_refused("no-such-seeds': No such file", "$FUZZSTAT run --jobs 1 plan.ini");
	shell("test ! -e launches; cp good plan.ini; touch die-201");
	assert_contains(run("$FUZZSTAT run plan.ini").out, "1 finished, 1 died");
	assert_contains(text_at(table("trials runs"), "config=b", "flags"), "short");
	assert_contains(text_at(table("checks runs"), "check=launch", "detail"), "died: b/t/01");
}

/* At 5 a side and no overlap p is 2/252, under Pocock's 0.029 for two looks. */
TEST(a_decided_comparison_is_stopped_and_single_trials_can_be_run_apart)
{
	write_plan("duration = 0.3s\ntrials = 10\nbatch = 5");
	shell("for n in 1 2 3 4 1; do $FUZZSTAT run --only $n plan.ini 2>> log || test $n = 1 & done; wait");
	assert_string_equal(run("wc -l < launches").out, "4\n");
	Run result = run("$FUZZSTAT run --jobs 1 plan.ini");
	assert_contains(result.out, "10 finished, 10 spared.\nDecided after 5 trials a side: against a, b is better on "
	                            "t.\nStopping early saved 0.0008 of 0.0017 CPU-hours");
	Csv sequential = table("sequential --metric final runs");
	assert_string_equal(text_at(sequential, "", "advice"), "stop-better");
	assert_close(number_at(sequential, "", "p"), 2.0 / 252);
	assert_contains(run("$FUZZSTAT run --only 20 plan.ini").err, "is spared");
}

TEST(nothing_is_launched_while_the_disk_is_too_full)
{
	write_plan("duration = 0.3s\ntrials = 1");
	shell("sed -i 's/1M/9000T/' plan.ini; $FUZZSTAT run plan.ini > log 2>&1 & until grep -qs 'until there is room' "
	      "log; do kill -0 $!; sleep 0.02; done;"
	      /* Again and again, since ThreadSanitizer can lose a signal. */
	      "until grep -q 'is stopped' log; do kill $! || break; sleep 0.1; done; ! wait $!; test ! -e launches");
	assert_contains(read_file("log"), "the same command goes on");
}
