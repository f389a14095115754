#include "tests/support/run.h"

#include <jansson.h>

#define AWKWARD "$FIXTURES/awkward-names.csv"

TEST(every_table_comes_in_every_format)
{
	shell("for t in $($FUZZSTAT help words -- table | grep -vxE "
	      "'measurements|code|relcov|factors|experiments'); "
	      "do for e in txt csv tex md json; do"
	      " $FUZZSTAT table $t -o $t.$e $FIXTURES/recorded/crashes.tar.xz $FIXTURES/recorded/parallel.tar.xz --configs "
	      "baseline,dict $([ $t != sequential ] || echo --budget 10); test -s $t.$e; done; done");
	assert_contains(read_file("summary.tex"), "\\toprule");
	assert_contains(read_file("summary.tex"), "Holm correction over m = 2 tests");
	assert_contains(read_file("coverage.md"), "mean % of best");
	assert_contains(read_file("bugs.tex"), "geometric mean");
	json_t *root = json_load_file("summary.json", 0, NULL), *row = json_array_get(json_object_get(root, "rows"), 0);
	assert_string_equal(json_string_value(json_object_get(root, "baseline")), "baseline");
	assert_close(json_number_value(json_object_get(row, "median_baseline")), 1367);
	json_decref(root);
}

TEST(columns_can_be_chosen_ordered_and_titled)
{
	Csv csv = table(
	    "summary --metric final --columns 'config,target=Program,change_pct' --sort -change_pct --filter dict @demo");
	assert_string_equal(names_join(&scratch, csv.header, " "), "config Program change_pct");
	assert_string_equal(column_of(csv, "", "Program"), "md4c cjson libyaml lua");
}

TEST(awkward_names_stay_text_in_every_format)
{
	assert_contains(column_of(table("coverage " AWKWARD), "", "config"), "'=1+1");
	const char *markdown = run("$FUZZSTAT table coverage --format markdown " AWKWARD).out,
	           *svg = run("$FUZZSTAT plot box --format svg " AWKWARD).out;
	assert_contains(markdown, "a\\|b");
	assert_lacks(markdown, "<b>");
	assert_contains(svg, ">&lt;b&gt;</text>");
	assert_contains(svg, ">模糊测试</text>");
	assert_lacks(run("$FUZZSTAT table summary --format latex " AWKWARD).out, "\\input{x}");
	write_afl_trial("runs/a\033[31m/t/1", 100, 1200, 10, NULL);
	assert_null(strchr(run("$FUZZSTAT table trials runs 2>&1").out, '\033'));
	shell("mkdir -p a/b; $FUZZSTAT report -o a/b/out " AWKWARD
	      " 2>/dev/null; test -z \"$(find a -type f ! -path 'a/b/out/*')\"");
}

TEST(every_plot_comes_in_every_format)
{
	bool has_cairo = !run("$FUZZSTAT plot box -o a.pdf @demo").status;
	shell("for k in curve box throughput survival ranking union; do for e in txt svg tex csv %s; do"
	      " $FUZZSTAT plot $k -o $k.$e $FIXTURES/recorded/crashes.tar.xz $FIXTURES/recorded/parallel.tar.xz --configs "
	      "baseline,dict; test -s $k.$e; done; done",
	      has_cairo ? "pdf png" : "");
	assert_contains(read_file("curve.svg"), ">time (minutes)</text>");
	assert_contains(read_file("curve.svg"), "stroke-dasharray");
	assert_contains(read_file("survival.tex"), "\\addplot");
	assert_true(!has_cairo ||
	            (text_starts(read_file("box.pdf"), "%PDF") && text_starts(read_file("box.png"), "\x89PNG")));
	shell("LC_ALL=C $FUZZSTAT plot curve --axis execs @demo > ascii; LC_ALL=C $FUZZSTAT demo >> ascii; ! LC_ALL=C grep "
	      "-P '[^ -~]' ascii");
}

