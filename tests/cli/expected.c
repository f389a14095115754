/* The tables against results that an independent program computed. */
#include "tests/support/run.h"
#include <string.h>

#define TIME_TO_BUG \
	"--layout 'num{trial}/*/{target}/out{config}' --value time --hours 24 --baseline 8 " \
	"$FIXTURES/examples/time-to-bug"

TEST(the_tables_equal_the_expected_files)
{
	static const char *const cases[][2] = {
	    {"demo-summary", "summary @demo"},
	    {"demo-trials", "trials @demo"},
	    {"demo-groups", "groups @demo"},
	    {"demo-other-settings",
	     "summary --hours 0.25 --baseline dict --test asymptotic --correction bh --family all @demo"},
	    {"demo-smite", "summary --preset smite --configs baseline,dict @demo"},
	    {"demo-phases", "phases --phases 30,120 @demo"},
	    {"crashes-bugs", "bugs --hours 0.45 $FIXTURES/recorded/crashes.tar.xz"},
	    {"time-to-bug", "bugs " TIME_TO_BUG},
	    {"paired", "paired --metric final $FIXTURES/examples/paired.csv"},
	};
	EACH (one, cases, COUNT_OF(cases)) {
		Csv csv = table("%s", (*one)[1]);
		assert_table_equals(csv, fixture(TEXT("expected/%s.csv", (*one)[0])));
	}
}

TEST(the_worked_example_comes_out)
{
	Csv csv = table("summary $FIXTURES/examples/single-target.csv");
	assert_close(number_at(csv, "", "median_baseline"), 150);
	assert_close(number_at(csv, "", "median_config"), 161.5);
	assert_close(number_at(csv, "", "iqr_config"), 3);
	assert_close(number_at(csv, "", "u"), 900);
	assert_within(number_at(csv, "", "p"), 1.69e-17, 1e-3);
	assert_within(number_at(table("summary --test asymptotic $FIXTURES/examples/single-target.csv"), "", "p"), 2.66e-11,
	              2e-3);
	assert_string_equal(text_at(csv, "", "union_config"), "");
}

TEST(a_directory_each_archive_a_pipe_and_any_order_give_the_same_bytes)
{
	shell("tar xf $SOURCE/data/demo.tar.xz; find demo -type f | sort -r > reversed");
	const char *expected = run("for t in summary trials; do $FUZZSTAT table $t --format csv --jobs 1 demo; done").out;
	assert_table_equals(table("summary demo"), fixture("expected/demo-summary.csv"));
	shell("for e in tar tar.gz tar.bz2 tar.zst zip cpio; do bsdtar -a -cf runs.$e demo; done; bsdtar -a -cf runs.7z "
	      "--options compression=deflate demo;"
	      "tar cf reversed.tar -T reversed; tar czf flat.tgz -C demo .; tar czf a.tgz demo/baseline; tar czf b.tgz "
	      "demo/dict demo/mopt; cat a.tgz b.tgz > joined.tgz");
	static const char *const sources[] = {"--jobs 7 demo",   "runs.tar", "runs.tar.gz",        "runs.tar.bz2",
	                                      "runs.tar.zst",    "runs.zip", "runs.cpio",          "runs.7z",
	                                      "reversed.tar",    "flat.tgz", "joined.tgz",         "a.tgz b.tgz",
	                                      "- < runs.tar.gz", "@demo",    "demo demo/ runs.tar"};
	EACH (source, sources, COUNT_OF(sources))
		REQUIRE(text_equal(run("for t in summary trials; do $FUZZSTAT table $t --format csv %s; done", *source).out,
		                   expected),
		        "%s differs", *source);
	assert_true(text_starts(expected, run("cat runs.zip | $FUZZSTAT table summary --format csv -").out));
}

