/* The gate's margins, its comment, and the manual's jobs. */
#include "tests/support/run.h"

/* The branch has those shares of main's coverage and speed, in 8 trials on each target. */
static void write_results(int targets, double coverage, double speed)
{
	Buffer text = {0};
	for (int i = 0; i < 16 * targets; i++) {
		int trial = i % 8, is_branch = i / 8 % 2;
		buffer_printf(&text, "%s,t%d,%d,3600,%.10g,%.10g\n", is_branch ? "branch" : "main", i / 16, trial,
		              (1000 + trial) * (is_branch ? coverage : 1), 3600 * (500 + trial) * (is_branch ? speed : 1));
	}
	write_file("a.csv", "config,target,trial,time,edges,execs\n%s", buffer_finish(&text, &scratch));
}

static int gate(const char *options)
{
	return run("$FUZZSTAT gate %s a.csv", options).status;
}

TEST(a_margin_is_a_tolerance_for_all_or_for_a_metric_or_a_target)
{
	write_results(2, 0.94, 0.7);
	assert_int_equal(gate("--margin 8%"), 0);
	assert_int_equal(gate("--margin 4%"), 1);
	assert_int_equal(gate("--margin 4%,t0=8%"), 1);
	assert_int_equal(gate("--margin 4%,t0=8% --margin t1=0.92"), 0);
	assert_int_equal(gate("--margin 8%,execs=20%"), 1);
	assert_int_equal(gate("--margin 8%,execs=40%"), 0);
	assert_string_equal(column_of(table("gate --margin 5%%,execs=20%%,t1=10%% a.csv"), "", "margin"),
	                    "0.95 0.8 0.9 0.8");
	assert_string_equal(column_of(table("ratio --metric final --margin 4%%,t1=8%% a.csv"), "", "holds"), "no yes");
	assert_contains(run("$FUZZSTAT gate --margin 95%% --format json a.csv").out, "to keep 95%, say 5%");
	assert_refused("Say 5%", "$FUZZSTAT gate --margin 0.05 a.csv");
	assert_refused("no metric or target 'lua'", "$FUZZSTAT gate --margin lua=5%% a.csv");
	assert_refused("two margins", "$FUZZSTAT gate --margin 5%%,6%% a.csv");
	assert_refused("cannot be", "$FUZZSTAT gate --margin 100%% a.csv");
}

TEST(a_tolerance_of_memory_is_how_much_more_may_be_used)
{
	shell("{ echo config,target,trial,edges,rss; for t in 1 2 3 4 5; do echo main,t,$t,5$t,1000$t; "
	      "echo new,t,$t,5$t,1220$t; done; } > a.csv");
	assert_int_equal(gate("--baseline main --column memory=rss --metric memory --margin 20%"), 1);
	assert_int_equal(gate("--baseline main --column memory=rss --metric memory --margin 23%"), 0);
	assert_within(number_at(table("gate --baseline main --column memory=rss --metric memory a.csv"), "", "change_pct"),
	              22, 1e-3);
}

TEST(a_watched_target_is_reported_and_does_not_gate)
{
	write_results(2, 0.94, 1);
	assert_int_equal(gate("--margin 4%,t0=8% --watch-only t1 -o gate.json -o gate.xml -o gate.md"), 0);
	assert_true(text_starts(read_file("gate.json"), "{\n  \"status\": \"pass\""));
	assert_contains(read_file("gate.xml"), "failures=\"0\" errors=\"0\" skipped=\"1\"");
	assert_contains(read_file("gate.md"), "not gating: t1 (fail)");
	assert_int_equal(gate("--margin 4% --watch-only t1 -o gate.xml"), 1);
	assert_contains(read_file("gate.xml"), "under the margin.</failure>");
	assert_refused("nothing is left", "$FUZZSTAT gate --watch-only t0,t1 a.csv");
	assert_refused("no target 'lua'", "$FUZZSTAT gate --watch-only lua a.csv");
}

/* With 5 trials a side, a U of 2 or less has a chance of 4/252, and one of 3 or less 7/252. So the 95% interval runs
 * from the third least of the 25 ratios to the third greatest. */
TEST(the_change_has_the_interval_of_hodges_and_lehmann)
{
	shell("{ echo config,target,edges; for v in 985 1002 970 995 978; do echo new,t,$v; done; "
	      "for v in 1000 1010 990 1005 995; do echo base,t,$v; done; } > a.csv");
	Csv csv = table("gate a.csv");
	assert_close(number_at(csv, "", "change_low_pct"), 100 * (978.0 / 1010 - 1));
	assert_close(number_at(csv, "", "change_high_pct"), 100 * (995.0 / 990 - 1));
}

TEST(the_comment_states_a_loss_within_the_margin_and_folds_the_method_away)
{
	write_results(3, 0.94, 0.4);
	assert_int_equal(gate("-o gate.md"), 0);
	const char *comment = read_file("gate.md");
	assert_contains(comment, "it is significantly worse on all 3 targets (-6.0%), and runs 60% slower.");
	assert_contains(comment, "| -60.0% | worse, within the margin |");
	assert_true(strstr(comment, "<details>") < strstr(comment, "Mann-Whitney"));
}

