/* Small campaigns that are easily misread. Each has the medians 101 and 111 unless its test says otherwise. */
#include "tests/support/run.h"

/* With old dates, so that no trial seems to be running. */
static void lay_out(const char *name)
{
	shell("n=%s; from=$FIXTURES/faults/$n; test ! -d $n || exit 0; if test -d $from; then cp -R --no-preserve=mode "
	      "$from .; "
	      "else tar xf $from.tar.xz; fi; find $n -exec touch -d 2020-01-01 {} +",
	      name);
}

static Csv summary_of(const char *options, const char *name)
{
	lay_out(name);
	return table("summary --metric final %s %s%s", options, name,
	             text_equal(name, "linked-folder-in-tar") ? "/runs.tar" : "");
}

static Csv other_table(const char *arguments, const char *name)
{
	lay_out(name);
	return table("%s %s", arguments, name);
}

TEST(misleading_files_give_the_clean_result)
{
	static const struct {
		const char *name;
		double horizon_s;
		const char *said;
	} cases[] = {{"copies-beside", 3600},
	             {"linked-folder-in-tar", 3600},
	             {"merge-log", 600},
	             {"long-preamble", 600},
	             {"summary-cells", NAN, "Geomean"},
	             {"summary-trials", NAN, "baseline t mean; line 9: baseline t std"},
	             {"date-clock", 3600},
	             {"column-per-trial", 3600, "avg, max and min"},
	             {"nested-json", NAN},
	             {"labelled-log", 3600},
	             {"libafl-log", 3600},
	             {"showmap-files", NAN},
	             {"milliseconds-in-a-copy", 3600},
	             {"rows-end-early", 3600, "new/t/2/plot_data: the rows stop"},
	             {"honggfuzz-blocks", 3600},
	             {"jqf-probes", 3600},
	             {"interrupted-log", 600, "new/t/4 (short"},
	             {"header-runs-into-row", 3600},
	             {"clock-restarts-alone", 3600},
	             {"instance-without-rows", 3600},
	             {"instance-froze", 3600, "new/t/2: of its 4 instances"},
	             {"stats-disagree-unsaid", 3600, "new/t/2/plot_data: fuzzer_stats says 0"},
	             {"seconds-under-unix-time", 3600},
	             {"rows-erased-by-resume", 3600, "new/t/2/plot_data: the rows begin"},
	             {"fork-launched-twice", 1200},
	             {"prefix-with-a-number", 600},
	             {"times-out-of-order", 3600, "out of order"},
	             {"crashing-seed", 3600, "is a seed"}};
	EACH (one, cases, COUNT_OF(cases)) {
		Csv csv = summary_of("", one->name);
		const char *read =
		    TEXT("%s %s %s %s %s", column_of(csv, "", "n_baseline"), column_of(csv, "", "n_config"),
		         column_of(csv, "", "median_baseline"), column_of(csv, "", "median_config"), column_of(csv, "", "p"));
		REQUIRE(text_equal(read, "3 3 101 111 0.1"), "%s gives %s", one->name, read);
		assert_close(number_at(csv, "config=new", "horizon_s"), one->horizon_s);
		assert_lacks(csv.err, "layout is a guess");
		if (one->said)
			assert_contains(csv.err, one->said);
	}
}

TEST(misleading_names_and_depths_give_the_right_trials)
{
	static const char *const cases[][3] = {
	    {"names-mislead", "explore fast explore fast explore fast", "control control quickjs quickjs wabt wabt"},
	    {"mixed-depth", "baseline new other baseline new other", "aspell aspell aspell wren wren wren"},
	    {"numbered-configs", "baseline afl-2 afl-3", "t t t"},
	    {"unknown-key-columns", "baseline new baseline new", "wamr wamr wasm3 wasm3"},
	    {"two-programs-in-a-log", "baseline new baseline new", "t:program1 t:program1 t:program2 t:program2"},
	    {"experiments-pooled", "baseline new:autumn new:spring", "t t t"},
	    {"nested-json", "baseline new", "t t"}};
	EACH (one, cases, COUNT_OF(cases)) {
		Csv csv = other_table("coverage", (*one)[0]);
		assert_string_equal(column_of(csv, "n=3", "config"), (*one)[1]);
		assert_string_equal(column_of(csv, "", "target"), (*one)[2]);
	}
	assert_string_equal(column_of(other_table("coverage", "config-named-like-inputs"), "n=3", "config"),
	                    "baseline dict seeds");
	assert_string_equal(column_of(other_table("trials", "magma-logs"), "", "config"), "afl afl libfuzzer libfuzzer");
	assert_int_equal(
	    other_table("trials --layout '(?<config>[^/]+)/(?<target>t)/(?<trial>\\d)/(plot_data|fuzzer_stats)$'",
	                "pattern-misses-a-file")
	        .rows.count,
	    6);
	assert_close(
	    number_at(summary_of("--where experiment=spring", "experiments-pooled"), "config=new", "median_config"), 111);
	assert_refused("choose from autumn and spring", "$FUZZSTAT --where experiment=winter experiments-pooled");
}

