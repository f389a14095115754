/* Histories: what counts as a version, their order, and how changes are told. */
#include "tests/support/run.h"

enum { VERSIONS = 24, BAD_VERSION = 12 };

/* Noise of under 1%, whose median in every cell is 0. */
static int edges_of(int version, int target, int trial, int percent)
{
	return (1 + target) * 10 * percent + (trial - 1) * (1 + (version * 7 + target) % 5);
}

/* `letters` has one for each version: a is 100%, b 90% and c 110%. `cells` go before the others. */
static const char *rows_of(const char *letters, int version, const char *cells)
{
	static const int percents[] = {100, 90, 110};
	const char *rows = "";
	for (int i = 0; i < 6; i++)
		rows = TEXT("%s%s%s,%d,%d\n", rows, cells, i / 3 ? "png" : "lua", i % 3,
		            edges_of(version, i / 3, i % 3, percents[letters[version] - 'a']));
	return rows;
}

static void write_history(const char *letters)
{
	shell("rm -rf nightly");
	for (int version = 0; letters[version]; version++)
		write_file(TEXT("nightly/v%d.csv", version), "config,target,trial,edges\n%s",
		           rows_of(letters, version, "afl,"));
}

#define ONE_LOSS "aaaaaaaaaaaabbbbbbbbbbbb"

static void assert_one_loss(const char *arguments, const char *version)
{
	Csv csv = table("trend %s", arguments);
	assert_string_equal(column_of(csv, "", "config"), version);
	assert_string_equal(text_at(csv, "", "verdict"), "worse");
	assert_close(number_at(csv, "", "change_pct"), -10);
}

TEST(a_change_is_told_with_its_size_its_targets_and_what_to_run)
{
	write_history(ONE_LOSS);
	assert_one_loss("--strict nightly", "v12");
	assert_one_loss("nightly/*", "v12");
	Run told = run("$FUZZSTAT trend --fail-on worse --format json nightly");
	assert_int_equal(told.status, 1);
	assert_contains(told.out, "\"status\": \"worse\"");
	assert_contains(told.out, "lua (-10.0%) and png (-10.0%) moved. Run v12 against v11 head to head.");
	assert_contains(told.out, "ordered by name");
	assert_int_equal(run("$FUZZSTAT plot trend --fail-on worse -o a.svg -o a.pgf -o a.txt nightly").status, 1);
	assert_contains(run("xargs < a.txt").out, "results changed at v12 (number 13, worse)");
	assert_close(number_at(table("summary --history --compare v12:v11 nightly"), "target=lua", "change_pct"), -10);
	assert_refused("no meaning for a trend", "$FUZZSTAT trend --baseline v1 nightly");
}

TEST(a_job_fails_only_while_the_latest_results_are_behind_the_best)
{
	write_history("aaaaaaaaaabbbbbbbbbbaaaaaaaaaa");
	assert_string_equal(column_of(table("trend nightly"), "", "verdict"), "worse better");
	assert_int_equal(run("$FUZZSTAT trend --fail-on worse nightly").status, 0);
	write_history("ccccccccccbbbbbbbbbbaaaaaaaaaa");
	assert_string_equal(column_of(table("trend nightly"), "", "config"), "v10 v20");
	assert_int_equal(run("$FUZZSTAT trend --fail-on worse nightly").status, 1);
	write_history("aaaaaaaaaaaa");
	assert_int_equal(run("$FUZZSTAT trend --strict --fail-on worse nightly").status, 0);
	Run blind = run("$FUZZSTAT trend --fail-on worse --exclude 'v11/*' nightly");
	assert_int_equal(blind.status, 2);
	assert_contains(blind.out, "Nothing is known of final in v11");
}

TEST(too_few_versions_are_sent_to_the_gate)
{
	write_history("aabb");
	assert_contains(run("$FUZZSTAT trend --format json nightly").out, "4 versions are too few for a trend");
	write_history("aaaabbbb");
	assert_contains(run("$FUZZSTAT trend --format json nightly").out, "which takes 11. `fuzzstat gate`");
	assert_int_equal(run("$FUZZSTAT trend --strict --fail-on worse nightly").status, 2);
}

