/* A limit that is met is named, and so is a lack of memory. */
#include "tests/support/run.h"

#include <sys/resource.h>

/* The sanitizers cannot start under such a cap. */
#define CAP "ulimit -v 200000; "

static void write_good_table(void)
{
	write_file("runs/good.csv", "config,target,trial,edges\nbaseline,t,1,5\nbaseline,t,2,6\nnew,t,1,7\nnew,t,2,8\n");
}

/* Each of them takes Jansson over 200 bytes. */
static void write_empty_objects(int count)
{
	shell("{ echo '{\"edges\": ['; yes '{},' | head -n %d; echo '{}]}'; } > runs/large.json", count);
}

TEST(lack_of_memory_in_a_library_is_called_that)
{
	skip_unless(CAP "$FUZZSTAT --version");
	write_good_table();
	assert_int_equal(run(CAP "$FUZZSTAT table summary --jobs 1 runs").status, 0);
	write_empty_objects(1500000);
	assert_refused("out of memory", CAP "$FUZZSTAT table summary --jobs 1 runs");
	/* Their headers ask for windows of 1 GiB and 512 MiB. */
	shell("printf '\\050\\265\\057\\375\\000\\240\\020\\000\\000ab' > window.csv.zst;"
	      "printf 'LZIP\\001\\035%%040d' 0 > window.csv.lz");
	assert_refused("out of memory", CAP "$FUZZSTAT --jobs 1 runs/good.csv window.csv.zst");
	assert_refused("out of memory", CAP "$FUZZSTAT --jobs 1 runs/good.csv window.csv.lz");
	/* Expat keeps over 100 bytes for each element that is open. */
	shell("mkdir xl; yes '<a>' | head -n 3000000 > xl/workbook.xml; bsdtar --format zip -cf deep.xlsx xl");
	assert_refused("out of memory", CAP "$FUZZSTAT --jobs 1 runs/good.csv deep.xlsx");
}

/* A library may also do without, and then the result is the same. */
static void starve(const char *preload, const char *library, const char *arguments)
{
	Run fed = run("$FUZZSTAT --jobs 1 %s", arguments);
	for (int count = 1;; count *= 2) {
		Run result =
		    run("%s MISHAP_LIBRARY=%s MISHAP_COUNT=%d $FUZZSTAT --jobs 1 %s", preload, library, count, arguments);
		bool struck = !remove("struck"),
		     said = result.status == 2 && strstr(result.err, "fuzzstat: out of memory") && !*result.out;
		REQUIRE(struck || count > 1, "%s never lacked memory in `%s`", library, arguments);
		REQUIRE(said ? struck : !result.status && text_equal(result.out, fed.out) && text_equal(result.err, fed.err),
		        "from allocation %d of %s, `%s` exits with %d: %s", count, library, arguments, result.status,
		        result.err);
		if (!struck)
			return;
	}
}

TEST(a_library_may_lack_memory_at_any_allocation)
{
	const char *preload = preload_mishap();
	write_file("a.csv", "config,trial,edges\n\"bäse\",1,5\n\"bäse\",2,6\nnew,1,7\nNew,2,8\n");
	shell(
	    "iconv -f UTF-8 -t UTF-16 a.csv > wide.csv; bsdtar -acf a.zip a.csv; bsdtar -acf a.tar.zst a.csv; xz -k a.csv");
	starve(preload, "libpcre2", "table trials --filter 'n(e)w' a.csv");
	starve(preload, "libcsv", "table trials a.csv");
	starve(preload, "libutf8proc", "table trials a.csv");
	starve(preload, "libicu", "table trials wide.csv");
	starve(preload, "libexpat", "table trials $FIXTURES/formats/workbook.xlsx");
	starve(preload, "libarchive", "table trials a.zip");
	starve(preload, "libz.", "table trials a.zip");
	starve(preload, "libarchive", "pack -o a.tar.gz a.csv && $FUZZSTAT table trials a.tar.gz");
	starve(preload, "libz.", "pack -o a.tar.gz a.csv && $FUZZSTAT table trials a.tar.gz");
	starve(preload, "liblzma", "table trials a.csv.xz");
	starve(preload, "libzstd", "table trials a.tar.zst");
	starve(preload, "libgsl", "table groups @demo");
	if (run("ldd $FUZZSTAT | grep -q libcairo").status)
		return;
	starve(preload, "libcairo", "plot box -o a.pdf a.csv && wc -c < a.pdf");
	starve(preload, "libfreetype", "plot box -o a.png a.csv && cksum a.png");
}

