/* Campaigns that other people published. They are not in the repository, so these are skipped without them. */
#include "tests/support/run.h"

#define PUBLIC "$SOURCE/../shared/data/public/"

static Csv public_table(const char *arguments, const char *name)
{
	skip_unless("test -d " PUBLIC);
	return table("%s " PUBLIC "%s", arguments, name);
}

TEST(fuzzpilot_gives_the_published_plateaus)
{
	assert_int_equal(public_table("trials", "fuzzpilot-cjson.tar.xz").rows.count, 25);
	Csv csv = public_table("summary --metric plateau", "fuzzpilot-cjson.tar.xz");
	assert_string_equal(column_of(csv, "target=cjson baseline=baseline-afl", "config"),
	                    "baseline-afl-cmplog baseline-afl-dict full-agent no-mutator no-static-analysis rule-only");
	assert_string_equal(column_of(csv, "", "median_config"), "2367 2256 1385 930 234 1165");
	assert_string_equal(column_of(csv, "", "u"), "7 6 8 2 5 4");
	assert_within(number_at(csv, "config=full-agent", "p"), 0.42, 0.01);
}

TEST(memlock_gives_the_published_crash_counts)
{
	assert_string_equal(
	    column_of(public_table("trials --metric crashes", "memlock-eval.tar.xz"), "config=MemLock-ulimit", "crashes"),
	    "53 39 7 10 19 10 17 28 12 4");
	Csv csv = public_table("coverage --metric crashes --short carry --hours 25", "memlock-eval.tar.xz");
	assert_string_equal(column_of(csv, "config=AFL", "target"), "cxxfilt nm readelf");
	assert_string_equal(column_of(csv, "config=AFL", "mean"), "368.4 46.4 331.1");
	assert_string_equal(column_of(csv, "config=MemLock", "mean"), "532.1 171.7 110");
	assert_string_equal(column_of(csv, "target=flex", "n"), "10 10 10 10");
}

TEST(renamed_parallel_and_messy_afl_folders_open)
{
	assert_string_equal(column_of(public_table("coverage", "belieffuzz.tar.xz"), "target=djpeg n=3", "config"),
	                    "afl belieffuzz ecofuzz");
	Csv parallel = public_table("trials", "aflpp-parallel-libisns.tar.xz");
	assert_close(number_at(parallel, "", "final"), 17);
	assert_contains(text_at(parallel, "", "flags"), "resumed");
	assert_int_equal(public_table("trials", "aflpp-ragfuzz-messy.tar.xz").rows.count, 41);
}

TEST(fishfuzz_gives_the_published_means)
{
	skip_unless("test -d " PUBLIC);
	shell("tar xf " PUBLIC "fishfuzz-pvalue.tar.xz");
	Csv csv = table("coverage fishfuzz-pvalue/paper/p-value/two_stage_cov.csv");
	assert_string_equal(column_of(csv, "config=Fish++", "mean"), "3979.2 8027.8 2973.9 6596.6 8298.8 4819.3 3695.7");
	assert_string_equal(column_of(csv, "config=KScheduler target=mupdf", "mean"), "");
	assert_refused("disagree", "$FUZZSTAT fishfuzz-pvalue");
}

TEST(fuzzbench_gives_the_published_figures)
{
	const char *expected = TEXT("%s/../shared/expected", getenv("SOURCE"));
	assert_table_equals(public_table("summary --metric final --baseline afl_2_55_b", "fuzzbench-darwin.csv.gz"),
	                    TEXT("%s/darwin-summary.csv", expected));
	assert_table_equals(public_table("ranking", "fuzzbench-darwin.csv.gz"), TEXT("%s/darwin-ranking.csv", expected));
	assert_int_equal(public_table("trials", "fuzzbench-dissecting-afl.csv.gz").rows.count, 1500);
	/* Published. The report scores afl differently, since it drops trials that lack the last snapshot. */
	Csv bugs = public_table("ranking --metric bugs --hours 23 --short carry", "fuzzbench-dissecting-afl.csv.gz");
	assert_within(number_at(bugs, "config=afl_fitness", "score_pct"), 83.08, 1e-4);
	assert_within(number_at(bugs, "config=afl_fitness_only", "score_pct"), 70.17, 1e-4);
}

TEST(magma_profuzzbench_and_libfuzzer_sets_open)
{
	Csv magma = public_table("trials", "magma-cicd.tar.xz");
	assert_int_equal(magma.rows.count, 218);
	assert_int_equal(
	    names_split(&scratch, column_of(magma, "config=honggfuzz target=tiffcp end_s=28800", "trial"), ' ').count, 10);
	Csv runs = public_table("trials", "profuzzbench-chatafl-cns.tar.xz");
	assert_string_equal(column_of(runs, "target=live555", "final"),
	                    "2866 2857 2819 2841 2837 2856 2867 2849 2797 2792");
	assert_string_equal(column_of(runs, "target=pure-ftpd included=yes", "final"), "795 870 767 611 776 793 702 792");
	Csv logs = public_table("trials", "libfuzzer-logs.tar.xz");
	assert_int_equal(logs.rows.count, 11);
	assert_close(number_at(logs, "target=ucg", "execs"), 3784.0 / 1803);
}