TEST(versions_may_be_dated_folders_of_single_trials_or_packs_or_lack_a_target)
{
	for (int i = 0; i < 2 * VERSIONS; i++)
		if (i % 2 == 0 || i % 7)
			write_afl_trial(TEXT("nightly/2031-01-%02d/%s", 1 + i / 2, i % 2 ? "png" : "lua"),
			                (1 + i % 2) * (i / 2 < BAD_VERSION ? 1000 : 900), 1200, 10 + i, NULL);
	assert_one_loss("--strict nightly", "2031-01-13");
	shell("mkdir packs; cd nightly; for v in *; do $FUZZSTAT pack -o ../packs/$v.tar.gz $v 2>/dev/null; done");
	assert_one_loss("packs", "2031-01-13");
	write_file("nightly/2031-01-30/build.txt", "it did not compile\n");
	assert_contains(table("trend nightly").err, "no trial was read from 2031-01-30");
}

TEST(configs_within_versions_are_not_pooled)
{
	for (int version = 0; version < VERSIONS; version++)
		write_file(TEXT("nightly/1.%d.csv", version), "config,target,trial,edges\n%s%s",
		           rows_of(ONE_LOSS, version, "new,"), rows_of("a", 0, "old,"));
	assert_string_equal(text_at(table("trend nightly"), "", "moved"), "new:lua;new:png");
	assert_one_loss("--configs new nightly", "1.12");
	assert_int_equal(table("trend --configs old nightly").rows.count, 0);
}

TEST(versions_go_by_the_given_order_else_by_their_start_else_by_name)
{
	const char *rows = "", *commits = "";
	for (int version = 0; version < VERSIONS; version++) {
		const char *hash = TEXT("%02xabcde", 255 - 5 * version);
		rows = TEXT("%s%s", rows, rows_of(ONE_LOSS, version, TEXT("%s,2031-01-%02dT00:00:00Z,", hash, 1 + version)));
		commits = TEXT("%s%s%033d\n%040x\n", commits, hash, 0, version);
	}
	write_file("dated.csv", "config,start,target,trial,edges\n%s", rows);
	write_file("order", "%s", commits);
	shell("cut -d, -f1,3- dated.csv > bare.csv; tac order > backward; tail -n +3 order > part");
	assert_one_loss("--column start=start dated.csv", "c3abcde");
	assert_one_loss("--order @order bare.csv", "c3abcde");
	assert_contains(run("$FUZZSTAT trend --format json bare.csv").out, "by name, which says nothing of commits");
	assert_contains(run("$FUZZSTAT trend --format json --column start=start --order @backward dated.csv").out,
	                "the opposite of their starts");
	assert_refused("no place to the version ffabcde", "$FUZZSTAT trend --order @part bare.csv");
	assert_refused("No such file", "$FUZZSTAT trend --order @none bare.csv");
}

TEST(a_new_host_for_every_version_is_no_caveat)
{
	const char *rows = "";
	for (int version = 0; version < VERSIONS; version++)
		rows = TEXT("%s%s", rows, rows_of(ONE_LOSS, version, TEXT("v%d,runner%d,", version, version)));
	write_file("a.csv", "config,box,target,trial,edges\n%s", rows);
	assert_string_equal(text_at(table("trend --column machine=box a.csv"), "", "caveats"), "");
}