TEST(the_limit_on_json_fits_in_a_gigabyte_on_two_threads)
{
	skip_unless(CAP "$FUZZSTAT --version");
	write_good_table();
	write_empty_objects(3000000);
	shell("cp runs/large.json runs/larger.json");
	Run result = run("$FUZZSTAT table summary --jobs 2 runs");
	assert_int_equal(result.status, 0);
	/* Not its address space, of which a thread may keep what it has given back. */
	struct rusage usage;
	assert_int_equal(getrusage(RUSAGE_CHILDREN, &usage), 0);
	assert_in_range(usage.ru_maxrss, 1, 1000000);
	assert_contains(result.err, "large.json: a JSON value is over the limit of 512 MiB");
	assert_contains(result.err, "larger.json: a JSON value is over the limit of 512 MiB");
}

TEST(no_bug_is_dropped_in_silence)
{
	shell("{ echo config,trial,bug,time; seq 10000 | sed 's/.*/a,1,b&,500/'; echo a,1,b77,20; } > full.csv;"
	      "{ cat full.csv; echo a,1,last,500; } > over.csv");
	Csv csv = table("bugs --hours 1 full.csv");
	assert_int_equal(csv.rows.count, 10000);
	assert_close(number_at(csv, "bug=b77", "mean_s"), 20);
	assert_close(number_at(csv, "bug=b10000", "mean_s"), 500);
	assert_refused("limit of 10,000", "$FUZZSTAT table bugs --hours 1 over.csv");
	shell("mkdir -p magma/a/t/1/monitor; { seq -s, -f 'B%%g_T' 10001; seq -s, 10001; } > magma/a/t/1/monitor/5;"
	      "echo \"{\\\"results\\\":{\\\"a\\\":{\\\"l\\\":{\\\"t\\\":{\\\"1\\\":{\\\"triggered\\\":{$(seq -s, -f "
	      "'\"B%%g\":5' 10001)}}}}}}}\" > magma.json");
	assert_contains(run("$FUZZSTAT table bugs --hours 1 magma").err, "limit of 10,000");
	assert_contains(run("$FUZZSTAT table bugs --hours 1 magma.json").err, "limit of 10,000");
}

TEST(what_a_shape_has_no_room_for_is_named)
{
	shell("for t in 1 2 3; do echo \"{\\\"time\\\":$t,\\\"edges\\\":$t,$(seq -s, -f '\"x%%g\":1' 400)}\"; done > "
	      "names.jsonl;"
	      "for t in 1 2 3; do echo \"time=$t edges=$t $(seq -s' ' -f 'x%%g=1' 70)\"; done > pairs.log;"
	      "echo \"{\\\"a\\\":[5,6,7],\\\"b\\\":$(printf '{\"k\":%%.0s' $(seq 15))[1,2]$(printf '}%%.0s' $(seq 15))}\" "
	      "> deep.json;"
	      "awk 'BEGIN { for (n = 1000; n < 1e9; n *= 1.05) printf \"INFO: Seed: 1\\nINFO: Loaded 1 modules (%%d "
	      "inline)\\n"
	      "#2\\tINITED cov: 1 ft: 1 corp: 1/1b exec/s: 0\\n\", n }' > programs.log");
	assert_contains(run("$FUZZSTAT table trials names.jsonl").err, "limit of 400");
	assert_contains(run("$FUZZSTAT table trials pairs.log").err, "limit of 64");
	assert_contains(run("$FUZZSTAT table trials deep.json").err, "limit of 12");
	assert_contains(run("$FUZZSTAT table trials programs.log").err, "limit of 200");
}