TEST(sets_of_other_layouts_and_shapes_open_with_no_option)
{
	static const struct {
		const char *name;
		size_t configs, targets, trials;
		const char *trial;
		double final;
	} sets[] = {
	    {"seven-fuzzers", 7, 3, 96},
	    {"aflpp-uneven-depth", 8, 1, 25, "config=afl-build-enhance1 trial=fuzz1", 681},
	    {"magma-directed", 8, 15, 1028},
	    {"libafl-json", 3, 2, 6, "config=mcmm-cy-10-1h target=lightftp", 296}, /* the highest of its clients */
	    {"mcmc-dates", 12, 2, 120, "config=asap target=sql trial=trial1", 28.45} /* at 3456 s, where others end */,
	    {"videzzo-columns", 3, 3, 69, "config=videzzo trial=ac975", 0.959},
	    {"wasm-key-columns", 4, 4, 16},
	    {"graphfuzz-throughput", 4, 9, 180, "config=combination target=hc trial=Trial1", 7843},
	    {"fuzzjit-json", 2, 3, 60, "config=fuzzilli target=v8 trial=1", 103082},
	    {"badger-xlsx", 4, 3, 63, "config=KelinciWCA target=results_insertionsort trial=highscore#2 end_s=18000",
	     9802}};
	EACH (set, sets, COUNT_OF(sets)) {
		Csv csv = public_table("trials", TEXT("%s.tar.xz", set->name));
		NameList configs = names_split(&scratch, column_of(csv, "", "config"), ' '),
		         targets = names_split(&scratch, column_of(csv, "", "target"), ' ');
		names_sort(&configs);
		names_sort(&targets);
		REQUIRE(configs.count == set->configs && targets.count == set->targets && csv.rows.count == set->trials,
		        "%s has %zu configs, %zu targets and %zu trials", set->name, configs.count, targets.count,
		        csv.rows.count);
		if (set->trial)
			assert_close(number_at(csv, set->trial, "final"), set->final);
	}
	Csv seven = public_table("summary --metric final --baseline AFLfast", "seven-fuzzers.tar.xz");
	assert_string_equal(column_of(seven, "config=Superion", "verdict"), "not-comparable not-comparable too-few");
}

TEST(darwin_is_better_on_its_targets_and_unproven_on_others)
{
	Csv csv = public_table("overall --metric final --baseline afl_2_55_b", "fuzzbench-darwin.csv.gz");
	assert_string_equal(column_of(csv, "targets=18", "verdict"), "better better no-evidence");
	assert_within(number_at(csv, "config=darwin", "p_adj") / 0.00151654241148, 1, 1e-6);
	assert_within(number_at(csv, "config=darwin", "ratio_low"), 0.997184569822, 1e-6);
}

TEST(sets_that_need_an_option_read_as_they_were_counted)
{
	skip_unless("test -d " PUBLIC);
	shell("tar xf " PUBLIC "aflchurn-tables.tar.xz");
	Csv csv = table("trials --column end=total aflchurn-tables/fuzzbench.csv");
	assert_contains(csv.err, "12 configs, 18 targets, 5262 trials");
	assert_close(number_at(csv, "trial=trial-756830", "end_s"), 892);
	assert_contains(table("trials aflchurn-tables/fuzzbench.csv").err, "the column total");
	csv = table("bugs aflchurn-tables/deduplicated.csv");
	assert_contains(csv.err, "6 configs, 14 targets, 1551 trials");
	NameList bugs = names_split(&scratch, column_of(csv, "", "bug"), ' ');
	names_sort(&bugs);
	assert_int_equal(bugs.count, 100);
	csv = public_table("trials", "tango-finds.tar.xz");
	assert_contains(csv.err, "4 configs, 12 targets, 66 trials");
	assert_string_equal(column_of(csv, "included=no", "target"), "lightftp lightftp lightftp");
	assert_close(number_at(public_table("coverage", "tango-finds.tar.xz"), "config=afl_nyx target=expat", "median"),
	             3455);
	assert_contains(public_table("trials", "kernel-logs.tar.xz").err, "healer3 look like the trials");
	csv = public_table("trials --line '^\\[(?<time>\\S+).*max cover \\d+/(?<edges>\\d+)'", "kernel-logs.tar.xz");
	assert_close(number_at(csv, "config=healer trial=1", "final"), 153046);
	assert_contains(csv.err, "not comparable");
	assert_refused("Sat_Length and Delta", "$FUZZSTAT --column edges=N_UCs " PUBLIC "green-settings.tar.xz");
	assert_contains(
	    public_table("trials --column edges=N_UCs --where Sat_Length=60 --where Delta=0", "green-settings.tar.xz").err,
	    "8 configs, 8 targets, 1280 trials");
}