/* One plan, run 27 times: the tenth version is worse, and the nineteenth has a better machine. */
TEST(the_outputs_of_one_plan_are_versions_and_a_new_machine_is_not_blamed_on_one)
{
	shell("cp $FIXTURES/targets/fuzzer.sh .; mkdir nightly seeds; echo a > seeds/a");
	for (int version = 0; version < 27; version++)
		write_file(TEXT("%d.ini", version),
		           "[campaign]\noutput = nightly/v%d\nmin_free = 1M\nduration = 2s\ntrials = 1\n[config afl]\n"
		           "command = ./fuzzer.sh {out} %d {seeds}\n[target t]\nseeds = seeds\n",
		           version, (const int[]){1000, 800, 900}[version / 9] + version * 2 % 3 - 1);
	shell("for plan in *.ini; do $FUZZSTAT run $plan >/dev/null 2>&1 & done; wait");
	shell(
	    "for v in $(seq 18 26); do sed -i \"s/\\\"$(uname -n)\\\"/\\\"another\\\"/\" nightly/v$v/manifest.json; done");
	shell("seq -f v%%g 0 26 > order");
	Csv csv = table("trend --order @order nightly");
	assert_string_equal(column_of(csv, "", "config"), "v9 v18");
	assert_close(number_at(csv, "config=v9 verdict=worse caveats=", "change_pct"), -20);
	assert_close(number_at(csv, "config=v18 verdict=better caveats=other-machine", "change_pct"), 12.5);
	assert_contains(run("$FUZZSTAT plot trend --order @order nightly | xargs").out, "change of machine, at v18");
	shell("sed -i \"s/$(cd seeds; sha256sum a | sha256sum | cut -c1-8)/00000000/\" nightly/v9/manifest.json");
	assert_string_equal(text_at(table("trend --order @order nightly"), "config=v9", "caveats"), "other-seeds");
}

/* From v12 on, each target of `percents` has that much of its 1,000 edges. */
static const char *words_for(const double *percents, int targets)
{
	Buffer rows = {0};
	for (int i = 0; i < VERSIONS * targets * 3; i++) {
		int version = i / 3 / targets, target = i / 3 % targets;
		/* The third target is so noisy that it does not move. */
		double noise = (i % 3 - 1) * (target == 2 ? 900 : 1 + version % 3);
		buffer_printf(&rows, "v%d,t%d,%d,%.0f\n", version, target, i % 3,
		              10 * (version < BAD_VERSION ? 100 : percents[target]) + noise +
		                  (target == 2) * (version % 3 - 1) * 50);
	}
	write_file("a.csv", "config,target,trial,edges\n%s", buffer_finish(&rows, &scratch));
	return run("$FUZZSTAT trend --format json a.csv").out;
}

TEST(no_one_word_stands_for_targets_that_went_different_ways)
{
	const char *words = words_for((const double[]){104, 96.6}, 2);
	assert_contains(words, "(v12 to v23) are worse on t1 (-3.4%), but better on t0 (+4.0%); in all, final edges +0.2%");
	assert_contains(words, "at v12: worse on t1 (-3.4%), but better on t0 (+4.0%); in all");
	assert_contains(run("$FUZZSTAT plot trend a.csv | xargs").out, "v12 (number 13, not alike on all targets)");
	words = words_for((const double[]){99, 100, 104}, 3);
	assert_contains(words, "(v12 to v23) are worse on t0 (-1.0%); in all, final edges +1.0%");
	assert_string_equal(text_at(table("trend a.csv"), "verdict=worse", "caveats"), "crossing");
}

TEST(the_report_of_a_history_opens_with_its_trend)
{
	write_history(ONE_LOSS);
	shell("$FUZZSTAT report --history -o r nightly");
	assert_contains(run("grep -m1 '^- ' r/report.md").out, "The latest results (v12 to v23) are worse");
	assert_string_equal(run("grep -m1 -o 'figures/[a-z]*' r/report.md").out, "figures/trend\n");
	assert_string_equal(run("cat r/report.md r/report.html r/report.tex | grep -c 'Results changed at v12: '").out,
	                    "3\n");
}

TEST(pooled_versions_carry_their_warning)
{
	write_history("aabb");
	const char *sides =
	    "--history --rename v0=old --rename v1=old --rename v2=new --rename v3=new --baseline old nightly";
	assert_contains(text_at(table("summary %s", sides), "target=lua", "caveats"), "pooled-versions");
	assert_contains(run("$FUZZSTAT table pairs --format latex %s | grep -v '^%%'", sides).out, "are pooled, so");
	assert_contains(run("$FUZZSTAT plot overall --format svg %s", sides).out, "p is too small");
	assert_lacks(run("$FUZZSTAT table summary --history --rename v0=old nightly").out, "pool");
}