TEST(the_comment_names_dead_trials_and_new_bugs_and_a_loss_that_speed_explains)
{
	shell(
	    "{ echo config,target,trial,time,edges,execs; for t in 1 2 3 4 5 6; do for s in 0 100 200 400; do "
	    "echo main,t,$t,$s,$((s + t)),$((s * 10)); echo new,t,$t,$s,$((s / 2 + t)),$((s * 5)); done; done; } > a.csv");
	assert_contains(run("$FUZZSTAT gate --format markdown a.csv").out, "differs only by its speed on t");
	for (int i = 0; i < 12; i++)
		write_afl_trial(TEXT("runs/%s/t/%d", i / 6 ? "new" : "main", i % 6), 100 + i, i == 8 ? 600 : 1200, 10, NULL);
	write_file("runs/new/t/1/crashes/id:000000,sig:06,time:9000,op:havoc", "x");
	shell("for trial in runs/*/t/*; do mkdir -p $trial/crashes; done");
	const char *comment = run("$FUZZSTAT gate --format markdown runs").out;
	assert_contains(comment, "Dead trials: 1 of 6 in new and 0 of 6 in main: new/t/2 (after 10m).");
	assert_contains(comment, "no trial of main found: a crash on t (1 of 6 trials).");
}

TEST(the_comment_stays_under_the_limit_with_the_failure_in_view)
{
	write_results(200, 0.94, 1);
	assert_int_equal(gate("--margin t150=1% -o gate.md"), 1);
	const char *comment = read_file("gate.md");
	assert_contains(comment, "| t199 |");
	assert_true(strstr(comment, "| t150 |") < strstr(comment, "| t0 |"));
	shell("sed -i '2,$s/,t/,%0400d/' a.csv", 0);
	gate("--exclude 'branch/*/1' -o gate.md");
	assert_in_range(strlen(read_file("gate.md")), 30000, 65535);
	assert_contains(read_file("gate.md"), "no room for the last");
}

/* The manual's nth block of code in that language. */
static void extract(const char *language, int place, const char *path)
{
	shell("awk '/^```$/ { inside = 0 } inside && n == %d; /^```%s/ { inside = 1; n++ }' \"$SOURCE/docs/guard.md\" > %s",
	      place, language, path);
}

TEST(the_manuals_github_job_passes_actionlint)
{
	skip_unless("command -v actionlint");
	extract("yaml", 1, "gate.yml");
	shell("actionlint gate.yml");
	assert_contains(run("$FUZZSTAT $(sed -n 's/.*fuzzstat \\(gate\\) .*/\\1/p' gate.yml | head -n 1) --help").out,
	                "--margin");
}

/* A repository whose last commit halves its fuzzer's coverage, and stand-ins for the programs that post. */
static void write_repository(void)
{
	skip_unless("command -v git && command -v make");
	extract("ini", 1, "gate.ini");
	write_file("Makefile", "fuzzer: fuzzer.sh\n\tcp fuzzer.sh fuzzer && chmod +x fuzzer\n");
	write_file("fuzzer.sh", "#!/bin/sh\necho edges=1\necho edges=$((2000 + $2 %% 10))\nexec sleep 60\n");
	write_file("bin/gh", "#!/bin/sh\n[ \"$1 $2 $3 $4\" = 'pr comment 7 --body-file' ] && cp \"$5\" posted\n");
	write_file("bin/curl",
	           "#!/bin/sh\n[ \"$6\" = api/projects/1/merge_requests/7/notes ] && cp \"${5#body@}\" posted\n");
	write_file("targets/cjson", "#!/bin/sh\n");
	shell("chmod +x bin/* targets/*; ln -s \"$FUZZSTAT\" bin/fuzzstat; "
	      "sed -i 's/^duration.*/duration = 0.4s\\nmin_free = 1M/; s/^trials.*/trials = 4/' gate.ini");
	shell("commit() { git -c user.name=a -c user.email=a@example.org commit -qam a; }; git init -q . 2>/dev/null && "
	      "git add Makefile fuzzer.sh && commit && git branch target && sed -i s/2000/1000/ fuzzer.sh && commit && "
	      "git remote add origin .");
}

/* As a service does: the steps until one fails, and then those that always run. */
static void assert_job_fails_and_posts(const char *variables)
{
	const char *shell_words = TEXT("env -u MAKEFLAGS PATH=\"$PWD/bin:$PATH\" %s sh -e", variables);
	assert_int_equal(run("%s steps", shell_words).status, 1);
	assert_int_equal(run("%s always", shell_words).status, 0);
	assert_contains(read_file("posted"), "The gate fails: branch does not stay within 5% of main");
	assert_contains(read_file("gate.xml"), "failures=\"1\"");
}

TEST(the_manuals_github_job_runs_from_the_plan_to_the_comment)
{
	write_repository();
	extract("yaml", 1, "job.yml");
	shell("git archive --prefix=base/ target | tar -x; sed -n 's/^ *- run: //p' job.yml > steps; "
	      "sed -n 's/^ *run: //p' job.yml > always");
	assert_job_fails_and_posts("PR=7 GITHUB_STEP_SUMMARY=summary");
	assert_string_equal(read_file("summary"), read_file("posted"));
}

TEST(the_manuals_gitlab_job_runs_from_the_plan_to_the_comment)
{
	write_repository();
	extract("yaml", 2, "job.yml");
	shell("sed -n '/^  script:/,/^  after/s/^    - //p' job.yml > steps; "
	      "sed -n '/^  after_script:/,$s/^    - //p' job.yml > always");
	assert_job_fails_and_posts("CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse target) CI_API_V4_URL=api "
	                           "CI_PROJECT_ID=1 CI_MERGE_REQUEST_IID=7");
}
