#include "tests/support/run.h"

static void write_runs(void)
{
	for (int i = 0; i < 6; i++)
		write_afl_trial(TEXT("runs/%s/t/%d", i < 3 ? "baseline" : "new", i % 3 + 1), 100 + i, 3600, 100, NULL);
}

TEST(a_damaged_row_is_named_and_strict_refuses_it)
{
	write_runs();
	shell("sed -i '5s/.*/480, 0, 0, junk/; 7s/, [0-9]*$/, 1x1/' runs/new/t/2/plot_data");
	Csv csv = table("trials runs");
	assert_contains(csv.err, "runs/new/t/2/plot_data:5: the row has 4 fields, not 13");
	assert_contains(csv.err, "plot_data:7: field 13, '1x1', is not a count");
	assert_close(number_at(csv, "config=new trial=2", "final"), 104);
	assert_refused("--strict", "$FUZZSTAT --strict runs");
}

TEST(a_cut_or_corrupt_archive_gives_no_table_unless_asked)
{
	write_runs();
	shell(
	    "tar --sort=name -cf whole.tar runs; gzip -k whole.tar; xz -k whole.tar; bsdtar -a -cf whole.zip runs; size() "
	    "{ wc -c < $1; };"
	    "head -c $((512 * $(tar -tRf whole.tar | sed -n 's|block \\([0-9]*\\): runs/new/t/3/$|\\1|p'))) whole.tar > "
	    "between.tar;"
	    "head -c 7000 whole.tar > inside.tar; head -c $(($(size whole.tar.gz) - 6)) whole.tar.gz > cut.tar.gz; head -c "
	    "$(($(size whole.tar.xz) - 9)) whole.tar.xz > cut.tar.xz;"
	    "head -c $(($(size whole.zip) - 30)) whole.zip > cut.zip; cp whole.tar.gz crc.tar.gz; cp whole.tar header.tar;"
	    "printf XXXX | dd of=crc.tar.gz bs=1 seek=$(($(size crc.tar.gz) - 8)) conv=notrunc 2>/dev/null; printf XXXX | "
	    "dd of=header.tar bs=1 seek=1024 conv=notrunc 2>/dev/null;"
	    "mkdir outer; cp between.tar outer; : > empty.tar.gz");
	static const char *const damaged[] = {"between.tar", "inside.tar", "cut.tar.gz", "cut.tar.xz",
	                                      "cut.zip",     "crc.tar.gz", "header.tar", "outer"};
	EACH (name, damaged, COUNT_OF(damaged))
		assert_refused(*name, "$FUZZSTAT table summary %s", *name);
	assert_refused("--keep-going", "cat crc.tar.gz | $FUZZSTAT -");
	assert_refused("empty", "$FUZZSTAT empty.tar.gz");
	assert_int_equal(table("trials --keep-going between.tar").rows.count, 5);
	assert_contains(run("$FUZZSTAT --keep-going between.tar").out, "could not be read");
}

TEST(wrong_use_says_what_to_try)
{
	static const char *const cases[][2] = {{"", "name a source"},
	                                       {"nowhere", "No such file"},
	                                       {"empty", "no trials"},
	                                       {"--baseline x runs", "choose from baseline and new"},
	                                       {"--correction x runs", "holm, bonferroni"},
	                                       {"--metric x runs", "final, auc"},
	                                       {"--metric bugs runs", "needs labelled bugs"},
	                                       {"--hours -1 runs", "above 0"},
	                                       {"--exclude a/b/c runs", "ids look like"},
	                                       {"--frobnicate runs", "--help"},
	                                       {"table x runs", "summary, overall"},
	                                       {"table summary -o a.xyz runs", "--format"},
	                                       {"table ranking runs", "two targets"},
	                                       {"table measurements runs", "fuzzstat measure"},
	                                       {"table union runs", "fuzz_bitmap"},
	                                       {"plot x runs", "curve, box"},
	                                       {"plot curve --target x runs", "choose from t"},
	                                       {"--fail-on bad runs", "better, worse"},
	                                       {"--watch @demo", "needs directories"},
	                                       {"--theme x runs", "colorblind"},
	                                       {"table summary --columns x runs", "choose from target"},
	                                       {"report runs", "-o DIR"},
	                                       {"table bugs $FIXTURES/examples/paired.csv", "no trial records a bug"}};
	write_runs();
	shell("mkdir empty");
	EACH (one, cases, COUNT_OF(cases))
		assert_refused((*one)[1], "$FUZZSTAT %s", (*one)[0]);
	write_file("a.csv", "config,trial,edges\nbaseline,1,5\nbaseline,2,5\nnew,3,6\nnew,4,7\n");
	assert_refused("no pairs", "$FUZZSTAT table paired a.csv");
}

TEST(input_past_a_limit_is_refused_by_name_in_little_memory)
{
	/* The sanitizers cannot start under such a cap. */
	const char *cap = run("ulimit -v 1000000; $FUZZSTAT --version").status ? "" : "ulimit -v 1000000;";
	write_runs();
	shell("mkdir line; { head -n 3 runs/new/t/1/plot_data; head -c 2000000 /dev/zero | tr '\\0' 7; } > line/plot_data;"
	      "tar cf 0.tar runs; for i in 1 2 3 4; do tar cf $i.tar $((i - 1)).tar; done;"
	      "mkdir -p deep/$(seq -s/ 70); tar cf deep.tar deep; truncate -s 600M runs/new/t/1/fuzz_bitmap;"
	      "seq 1000001 | sed '1s/.*/config,trial,edges\\na,0,1/; 2,$s/.*/a,&,1/' > many.csv");
	assert_refused("1 MiB", "%s $FUZZSTAT --jobs 32 line", cap);
	assert_int_equal(table("trials 3.tar").rows.count, 6);
	assert_refused("limit of 4", "%s $FUZZSTAT --jobs 32 4.tar", cap);
	assert_refused("limit of 64", "%s $FUZZSTAT --jobs 32 deep", cap);
	assert_refused("limit of 64", "%s $FUZZSTAT --jobs 32 deep.tar", cap);
	assert_refused("1,000,000", "%s $FUZZSTAT --jobs 32 many.csv", cap);
	assert_contains(run("%s $FUZZSTAT --jobs 32 runs", cap).err, "512 MiB");
}

TEST(loops_fifos_and_dots_neither_hang_nor_write)
{
	write_runs();
	shell("tar -cPf up.tar --transform 's|^|../../|' runs; ln -s .. runs/new/up; ln -s self runs/self; mkfifo "
	      "runs/new/t/1/fuzzer_stats runs/pipe; ln -s /dev/zero runs/zero");
	Csv csv = table("trials runs");
	assert_int_equal(csv.rows.count, 6);
	assert_contains(csv.err, "not a regular file");
	const char *before = run("ls -R .").out;
	assert_int_equal(table("trials up.tar").rows.count, 6);
	assert_string_equal(run("ls -R .").out, before);
}

TEST(a_failed_write_leaves_the_earlier_file_whole)
{
	write_file("out.csv", "earlier\n");
	assert_refused("cannot write out.csv", "(ulimit -f 1; $FUZZSTAT table trials -o out.csv @demo)");
	assert_string_equal(run("cat out.csv; ls -A | grep tmp").out, "earlier\n");
	assert_refused("cannot write", "$FUZZSTAT table summary -o nowhere/out.csv @demo");
	assert_refused("No space", "$FUZZSTAT table summary @demo > /dev/full");
	write_file("a.csv", "config,trial,edges\na,1,5\n");
	assert_refused("is a source", "$FUZZSTAT table trials -o a.csv a.csv");
}