TEST(a_report_is_the_same_bytes_each_time_and_leaves_other_files_alone)
{
	write_file("two/mine.txt", "mine");
	shell("$FUZZSTAT report -o one --study $FIXTURES/formats/version-1.study 2>/dev/null; $FUZZSTAT report -o two "
	      "--preset smite @demo; test -s two/evaluation_metrics.csv -a -s two/evaluation_report.md;"
	      "$FUZZSTAT report -o two --jobs 1 --study $FIXTURES/formats/version-1.study 2>/dev/null; test -s "
	      "two/mine.txt; diff -r -x mine.txt one two");
	const char *report = read_file("one/report.md");
	assert_true(strstr(report, "## Conclusion") < strstr(report, "| target"));
	assert_contains(report, "Benjamini-Hochberg");
	assert_contains(report, "Core 3 was shared.");
	assert_contains(report, "another build");
	assert_contains(read_file("one/macros.tex"), "\\fuzzstatdefine{summary/lua/final/mopt/a12}");
	assert_contains(read_file("one/inputs.sha256"),
	                run("sha256sum < $FIXTURES/recorded/troubled.tar.xz | cut -c-64 | tr -d '\\n'").out);
	write_file("three/report.tex", "my paper");
	assert_refused("left alone", "$FUZZSTAT report -o three @demo");
	assert_string_equal(run("cat three/report.tex; find three -type f | wc -l").out, "my paper1\n");
}

TEST(a_study_of_each_format_opens_whole_and_a_bad_one_is_left_alone)
{
	Csv csv = table("trials --study $FIXTURES/formats/version-1.study");
	assert_string_equal(text_at(csv, "target=cjson trial=trial-13 included=no", "reason"), "another build");
	assert_string_equal(text_at(csv, "target=cjson trial=trial-13 included=no", "config"), "with dictionary");
	assert_string_equal(names_join(&scratch, table("coverage --study $FIXTURES/formats/version-1.study").header, " "),
	                    "target config Edges");
	assert_contains(table("summary --study $FIXTURES/formats/version-1.study @demo").err, "there is no such trial");
	write_file("newer.study", "{\"fuzzstat_study\": 2}");
	write_file("cut.study", "{\"fuzzstat_study\": 1, \"sou");
	assert_refused("newer fuzzstat", "$FUZZSTAT --study newer.study @demo");
	assert_refused("damaged", "$FUZZSTAT --study cut.study @demo");
}

TEST(a_pack_holds_the_statistics_alone_and_gives_the_same_tables)
{
	static const char *const tables[] = {"summary", "trials", "bugs", "coverage"};
	shell("tar xf $FIXTURES/recorded/crashes.tar.xz; for d in crashes/*/*/*/*/default; do mkdir -p $d/queue; echo "
	      "secret > $d/queue/id:000000; done;"
	      "find crashes -path '*/crashes/id*' -exec sh -c 'echo secret > \"$1\"' sh {} \\; ; $FUZZSTAT pack -o "
	      "p.tar.gz crashes $FIXTURES/recorded/parallel.tar.xz 2>/dev/null; ! tar xOf p.tar.gz | grep -q secret");
	EACH (name, tables, COUNT_OF(tables))
		assert_string_equal(
		    run("$FUZZSTAT table %s --format csv p.tar.gz", *name).out,
		    run("$FUZZSTAT table %s --format csv crashes $FIXTURES/recorded/parallel.tar.xz", *name).out);
	shell("tar xf $FIXTURES/recorded/parallel.tar.xz; $FUZZSTAT pack -o - parallel/baseline parallel/dict > two.tgz; "
	      "$FUZZSTAT table summary two.tgz | grep -q 'dict .* promising'");
}

TEST(a_figures_caption_counts_only_the_trials_that_it_draws)
{
	static const char *const kinds[] = {"curve", "box", "survival"};
	shell("{ echo config,target,trial,time,edges,bug; for c in baseline new; do for i in 1 2; do echo $c,t,$i,60,$i,B; "
	      "done; for i in 1 2 3 4 5; do echo $c,u,$i,60,$i,B; done; done; } > a.csv");
	EACH (kind, kinds, COUNT_OF(kinds)) {
		assert_contains(run("$FUZZSTAT plot %s --format svg --target t a.csv", *kind).out, "n = 2 trials");
		assert_contains(run("$FUZZSTAT plot %s --format svg a.csv", *kind).out, "n = 2 to 5 trials");
	}
}

TEST(a_pack_of_each_format_opens_whole)
{
	Csv csv = table("trials --hours 1 --short carry $FIXTURES/version-1.pack.tar.gz");
	assert_string_equal(column_of(csv, "", "path"), "baseline/t/1 new/t/1 new/t/2");
	assert_string_equal(column_of(csv, "", "final"), "1042 40 ");
	assert_close(number_at(table("bugs $FIXTURES/version-1.pack.tar.gz"), "config=baseline", "mean_s"), 42);
}
