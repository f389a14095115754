/* How trials were made and measured travels with them, and bears on what is said of them. */
#include "tests/support/run.h"

static void run_plan(const char *output, const char *configs, int trials)
{
	write_file(
	    "fake.sh",
	    "#!/bin/sh\nprintf 'time,edges\\n0,100\\n1,%%d\\n' $((5000 + $2 %% 50)) > \"$1/cov.csv\"\nexec sleep 20\n");
	write_file("plan.ini", "[campaign]\noutput = %s\nduration = 1s\ntrials = %d\n%s[target t]\nbinary = bin\n", output,
	           trials, configs);
	shell("chmod +x fake.sh; touch bin; echo asan > bin.asan; $FUZZSTAT run plan.ini < /dev/null > /dev/null 2>&1");
}

#define CONFIG(name, binary) "[config " name "]\ncommand = ./fake.sh {out} {seed} " binary "\n"

static void write_machines(const char *main_box, const char *branch_box)
{
	shell("{ echo config,trial,box,begun,edges; for i in $(seq 8); do echo main,$i,%s,2024-01-01 0$i:00,100$i; "
	      "echo branch,$i,%s,2024-01-02 0$i:00,100$i; done; } > a.csv",
	      main_box, branch_box);
}

TEST(sides_on_unlike_machines_have_a_caveat_and_no_ruling)
{
	write_machines("small", "big");
	assert_int_equal(run("$FUZZSTAT gate --column machine=box a.csv").status, 3);
	assert_contains(text_at(table("summary --column machine=box a.csv"), "", "caveats"), "other-machine");
	assert_contains(run("$FUZZSTAT plot box --column machine=box a.csv | tr '\\n' ' '").out, "different machines");
	Csv trials = table("trials --column machine=box --column start=begun a.csv");
	assert_string_equal(text_at(trials, "config=branch trial=3 machine=big", "start"), "2024-01-02T03:00:00Z");
	assert_contains(text_at(table("checks --column start=begun a.csv"), "check=launch status=warn", "detail"),
	                "one after the other");
	shell("sed -i 1s/box/host/ a.csv");
	assert_int_equal(run("$FUZZSTAT gate a.csv").status, 3);
	write_machines("box$((i % 2))", "box$((i % 2))");
	assert_int_equal(run("$FUZZSTAT gate --column machine=box a.csv").status, 0);
	assert_string_equal(text_at(table("checks --column machine=box a.csv"), "check=machines", "status"), "pass");
}

TEST(a_start_is_a_date_in_any_of_its_spellings)
{
	write_file("a.csv", "config,trial,begun,edges\nmain,1,45351.5,1\nmain,2,1709208000,2\nmain,3,12,3\n");
	Csv csv = table("trials --column start=begun a.csv");
	assert_string_equal(column_of(csv, "start=2024-02-29T12:00:00Z", "trial"), "1 2");
	assert_contains(csv.err, "the start is no date");
	assert_int_equal(csv.rows.count, 3);
}

TEST(each_machine_may_number_its_trials_from_1)
{
	shell("{ echo config,host,trial,edges; for b in x y; do for i in 1 2; do echo main,$b,$i,1$i; echo "
	      "branch,$b,$i,2$i; done; done; } > a.csv");
	assert_close(number_at(table("summary a.csv"), "config=branch", "n_config"), 4);
}

TEST(what_a_table_does_not_record_is_unknown)
{
	write_machines("a", "a");
	assert_string_equal(column_of(table("checks a.csv"), "status=pass", "check"), "equal-numbers");
}

TEST(separate_runs_are_not_called_interleaved_and_their_machines_count)
{
	run_plan("a", CONFIG("main", "{binary}"), 2);
	run_plan("b", CONFIG("branch", "{binary}.asan"), 2);
	shell("$FUZZSTAT report -o out a b 2> /dev/null");
	assert_lacks(read_file("out/methods.md"), "interleaved");
	assert_lacks(read_file("out/methods.md"), "same random seed");
	assert_string_equal(text_at(table("checks a b"), "check=one-build", "status"), "warn");
	assert_string_equal(column_of(parse_csv(read_file("out/trials.csv")), "config=main", "machine"),
	                    "machine-1 machine-1");
	Csv summary = table("summary --metric final a b");
	assert_contains(text_at(summary, "", "caveats"), "other-build");
	assert_lacks(text_at(summary, "", "caveats"), "other-machine");
	shell("sed -i 's/\"processor\": \".*\"/\"processor\": \"Other CPU\"/' b/manifest.json; $FUZZSTAT pack -o p.tgz a b "
	      "2> /dev/null");
	assert_contains(text_at(table("gate p.tgz"), "status=undecided", "reason"), "Other CPU");
	/* The hash of an empty file. */
	assert_contains(text_at(table("trials p.tgz"), "config=main trial=01 ending=finished log=whole", "build_sha256"),
	                "e3b0c44298fc");
}

TEST(two_versions_are_not_pooled_in_silence)
{
	for (int i = 0; i < 8; i++) {
		const char *path = TEXT("runs/%s/t/%d", i < 4 ? "base" : "new", i % 4);
		write_afl_trial(path, 100 + i, 1200, 10, "afl-fuzz -i in -o out -- ./t");
		shell("sed -i /afl_version/d %s/fuzzer_stats; echo 'afl_version : ++4.%dc' >> %s/fuzzer_stats", path,
		      i < 6 ? 10 : 21, path);
	}
	Csv csv = table("summary --metric final runs");
	assert_contains(text_at(csv, "", "caveats"), "mixed-versions");
	assert_contains(csv.err, "the trials of new ran 2 versions");
	assert_int_equal(run("$FUZZSTAT gate runs").status, 3);
}

