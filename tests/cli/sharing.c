/* A user's files are never destroyed, and what is shared holds nothing private. */
#include "tests/support/run.h"

/* Makes a bundle, rebuilds it, and gives the names and the text of all in it. */
static const char *bundled(const char *arguments)
{
	shell("rm -rf artifact; $FUZZSTAT bundle -o a.tar.gz %s 2> /dev/null && tar -xf a.tar.gz && cd artifact && "
	      "sh rebuild.sh > /dev/null 2>&1 && rm -r rebuilt && mkdir data && tar -xf data.tar.gz -C data && rm "
	      "data.tar.gz",
	      arguments);
	return run("find artifact; find artifact -type f ! -name '*.pdf' ! -name '*.png' ! -name '*.xlsx' ! -name "
	           "fuzz_bitmap -exec cat {} +")
	    .out;
}

static void require_absent(const char *text, const char *words)
{
	NameList list = names_split(&scratch, words, ' ');
	VEC_EACH (word, list)
		REQUIRE(!strstr(text, *word), "%s is in the bundle: %.200s", *word, strstr(text, *word));
}

TEST(a_manifest_keeps_only_a_hash_of_what_may_be_secret_and_a_bundle_not_even_the_host)
{
	write_file(
	    "mock.sh",
	    "#!/bin/sh\necho \"using $MODEL_KEY\"; echo 'time=0 edges=7331'; echo 'time=1 edges=7331'\nexec sleep 20\n");
	write_file(
	    "plan.ini",
	    "[campaign]\noutput = runs\nduration = 1s\ntrials = 1\n[config base]\ncommand = prefix=hunter2 ./mock.sh\n"
	    "[config new]\ncommand = ./mock.sh\nenv = MODEL_KEY=made-up-123 NOTE=\"two words\" AFL_MAP_SIZE=4096\n; env = "
	    "OLD_TOKEN=stale-456\n"
	    "[config draft]\ncommand = ./mock.sh\n[target t]\n");
	shell("chmod +x mock.sh; $FUZZSTAT run plan.ini < /dev/null > /dev/null 2>&1");
	require_absent(read_file("runs/manifest.json"), "made-up-123 hunter2 words stale-456");
	assert_contains(read_file("runs/manifest.json"), "AFL_MAP_SIZE=4096");
	assert_int_equal(run("$FUZZSTAT run plan.ini < /dev/null").status, 0);
	assert_refused("its environment has changed", "sed s/up-123/up-124/ plan.ini > other.ini; $FUZZSTAT run other.ini");
	shell("sed -i \"s/\\\"$(uname -n)\\\"/\\\"labbox17\\\"/\" runs/manifest.json");
	const char *text = bundled("--configs base,new runs");
	require_absent(text, "made-up-123 labbox17 draft");
	assert_contains(text, "edges=7331");
	assert_contains(text, "1 further config");
}

TEST(a_bundle_disguises_the_fuzzers_own_files_and_leaves_out_the_rest)
{
	static const char *const configs[] = {"base", "new", "draft"};
	for (int i = 0; i < 9; i++) {
		const char *path = TEXT("runs/%s/t/%d", configs[i / 3], i % 3);
		write_afl_trial(
		    path, 100 + i, 1200, 10,
		    "/home/alice/AFL/afl-fuzz -i /srv/uni-x/seeds -T alice@node7.uni.edu -o out -- /home/alice/bin/t");
		write_file(TEXT("%s/fuzzer_setup", path),
		           "# environment variables:\nAFL_CUSTOM_API=two secrets\nAFL_DISABLE_TRIM=1\n# command "
		           "line:\n'/home/alice/AFL/afl-fuzz' '--' '/home/alice/bin/t'\n");
		write_file(TEXT("%s/crashes/id:000000,sig:06,time:9000,op:havoc", path), "x");
	}
	write_file("runs/grades.csv", "name,grade\nPRIVATE,1\nB,2\n");
	const char *text =
	    bundled("--configs base,new --exclude 'draft/t/1=odd' --exclude 'new/t/1=alice rebooted node7' runs");
	require_absent(text, "alice /home /srv uni-x node7 uni.edu secrets PRIVATE grades draft");
	assert_contains(text, "AFL_DISABLE_TRIM=1");
	assert_contains(text, "runs/new/t/2/crashes/id:000000");
	assert_string_equal(text_at(parse_csv(read_file("artifact/report/checks.csv")), "check=one-build", "status"),
	                    "pass");
}