TEST(tables_studies_and_the_gate_name_their_limits)
{
	write_good_table();
	shell("{ seq -s, -f 'run%%g' 20001; seq -s, 20001; seq -s, 20001; } > wide.csv;"
	      "{ echo '{\"fuzzstat_study\": 1}'; head -c 17000000 /dev/zero | tr '\\0' ' '; } > long.study;"
	      "{ echo config,target,edges; seq 320 | sed 's/.*/c&,t&,5/'; } > sparse.csv");
	assert_refused("limit of 20,000", "$FUZZSTAT table trials wide.csv");
	assert_refused("16 MiB", "$FUZZSTAT table trials --study long.study runs");
	assert_refused("limit of 100,000 rows",
	               "$FUZZSTAT gate --baseline c1 --column config=config --column target=target sparse.csv");
	write_afl_trial("afl/a/t/1", 100, 3600, 100, NULL);
	shell("{ echo '# environment variables:'; seq -f 'AFL_X%%g=1' 201; } > afl/a/t/1/fuzzer_setup");
	assert_contains(run("$FUZZSTAT table trials afl").err, "limit of 200");
}

TEST(a_plan_names_its_limits)
{
	static const struct {
		const char *rest, *words;
	} plans[] = {{"seq 200000 | sed 's/^/# /'", "limit of 1 MiB"},
	             {"printf 'key = %070000d\\n' 0", "limit of 64 KiB"},
	             {"seq -f '[target t%g]' 1000", "limit of 1000 such sections"},
	             {"seq -f 'key%g = 1' 1001", "limit of 1000 keys"},
	             {"seq -f '[target t%g]' 100", "101000 trials in all, over the limit of 100,000"}};
	write_file(
	    "start.ini",
	    "[campaign]\noutput = runs\nduration = 1h\ntrials = 1000\n[config a]\ncommand = true {out}\n[target t]\n");
	for (size_t i = 0; i < COUNT_OF(plans); i++)
		assert_refused(plans[i].words, "{ cat start.ini; %s; } > plan.ini; $FUZZSTAT run --dry-run plan.ini",
		               plans[i].rest);
}

TEST(a_png_that_is_shrunk_says_so)
{
	shell("{ echo config,target,edges; seq 250 | sed 's/.*/base,t&,5/'; } > a.csv");
	Run few = run("$FUZZSTAT plot box --targets t1,t2 -o few.png a.csv");
	if (strstr(few.err, "built without Cairo"))
		skip();
	assert_int_equal(few.status, 0);
	assert_lacks(few.err, "warning");
	Run many = run("$FUZZSTAT plot box --panels 1 --width 4cm -o many.png a.csv");
	assert_int_equal(many.status, 0);
	assert_contains(many.err, "warning: a PNG can be only 32000 pixels high, so these 250 panels get");
	/* The height in a PNG's header. */
	const unsigned char *height = (const unsigned char *)read_file("many.png") + 22;
	assert_in_range(height[0] * 256 + height[1], 31999, 32000);
}

TEST(paths_with_too_many_parts_that_vary_say_so)
{
	/* Level i sets trial i apart from the others. */
	for (int trial = 0; trial < 23; trial++) {
		const char *path = "runs";
		for (int level = 0; level < 22; level++)
			path = TEXT("%s/%s%c", path, level == trial ? "odd" : "even", 'a' + level);
		write_afl_trial(path, 100 + trial, 3600, 100, NULL);
	}
	assert_contains(run("$FUZZSTAT table trials runs").err, "20 parts that vary");
}

TEST(a_pattern_that_gives_up_is_not_said_to_match_nothing)
{
	write_afl_trial("runs/aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa/b/1", 100, 3600, 100, NULL);
	assert_refused("limit of 200,000 steps", "$FUZZSTAT --layout '(?:a|aa)+\\d|(?<config>b)/' runs");
	assert_string_equal(column_of(table("trials --layout 'a+\\d|(?<config>b)/' runs"), "", "config"), "b");
}

TEST(thinning_a_long_libfuzzer_log_moves_no_find)
{
	shell("awk 'BEGIN { print \"INFO: Seed: 1\"; for (n = 1; n <= 300000; n++) printf \"#%%d\\tNEW    cov: %%d ft: 900 "
	      "corp: 5/1Kb "
	      "lim: 9 exec/s: 999 rss: 9Mb\\n\", 10 * n, n < 200000 ? 100 : 200; print \"Done 3000000 runs in 3600 "
	      "second(s)\" }' >long.log");
	/* The rise comes at 2,000,000 runs over a rate of 999 + 1. */
	assert_close(number_at(table("trials long.log"), "", "auc"), (100 * 2000 + 200 * 1600) / 3600.0);
}