TEST(unlike_scales_are_not_compared_until_a_remedy_is_given)
{
	Csv maps = summary_of("", "unlike-maps"), builds = summary_of("", "unlike-builds");
	assert_string_equal(text_at(maps, "", "verdict"), "not-comparable");
	assert_contains(maps.err, "--map-size CONFIG=N");
	double change =
	    number_at(summary_of("--map-size baseline=65536 --map-size new=1048576", "unlike-maps"), "", "change_pct");
	assert_true(change > 5 && change < 15);
	assert_string_equal(text_at(builds, "", "verdict"), "not-comparable");
	assert_contains(builds.err, "total_edges of 5,000 and 1,000. `fuzzstat measure`");
	assert_close(number_at(summary_of("--trust-builds", "unlike-builds"), "", "change_pct"), 400);
	assert_contains(summary_of("--map-size new=9", "unlike-builds").err, "no effect");
	assert_contains(run("$FUZZSTAT plot curve unlike-builds | tr '\\n' ' '").out, "another scale: new on t");
	shell("(echo config,target,trial,measurement,edges; for c in baseline new; do for i in 0 1 2 3 4 5; do echo "
	      "$c,t,$i,replay,9$i; done; done) > m.csv");
	assert_close(number_at(summary_of("m.csv", "unlike-builds"), "verdict=no-evidence", "median_config"), 92.5);
	assert_string_equal(text_at(summary_of("", "fork-counts-features"), "", "verdict"), "no-evidence");
}

TEST(what_is_odd_or_unknown_is_said)
{
	Csv blind = summary_of("", "uninstrumented");
	assert_close(number_at(blind, "", "median_config"), NAN);
	assert_contains(blind.err, "uninstrumented (-n)");
	assert_contains(summary_of("", "coverage-never-rises").err, "warning: t: coverage never rose");
	assert_contains(text_at(other_table("trials", "map-floods"), "config=new trial=2", "flags"), "irregular");
	assert_contains(text_at(other_table("summary --metric auc", "only-one-side-has-time-zero"), "", "caveats"),
	                "unknown-start");
	assert_string_equal(column_of(other_table("summary", "old-seed-dates"), "", "verdict"), "no-evidence no-evidence");
	assert_string_equal(column_of(other_table("coverage", "showmap-files"), "", "union"), "102 112");
}

TEST(clocks_and_totals_are_mended)
{
	Csv restarted = other_table("trials", "clock-restarts-alone");
	assert_close(number_at(restarted, "config=new trial=2 flags=resumed end_s=3600", "execs"), 100);
	assert_close(number_at(other_table("trials --hours 0.99", "rows-end-early"), "config=new trial=2", "final"), 111);
	assert_close(number_at(other_table("trials --hours 0.5", "rows-end-early"), "config=new trial=2", "final"), NAN);
	assert_close(number_at(other_table("trials", "times-out-of-order"), "config=new trial=2", "auc"), 107.5);
	assert_close(
	    number_at(other_table("summary --metric plateau", "stale-stats-plateau"), "median_baseline=0", "median_config"),
	    0);
	assert_within(number_at(other_table("summary --metric auc", "seconds-under-unix-time"), "", "median_config"), 96.02,
	              1e-4);
	assert_within(number_at(other_table("summary --metric auc", "prefix-with-a-number"), "", "median_config"), 16.76,
	              1e-3);
}

TEST(crashes_are_dated_and_counted_as_they_happened)
{
	assert_close(number_at(other_table("bugs --hours 1", "crash-in-last-job"), "config=new", "found"), 1);
	assert_close(number_at(other_table("bugs --hours 1", "synced-crash"), "config=new", "mean_s"),
	             (120 + 3600 + 3600) / 3.0);
	assert_close(number_at(other_table("bugs", "crashing-seed"), "config=new", "found"), 0);
	double mean_s = number_at(other_table("bugs", "finding-in-mid-log"), "config=new found=3", "mean_s");
	assert_true(mean_s >= 120 && mean_s <= 150);
	assert_string_equal(column_of(other_table("trials", "captainrc-is-bash"), "trial=0", "end_s"), "86400 86400");
	shell("cp $FIXTURES/formats/captainrc captainrc-is-bash");
	assert_string_equal(column_of(other_table("trials", "captainrc-is-bash"), "trial=0", "end_s"), "86400 86400");
	shell("head -n 5 $FIXTURES/formats/libfuzzer.log > a.log; echo 'Test unit written to ./timeout-1' >> a.log");
	assert_close(number_at(table("bugs a.log"), "", "found"), 0);
}