TEST(a_bundle_takes_the_configs_left_out_from_files_that_they_share)
{
	write_file("long.csv", "config;trial;host;edges\nbase;1;node7;10\nbase;2;node7;11\ndraft;1;node7;4242\nnew;1;node7;"
	                       "12\nnew;2;node7;13\n");
	write_file("wide.csv", "trial,base,draft,new\n1,10,4242,12\n2,11,4243,13\n");
	write_file("nested.json", "{\"base\": [11, 10], \"draft\": [4242, 4241], \"new\": [13, 12]}");
	write_file("rows.jsonl", "{\"config\": \"base\", \"trial\": 1, \"edges\": 1}\n{\"config\": \"draft\", \"trial\": "
	                         "1, \"edges\": 4242}\n{\"config\": \"new\", \"trial\": 1, \"edges\": 2}\n");
	static const char *const uses[] = {"--configs base,new long.csv",   "--where 'config!=draft' long.csv",
	                                   "--configs base,new wide.csv",   "--configs base,new nested.json",
	                                   "--configs base,new rows.jsonl", "--where config=base,new rows.jsonl"};
	EACH (use, uses, COUNT_OF(uses)) {
		require_absent(bundled(*use), "draft node7");
		assert_int_equal(run("grep -r 4242 artifact/data").status, 1);
	}
}

TEST(a_bundle_keeps_only_the_cells_of_a_workbook)
{
	shell("mkdir -p x/docProps; echo '<creator>Alice</creator>' > x/docProps/core.xml; bsdtar -xf "
	      "$FIXTURES/formats/workbook.xlsx -C x; "
	      "cd x; bsdtar --format zip -cf ../book.xlsx *");
	bundled("book.xlsx");
	assert_lacks(run("bsdtar -xOf artifact/data/book.xlsx").out, "Alice");
	assert_string_equal(column_of(table("trials artifact/data/book.xlsx"), "", "final"),
	                    column_of(table("trials book.xlsx"), "", "final"));
}

TEST(a_report_keeps_what_was_edited)
{
	write_file("r.csv", "config,trial,edges\nbase,1,10\nbase,2,11\nnew,1,12\nnew,2,13\n");
	shell("$FUZZSTAT report -o out r.csv 2> /dev/null; cp out/methods.tex first.tex; echo Mine. | tee -a "
	      "out/methods.tex out/paired.csv > /dev/null");
	for (int round = 0; round < 2; round++) {
		assert_contains(run("$FUZZSTAT report -o out r.csv").err, "the new one is out/methods.new.tex");
		assert_contains(read_file("out/methods.tex"), "Mine.");
		assert_string_equal(read_file("out/methods.new.tex"), read_file("first.tex"));
	}
	/* Nor does it remove one that it no longer writes. */
	shell("$FUZZSTAT report -o out --configs base r.csv 2> /dev/null; grep -q Mine. out/paired.csv; test ! -e "
	      "out/overall.csv");
	shell("rm out/methods.tex; $FUZZSTAT report -o out r.csv 2> /dev/null; cmp first.tex out/methods.tex; test ! -e "
	      "out/methods.new.tex");
}

TEST(a_report_without_hashes_tells_edits_by_their_dates)
{
	write_file("r.csv", "config,trial,edges\nbase,1,10\nbase,2,11\nnew,1,12\nnew,2,13\n");
	shell("$FUZZSTAT report -o out r.csv 2> /dev/null; sed -i 's/\\t.*//' out/.fuzzstat-report; find out -exec touch "
	      "-d '1 hour ago' {} +; "
	      "echo Mine. >> out/methods.tex; $FUZZSTAT report --alpha 0.01 -o out r.csv 2> /dev/null");
	assert_string_equal(run("find out -name '*.new.*'").out, "out/methods.new.tex\n");
}

TEST(no_output_replaces_latex_of_the_users)
{
	write_file("main.tex", "\\documentclass{article}\n\\begin{document}Mine\\end{document}\n");
	write_file("evaluation.tex", "\\section{Mine}\n");
	assert_refused("did not write", "$FUZZSTAT table main -o main.tex @demo");
	assert_refused("did not write", "$FUZZSTAT plot box -o evaluation.tex --format pgf @demo");
	shell("$FUZZSTAT table main @demo --format latex >> main.tex 2> /dev/null");
	assert_refused("did not write", "$FUZZSTAT table main -o main.tex @demo");
	shell("for i in 1 2; do for o in '' --standalone --tabular; do $FUZZSTAT table main $o -o own.tex @demo; $FUZZSTAT "
	      "plot box --format pgf -o own.tex @demo; done; done 2> /dev/null");
}

TEST(each_o_writes_its_file)
{
	Run gate = run("$FUZZSTAT gate --margin 0.95 -o gate.md -o gate.xml -o - --format csv @demo");
	assert_int_equal(gate.status, run("$FUZZSTAT gate --margin 0.95 @demo").status);
	assert_contains(gate.out, "p_keep");
	assert_contains(read_file("gate.md"), "| --- |");
	assert_contains(read_file("gate.xml"), "<testsuite");
	shell("$FUZZSTAT plot box -o a.svg -o a.txt @demo 2> /dev/null; grep -q '<svg' a.svg; test -s a.txt");
	assert_refused("takes -o once", "$FUZZSTAT pack -o a.tgz -o b.tgz @demo");
	assert_refused("has no effect", "$FUZZSTAT table main -o a.md -o a.csv --format json @demo");
}