TEST(many_trials_and_their_warnings_come_in_one_order_on_any_number_of_cpus)
{
	/* Each fiftieth trial has two values and no time. */
	shell("seq 0 599 | awk 'BEGIN { print \"config,target,trial,edges\" } { id = \"c\" $1 %% 2 \",t\" int($1 / 100) "
	      "\",\" $1;"
	      " print id \",\" 1000 + $1; if ($1 %% 50 == 7) print id \",1\" }' > many.csv");
	shell(
	    "echo 'for t in summary trials checks; do $FUZZSTAT table $t --format csv --jobs $1 many.csv; done' > tables");
	Run one = run("sh tables 1"), several = run("sh tables 7");
	assert_string_equal(several.out, one.out);
	assert_string_equal(several.err, one.err);
	assert_contains(several.err, "c1/t0/7 is left out");
	assert_string_equal(
	    run("$FUZZSTAT table trials --format csv --jobs 7 many.csv | grep -c 'two different values'").out, "12\n");
}

TEST(the_order_of_a_tables_rows_changes_nothing)
{
	const char *expected = run("$FUZZSTAT table paired --format csv $FIXTURES/examples/paired.csv; $FUZZSTAT table "
	                           "ratio $FIXTURES/examples/paired.csv")
	                           .out;
	assert_table_equals(table("paired --metric final $FIXTURES/examples/paired.csv"), fixture("expected/paired.csv"));
	assert_contains(expected, "holds in 3 of 3 comparisons");
	for (int seed = 1; seed <= 3; seed++) {
		shell("awk 'BEGIN {srand(%d)} {print (NR > 1 ? rand() + 1 : 0), $0}' $FIXTURES/examples/paired.csv | sort -n | "
		      "cut -d' ' -f2 > paired.csv",
		      seed);
		assert_string_equal(run("$FUZZSTAT table paired --format csv paired.csv; $FUZZSTAT table ratio paired.csv").out,
		                    expected);
	}
}

TEST(five_trials_under_holm_are_said_to_be_too_few)
{
	Run result = run("$FUZZSTAT " TIME_TO_BUG);
	assert_contains(result.out, "cannot tell");
	assert_contains(result.out, "cannot-reject");
	assert_lacks(result.out, "no evidence");
}

static Csv case_summary(const char *name)
{
	return table("summary --metric final cases/%s", name);
}

TEST(the_cases_that_broke_other_tools_come_out_right)
{
	static const char *const as_clean[][2] = {{"empty-trial", "new/t/4"},
	                                          {"cut-last-row", "it may be cut"},
	                                          {"header-twice", NULL},
	                                          {"absurd-time", "warning: absurd-time/new/t/2/plot_data:32"},
	                                          {"restarted", NULL},
	                                          {"milliseconds", NULL},
	                                          {"target-missing", "target u"},
	                                          {"one-config-died", "dead/t/1 (short"}};
	shell("cp -R --no-preserve=mode $FIXTURES/cases .; find cases -exec touch -d 2020-01-01 {} +");
	EACH (one, as_clean, COUNT_OF(as_clean)) {
		Csv csv = case_summary((*one)[0]);
		const char *row = "target=t config=new";
		assert_close(number_at(csv, row, "n_config"), 3);
		assert_close(number_at(csv, row, "median_baseline"), 101);
		assert_close(number_at(csv, row, "median_config"), 111);
		assert_close(number_at(csv, row, "p"), 0.1);
		assert_close(number_at(csv, row, "m"), 1);
		assert_close(number_at(csv, row, "horizon_s"), text_equal((*one)[0], "one-config-died") ? 86400 : 3600);
		if ((*one)[1])
			assert_contains(csv.err, (*one)[1]);
		else
			assert_string_equal(strchr(csv.err, '\n'), "\n"); /* only the line of what was read */
	}
	assert_string_equal(text_at(case_summary("small-samples-with-ties"), "", "caveats"), "cannot-reject");
	assert_within(number_at(case_summary("same-set-of-values"), "", "p"), 0.0010933, 1e-4);
	assert_close(number_at(case_summary("spreadsheet"), "", "median_config"), 111.5);
	Csv restarted = table("trials cases/restarted");
	assert_string_equal(text_at(restarted, "config=new trial=2", "flags"), "resumed");
	assert_close(number_at(restarted, "config=new trial=2", "execs"), 100);
	assert_refused("no trials", "$FUZZSTAT cases/header-only");
}
