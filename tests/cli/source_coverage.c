/* measure on coverage builds. The expected totals are llvm-cov's, from a process for each input. */
#include "tests/support/run.h"

#define COVERAGE "-w -fprofile-instr-generate -fcoverage-mapping"
#define MEASURE "TMPDIR=$PWD/tmp $FUZZSTAT measure -o cov.tar.gz "

static const char *const measurements[] = {"branches", "lines", "functions", "regions"};

static void build_parser(const char *flags)
{
	shell("mkdir -p tmp && clang++ " COVERAGE " %s -o parser $FIXTURES/targets/parser.cc", flags);
}

/* Each input is its text, an @, and its time in seconds. */
static void write_trial(const char *id, const char *inputs)
{
	write_afl_trial(TEXT("runs/%s", id), 100, 1200, 10, NULL);
	NameList list = names_split(&scratch, inputs, ' ');
	for (size_t i = 0; i < list.count; i++) {
		const char *at = strchr(list.at[i], '@');
		write_file(TEXT("runs/%s/queue/id:%06zu,time:%s000", id, i, at + 1), "%.*s", (int)(at - list.at[i]),
		           list.at[i]);
	}
}

static double llvm_total(const char *binary, const char *files, const char *measurement)
{
	const char *json =
	    run("rm -f *.profraw; for input in %s; do LLVM_PROFILE_FILE=%%m.profraw %s \"$input\" 2>/dev/null; done;"
	        "llvm-profdata merge *.profraw -o all && llvm-cov export -summary-only -instr-profile all %s",
	        files, binary, binary)
	        .out;
	const char *totals = strstr(json, "\"totals\""), *own = totals ? strstr(totals, measurement) : NULL;
	REQUIRE(own, "llvm-cov gave no totals: %s", json);
	return strtod(strstr(own, "\"covered\":") + strlen("\"covered\":"), NULL);
}

static double final_of(const char *where, const char *measurement, const char *options)
{
	return number_at(table("trials --measurement %s %s", measurement, options), where, "final");
}

static void assert_nothing_left(void)
{
	assert_string_equal(run("ls -A tmp; ls -d default.profraw crash-* 2>/dev/null").out, "");
	shell("test -s hanging || exit 0; for id in $(cat hanging); do test ! -e /proc/$id || exit 1; done");
}

static void check_parser(const char *arguments)
{
	Buffer many = {0};
	for (int i = 0; i < 20; i++)
		buffer_printf(&many, " x%d@%d", i, 601 + i);
	/* The crash, the hang and the first word fall into one batch. */
	write_trial("new/t/1",
	            TEXT("seed@0 iiiii@60%s C@621 y@622 w@623 H@624 ww@625 l@900", buffer_finish(&many, &scratch)));
	write_trial("base/t/1", "seed@0 i@300");
	Run measured = run(MEASURE "--timeout 300 runs -- ./parser %s", arguments);
	assert_int_equal(measured.status, 0);
	assert_contains(measured.err, "1 crashed and 1 hung");
	assert_nothing_left();
	assert_string_equal(run("grep -cx seed executed").out, "1\n");
	shell("mkdir good && printf seed > good/a && printf iiiii > good/b");
	assert_close(final_of("config=new", "branches", "--hours 0.1 runs cov.tar.gz"),
	             llvm_total("./parser", "good/*", "branches"));
	shell("printf w > good/c && printf ww > good/d && printf l > good/e");
	EACH (name, measurements, COUNT_OF(measurements))
		assert_close(final_of("config=new", *name, "runs cov.tar.gz"), llvm_total("./parser", "good/*", *name));
	/* The instances of the template are one function, which both reach. */
	Csv code = table("code cov.tar.gz");
	assert_string_equal(column_of(code, "", "function"), "parse::word");
	assert_string_equal(text_at(code, "", "input"), "runs/new/t/1/queue/id:000024,time:623000");
	assert_close(number_at(code, "file=parser.cc line=18 reached_baseline=0 reached_config=1", "first_s"), 623);
	assert_close(number_at(code, "", "branches_config"), 3); /* text[1] is never other than w */
}

TEST(a_harness_gives_llvm_covs_totals_whatever_crashes_or_hangs)
{
	build_parser("-fsanitize=fuzzer");
	check_parser("");
}

TEST(a_program_that_takes_a_file_gives_llvm_covs_totals)
{
	build_parser("-DMAIN");
	check_parser("@@");
}

TEST(plain_corpora_give_final_values_through_standard_input)
{
	build_parser("-DMAIN");
	shell(
	    "for trial in base/t/1 base/t/2 new/t/1 new/t/2; do mkdir -p corpora/$trial; printf i > corpora/$trial/a; done;"
	    "printf ww > corpora/new/t/2/b; : > corpora/new/t/2/empty");
	shell(MEASURE "corpora -- ./parser");
	assert_close(final_of("config=new trial=2", "lines", "cov.tar.gz"),
	             llvm_total("./parser", "corpora/new/t/2/*", "lines"));
	assert_string_equal(text_at(table("code cov.tar.gz"), "function=parse::word", "first_s"), "");

	/* Logs that share a folder each have the corpus of their own name. */
	shell("for trial in base/t/1 base/t/2 new/t/1 new/t/2; do cp $FIXTURES/formats/libfuzzer.log corpora/$trial.log; "
	      "done");
	shell(MEASURE "--name src corpora -- ./parser");
	assert_close(final_of("config=new trial=1", "src:lines", "corpora cov.tar.gz"),
	             llvm_total("./parser", "corpora/new/t/1/*", "lines"));
}