TEST(trials_with_one_random_seed_carry_that_into_their_verdict)
{
	for (int i = 0; i < 8; i++)
		write_afl_trial(TEXT("runs/%s/t/%d", i < 4 ? "base" : "new", i % 4), 100 + i, 1200, 10,
		                TEXT("afl-fuzz -s %d -i in -o out -- ./t", i < 4 ? i : 7));
	assert_contains(text_at(table("summary --metric final runs"), "", "caveats"), "not-independent");
	assert_lacks(text_at(table("summary --metric final --exclude 'new/t/[123]' runs"), "", "caveats"),
	             "not-independent");
}

TEST(a_trial_whose_log_was_cut_ends_with_its_log)
{
	write_file("lf.sh", "#!/bin/sh\necho 'INFO: Seed: 1'; printf '#2\\tINITED cov: 10 ft: 10 corp: 1/3b exec/s: 0 rss: "
	                    "27Mb\\n'\nyes noise | head -n $1\nexec sleep 20\n");
	write_file("plan.ini", "[campaign]\noutput = runs\nduration = 1s\ntrials = 1\n[config base]\ncommand = ./lf.sh "
	                       "1\n[config new]\ncommand = ./lf.sh 20000\n[target t]\n");
	shell("chmod +x lf.sh; ulimit -f 64; $FUZZSTAT run plan.ini < /dev/null > /dev/null 2>&1");
	Csv csv = table("trials runs");
	assert_string_equal(column_of(csv, "", "log"), "whole cut");
	assert_string_equal(column_of(csv, "", "included"), "yes no");
}

static void write_replay(int trials, const char *provenance)
{
	for (int i = 0; i < 10; i++)
		write_afl_trial(TEXT("runs/%s/t/%d", i < 5 ? "base" : "new", i % 5 + 1), i < 5 ? 400 + i : 420 + i, 1200, 10,
		                NULL);
	shell("{ echo 'fuzzstat coverage 2'; for i in $(seq %d); do "
	      "printf 'trial\\tbase\\tt\\t%%s\\ntotals\\t0\\t1\\t1\\t1\\ntotals\\t1200\\t80%%s\\t1\\t1\\nend-trial\\n' $i "
	      "$i; "
	      "printf 'trial\\tnew\\tt\\t%%s\\nprovenance\\t%s\\ntotals\\t\\t70%%s\\t1\\t1\\nend-trial\\n' $i $i; done; "
	      "echo end; } > t.coverage",
	      trials, provenance);
}

TEST(a_neutral_measurement_goes_before_the_own_counts)
{
	write_replay(4, "inputs_lost=0");
	Csv csv = table("summary --metric final runs t.coverage");
	assert_close(number_at(csv, "verdict=worse n_config=4", "median_config"), 702.5);
	assert_contains(csv.err, "fuzzstat measure");
	assert_string_equal(column_of(table("left-out runs t.coverage"), "", "id"), "base/t/5 new/t/5");
	assert_string_equal(
	    text_at(table("summary --metric final --measurement own runs t.coverage"), "n_config=5", "verdict"), "better");
	assert_contains(run("$FUZZSTAT plot curve runs t.coverage | tr '\\n' ' '").out,
	                "for want of values over time: new on t");
}

TEST(a_stray_report_of_coverage_leaves_no_trial_out)
{
	write_replay(0, "");
	shell("cp $FIXTURES/formats/lcov.info runs/new/t/1");
	assert_close(number_at(table("summary --metric final runs"), "n_config=5", "median_config"), 427);
}

TEST(inputs_that_a_replay_lost_are_a_caveat)
{
	write_replay(5, "inputs_lost=2;machine=box");
	assert_contains(text_at(table("summary --metric final runs t.coverage"), "", "caveats"), "inputs-lost");
	assert_string_equal(text_at(table("trials t.coverage"), "config=new trial=1 machine=box", "inputs_lost"), "2");
	assert_int_equal(run("$FUZZSTAT gate runs t.coverage").status, 3);
}

TEST(own_counts_of_other_builds_have_their_caveat_at_any_n_and_in_every_figure)
{
	write_afl_trial("runs/base/t/1", 100, 1200, 10, "afl-fuzz -i in -o out -- ./t.afl");
	write_afl_trial("runs/new/t/1", 110, 1200, 10, "afl-fuzz -i in -o out -- ./t.lto");
	shell("for t in runs/*/t/1; do printf '\\1\\377\\377\\377\\377\\377\\377\\377' > $t/fuzz_bitmap; done");
	assert_contains(text_at(table("summary --metric final runs"), "verdict=too-few", "caveats"), "other-build");
	static const char *const outputs[] = {"plot curve", "plot box", "plot union", "table union", "table coverage"};
	EACH (output, outputs, COUNT_OF(outputs))
		assert_contains(run("$FUZZSTAT %s runs | tr '\\n' ' '", *output).out, "different fuzzers or builds");
}

TEST(a_binary_beside_the_plan_is_not_left_to_be_sought_in_the_path)
{
	write_file("fuzzer", "#!/bin/sh\nshift\nexec \"$@\"\n");
	write_file("bin", "#!/bin/sh\necho time=0 edges=5\necho time=1 edges=7\nexec sleep 20\n");
	write_file("plan.ini", "[campaign]\noutput = runs\nduration = 1s\ntrials = 1\n[config a]\n"
	                       "command = ./fuzzer -- {binary}\n[target t]\nbinary = bin\n");
	shell("chmod +x fuzzer bin; $FUZZSTAT run plan.ini < /dev/null > /dev/null 2>&1");
	assert_string_equal(text_at(table("trials runs"), "", "final"), "7");
}
