/* A setting is honoured or refused, never ignored. */
#include "core/figures/figures.h"
#include "core/tables/tables.h"
#include "tests/support/run.h"

/* Tables and figures that this campaign cannot give; see ablations.c. */
#define NEED_A_DESIGN "factors sweep experiments"

/* Values other than the default. */
static const char *const values[SETTING_COUNT] = {
    [SETTING_METRIC] = "corpus",    [SETTING_TEST] = "asymptotic",      [SETTING_CORRECTION] = "by",
    [SETTING_FAMILY] = "all",       [SETTING_ALPHA] = "0.001",          [SETTING_CENTER] = "mean",
    [SETTING_GROUPS] = "3",         [SETTING_GROUP_BY] = "absolute",    [SETTING_MARGIN] = "1.5",
    [SETTING_WATCH_ONLY] = "lua",   [SETTING_EFFECT] = "30%",           [SETTING_GOAL] = "150",
    [SETTING_SEED_COVERAGE] = "10", [SETTING_PHASES] = "10,20",         [SETTING_BAND] = "none",
    [SETTING_AXIS] = "log-time",    [SETTING_COLUMNS] = "config=Fuzzer"};

/*
 * With the excluded trial put back, 5 and 5 trials are apart on both targets: p is 2/252, or 0.012 by the normal form.
 * At α = 0.02, each setting of the test then decides a verdict that every table lists.
 */
static void write_campaign(void)
{
	for (int i = 0; i < 20; i++) {
		int trial = i % 5, side = i / 5 % 2;
		const char *path = TEXT("runs/%s/%s/%d", side ? "new" : "baseline", i / 10 ? "libpng" : "lua", trial);
		write_afl_trial(path, 100 + 50 * side + trial * trial + i / 10, 1200, 10 + 10 * side + trial, NULL);
		write_file(TEXT("%s/crashes/id:000000,sig:06,time:%d000,op:havoc", path, 900 - 500 * side + 7 * trial * trial),
		           "x");
		write_file(TEXT("%s/fuzz_bitmap", path), "%.*s\377", 1 + side, "\1\1");
		shell("truncate -s 8 %s/fuzz_bitmap", path);
	}
	/* Final values alone, so that the notes depend on the metric. */
	write_file("finals.csv", "config,target,trial,edges\nbaseline,zlib,0,7\nnew,zlib,0,8\n");
	write_file("replay.csv", "config,target,trial,measurement,edges\nbaseline,lua,0,replay,5\nnew,lua,0,replay,6\n");
	Buffer coverage = {0};
	for (int i = 0; i < 10; i++)
		buffer_printf(&coverage, "trial\t%s\tlua\t%d\ntotals\t\t0\t0\t%d\n%send-trial\n", i / 5 ? "new" : "baseline",
		              i % 5, i / 5, i / 5 ? "input\t1\ta\nenters\t0\t0\n" : "");
	write_file("lua.coverage", "fuzzstat coverage 1\nfile\ta.c\nfunction\t1\t2\t0\tf\n%send\n",
	           buffer_finish(&coverage, &scratch));
	write_file("a.study",
	           "{\"fuzzstat_study\": 1, \"sources\": [\"runs\", \"lua.coverage\", \"replay.csv\", \"finals.csv\"], "
	           "\"settings\": {\"alpha\": \"0.02\", \"measurement\": \"own\"}}");
}

static Run output_with(const char *output, const char *option)
{
	return run("$FUZZSTAT %s --study a.study --exclude new/lua/4 %s", output, option);
}

static void check_output(const char *output)
{
	Run plain = output_with(output, "");
	REQUIRE(plain.status == 0, "%s: %s", output, plain.err);
	NameList ignored = {0};
	for (SettingId id = 0; id < SETTING_COUNT; id++) {
		if (!setting_specs[id].is_particular)
			continue;
		REQUIRE(values[id], "--%s has no value to try", setting_specs[id].name);
		const char *option = TEXT("--%s %s", setting_specs[id].name, values[id]);
		Run changed = output_with(output, option);
		/* Times to a bug are means by default, so the two centres are held against each other. */
		const char *other = id == SETTING_CENTER ? output_with(output, "--center median").out : plain.out;
		if (changed.status == 2 ? *changed.out != 0
		                        : text_equal(changed.out, other) &&
		                              !strstr(changed.err, TEXT("--%s has no effect", setting_specs[id].name)))
			VEC_PUSH(&scratch, ignored, option);
	}
	REQUIRE(!ignored.count, "%s ignores %s", output, names_join(&scratch, ignored, ", "));
}

TEST(every_table_honours_or_refuses_every_setting)
{
	write_campaign();
	EACH (spec, table_specs, table_spec_count)
		/* A trend of so few versions has no row to show its columns in JSON. */
		if (!text_among(spec->name, NEED_A_DESIGN))
			check_output(TEXT("table %s --format %s%s", spec->name, spec->is_of_history ? "markdown" : "json",
			                  spec->build == build_sequential ? " --budget 5" : ""));
}

TEST(every_figure_honours_or_refuses_every_setting)
{
	write_campaign();
	EACH (spec, figure_specs, figure_spec_count)
		if (!text_among(spec->name, NEED_A_DESIGN))
			check_output(TEXT("plot %s --format pgf", spec->name));
}

TEST(what_cannot_be_drawn_or_written_is_refused)
{
	static const char *const cases[][2] = {{"plot survival --axis execs", "cannot show"},
	                                       {"plot curve --metric plateau", "cannot show"},
	                                       {"plot box --bug B", "--bug"},
	                                       {"plot box --standalone", "--standalone"},
	                                       {"table summary --standalone", "--standalone"},
	                                       {"table summary --columns trials:config", "--columns"},
	                                       {"table summary --baseline dict --compare dict:mopt", "--baseline"},
	                                       {"--margin 2", "--margin"},
	                                       {"pack -o a.tar --alpha 0.1", "--alpha"}};
	EACH (one, cases, COUNT_OF(cases))
		assert_refused((*one)[1], "$FUZZSTAT %s @demo", (*one)[0]);
	assert_refused("cannot show", "$FUZZSTAT plot box --axis log-time @demo");
}

TEST(an_output_that_a_study_has_stored_is_made_though_a_setting_does_not_concern_it)
{
	write_file(
	    "a.study",
	    "{\"fuzzstat_study\": 1, \"sources\": [\"@demo\"], \"settings\": {\"targets\": \"lua\", \"step\": \"5\"}, "
	    "\"outputs\": [{\"file\": \"a.csv\", \"table\": \"summary\", \"settings\": {\"margin\": \"2\"}}]}");
	assert_contains(run("$FUZZSTAT report --study a.study -o out").err, "the study's --margin has no effect");
	assert_close(number_at(parse_csv(read_file("out/paper/a.csv")), "config=dict metric=final", "n_config"), 12);
}

TEST(a_column_that_a_study_names_in_vain_is_refused_where_a_verdict_rests_on_it)
{
	static const char *const roles[] = {"config", "target", "trial", "end", "found", "ignore"};
	write_file("a.csv", "fuzzer,target,trial,edges\nbase,t,1,5\nbase,t,2,6\nnew,t,1,7\nnew,t,2,8\n");
	EACH (role, roles, COUNT_OF(roles)) {
		write_file("a.study",
		           "{\"fuzzstat_study\": 1, \"sources\": [\"a.csv\"], \"settings\": {\"column\": {\"%s\": \"x\"}}}",
		           *role);
		assert_refused("'x'", "$FUZZSTAT gate --study a.study");
	}
}