TEST(a_signal_leaves_no_process_and_no_file_and_the_command_goes_on)
{
	static const char *const signals[] = {"HUP", "QUIT", "TERM", "KILL"};
	build_parser("-DMAIN");
	write_trial("base/t/1", "iiii@0");
	write_trial("new/t/1", "H@0");
	EACH (name, signals, COUNT_OF(signals)) {
		Run ended = run("rm -f hanging; " MEASURE "--jobs 1 --timeout 60000 runs -- ./parser @@ & id=$!;"
		                "while test ! -s hanging && kill -0 $id; do sleep 0.02; done; kill -%s $id; wait $id",
		                *name);
		bool killed = text_equal(*name, "KILL");
		assert_int_equal(ended.status, killed ? 137 : 2);
		if (killed)
			shell("for i in $(seq 500); do test -z \"$(ls -A tmp)\" -a ! -e /proc/$(cut -d' ' -f1 hanging) -a ! -e "
			      "/proc/$(cut -d' ' -f2 hanging) && break; sleep 0.02; done");
		assert_nothing_left();
		shell("test ! -e cov.tar.gz");
	}
	Run resumed = run("touch released; " MEASURE "--timeout 60000 runs -- ./parser @@");
	assert_int_equal(resumed.status, 0);
	assert_contains(resumed.err, "resumed, with 1 trial");
	assert_string_equal(run("grep -cx iiii executed; ls -d .cov* 2>/dev/null").out, "1\n");
	assert_close(final_of("config=base", "branches", "cov.tar.gz"),
	             llvm_total("./parser", "runs/base/t/1/queue/*", "branches"));
}

TEST(a_missing_tool_or_a_profile_of_another_build_is_refused)
{
	/* `starter` is a coverage build that leaves the work to another, whose function of the same name differs. */
	write_file("a.c",
	           "#include <unistd.h>\nint main(int n, char **w) { if (n > 2) execl(w[1], w[1], (char *)0); return 0; }");
	write_file("b.c", "int main(int n, char **w) { while (n > 5) n--; return 0; }");
	shell("mkdir tmp; clang " COVERAGE " a.c -o starter && clang " COVERAGE " b.c -o other");
	write_trial("base/t/1", "a@0");
	assert_refused("does not match", MEASURE "runs -- ./starter ./other @@");
	assert_refused("needs llvm-cov", "PATH=/nowhere " MEASURE "runs -- ./other @@");
	assert_refused("-fcoverage-mapping", MEASURE "runs -- /bin/cat @@");
	assert_refused("cov.tar.gz", "$FUZZSTAT measure -o cov.csv runs -- ./other @@");
	assert_refused("needs source coverage", "$FUZZSTAT table code runs");
	assert_string_equal(run("ls -A . tmp | grep -i 'cov\\|fuzzstat-'").out, "");
}

TEST(on_kv_laf_is_level_with_base_and_dict_alone_reaches_the_keywords)
{
	shell("mkdir tmp; tar -xf $FIXTURES/recorded/kv.tar.xz kv/afl kv/src && rm -rf kv/afl/cmplog kv/afl/*/kv/t[125] && "
	      "clang " COVERAGE " -fsanitize=fuzzer kv/src/kv.c -o kv.cov");
	assert_string_equal(text_at(table("summary kv/afl"), "config=laf metric=final", "verdict"), "not-comparable");
	shell(MEASURE "--rename kv=store kv/afl -- ./{target}.cov");
	Csv summary = table("summary kv/afl cov.tar.gz");
	assert_string_equal(text_at(summary, "config=laf metric=final", "verdict"), "no-evidence");
	assert_true(fabs(number_at(summary, "config=laf metric=final", "change_pct")) < 2);
	Csv code = table("code kv/afl cov.tar.gz");
	assert_string_equal(column_of(code, "config=dict reached_baseline=0 reached_config=2", "function"),
	                    "do_select do_insert");
	/* 2 of 2 against 0 of 2 has a p of 1/3. */
	assert_lacks(run("$FUZZSTAT --configs base,dict kv/afl cov.tar.gz").out, "alone reaches");
}

TEST(code_and_relcov_follow_their_definitions)
{
	const char *source = fixture("formats/source.coverage");
	Csv code = table("code %s", source);
	assert_close(number_at(code, "function=parse", "p"), 2.0 / 6); /* 2 of the C(4,2) tables are as extreme */
	assert_close(number_at(code, "input=early first_s=30 branches_baseline=0", "branches_config"), 1.5);
	assert_close(number_at(table("code --hours 0.01 %s", source), "function=parse", "reached_config"), 1);
	assert_string_equal(text_at(table("code --exclude new/t/1 %s", source), "", "input"), "late");
	/* base takes the branches {0} and {0,1}; new takes {0,2} and {0,1,2,3}. */
	Csv shares = table("relcov %s", source);
	assert_string_equal(column_of(shares, "", "relcov"), "0.75 0.375 0.75 0.75");
	assert_string_equal(column_of(shares, "other=base", "relscore"), "0 1.5");
	shell("for t in code relcov; do for e in txt tex md json; do $FUZZSTAT table $t -o $t.$e %s; test -s $t.$e; done; "
	      "done",
	      source);
	assert_refused("cut short", "head -n -3 %s > cut.coverage; $FUZZSTAT table code cut.coverage", source);
}
