/* From a plan to a verdict: every fuzzer is watched, restarted, measured and triaged alike. */
#include "tests/support/run.h"

#define LIBRARY "$FIXTURES/targets/library.c"
#define COVERAGE "-fprofile-instr-generate -fcoverage-mapping"
#define REPLAYS "coverage = cov/t {args}\nsanitizer = asan/t {args}\n"

static void build_target(const char *folder, const char *compiler, const char *harness_flags)
{
	shell("mkdir %s && cd %s && %s -g -DLIBRARY -shared -fPIC " LIBRARY " -o libt.so && %s -g %s " LIBRARY
	      " -L. -lt '-Wl,-rpath,$ORIGIN' -o t",
	      folder, folder, compiler, compiler, harness_flags);
}

static void build_replays(void)
{
	build_target("cov", "clang " COVERAGE, "-DMAIN");
	build_target("asan", "clang -fsanitize=address", "-DMAIN");
	write_file("seeds/a", "kv");
}

/* `script` is a fuzzer, with the corpus in $1, its folder in $2 and its seeds in $3. */
static void write_plan(const char *script, const char *campaign, const char *target)
{
	write_file("fuzzer", "#!/bin/sh\necho >> launches\n%s\n", script);
	shell("chmod +x fuzzer; mkdir -p seeds");
	write_file("plan.ini",
	           "[campaign]\noutput = runs\nmin_free = 1M\n%s\n[config a]\ncommand = ./fuzzer {corpus} {out} {seeds}\n"
	           "[target t]\nseeds = seeds\nargs = @@\n%s",
	           campaign, target);
}

/* By llvm-cov, over the program and its library. */
static double llvm_branches(const char *files)
{
	return strtod(run("rm -f *.profraw; find %s -type f | while read -r input; do LLVM_PROFILE_FILE=%%m.profraw cov/t "
	                  "\"$input\"; done;"
	                  "llvm-profdata merge *.profraw -o all && llvm-cov export -format=lcov -instr-profile all cov/t "
	                  "-object cov/libt.so |"
	                  "awk -F: '$1 == \"BRH\" { sum += $2 } END { print sum }'",
	                  files)
	                  .out,
	              NULL);
}

TEST(a_silent_fuzzer_gets_a_curve_with_its_seeds_and_what_it_deleted)
{
	build_replays();
	write_plan("echo changed > $3/a; sleep 1; printf zz > $1/x; printf A1 > $2/crash-1; printf A2 > $2/crash-2; printf "
	           "kk > $2/timeout-1;"
	           "sleep 0.6; rm $1/x $2/crash-2; exec sleep 60",
	           "duration = 2.5s\ntrials = 1", REPLAYS);
	shell("$FUZZSTAT run plan.ini > log 2>&1 || { cat log; false; }; printf zz > deleted");
	assert_string_equal(read_file("seeds/a"), "kv");
	assert_close(number_at(table("trials runs"), "", "final"), llvm_branches("seeds deleted"));
	assert_close(number_at(table("trials --hours 0.0002 runs"), "", "final"), llvm_branches("seeds"));
	Csv bugs = table("bugs runs");
	assert_int_equal(bugs.rows.count, 2);
	assert_true(strtod(column_of(bugs, "", "mean_s"), NULL) >= 0.95);
	assert_contains(run("$FUZZSTAT table bugs runs").out, "1 saved input that timed out");
	assert_string_equal(run("$FUZZSTAT pack -o p.tar.gz runs && $FUZZSTAT table bugs --format csv p.tar.gz").out,
	                    run("$FUZZSTAT table bugs --format csv runs").out);
}

TEST(seeds_count_however_they_are_handed_over_but_not_for_a_config_that_goes_without)
{
	build_replays();
	write_plan("exec sleep 60", "duration = 0.3s\ntrials = 1",
	           REPLAYS "[config literal]\ncommand = ./fuzzer {corpus} seeds\n"
	                   "[config without]\ncommand = ./fuzzer {corpus}\n");
	shell("$FUZZSTAT run plan.ini > log 2>&1; sed 's/ {seeds}//; s/runs/unsaid/' plan.ini > b.ini; $FUZZSTAT run b.ini "
	      "> log 2>&1");
	double seeds = llvm_branches("seeds");
	assert_string_equal(column_of(table("trials runs"), "", "final"), TEXT("%g %g 0", seeds, seeds));
	assert_close(number_at(table("trials unsaid"), "config=a", "final"), seeds);
}

TEST(keys_that_are_added_later_do_only_the_missing_work)
{
	build_replays();
	write_plan("sleep 0.1; printf zz > $1/x; printf 'H!' > $2/crash-1; printf 'B!' > $2/crash-2; exec sleep 60",
	           "duration = 0.5s\ntrials = 1", "");
	shell("$FUZZSTAT run plan.ini > log 2>&1");
	assert_refused("has a line `coverage = BINARY @@`", "$FUZZSTAT measure runs");
	shell("echo 'coverage = cov/t {args}' >> plan.ini");
	assert_contains(run("$FUZZSTAT run plan.ini").err, "1 trial to replay");
	shell("echo 'sanitizer = asan/t {args}' >> plan.ini; cd /; $FUZZSTAT crashes $OLDPWD/runs 2> $OLDPWD/log; cd "
	      "$OLDPWD; touch -d 2001-01-01 runs/a/t/01.coverage;"
	      "sed -i 's/trials = 1/trials = 2/' plan.ini; $FUZZSTAT run plan.ini > log 2>&1; $FUZZSTAT measure -o "
	      "cov.tar.gz runs 2> log; test runs/a/t/01.coverage -ot fuzzer");
	assert_string_equal(run("wc -l < launches").out, "2\n");
	double expected = llvm_branches("seeds runs/a/t/01/corpus");
	assert_string_equal(column_of(table("trials --strict runs cov.tar.gz"), "", "final"),
	                    TEXT("%g %g", expected, expected));
	assert_string_equal(column_of(table("bugs --depth 1 runs"), "", "found"), "2");
	assert_int_equal(table("bugs --depth 1 --ignore-frames '^fail$' runs").rows.count, 2);
	const char *name = text_at(table("bugs --depth 1 runs"), "", "bug");
	assert_string_equal(text_at(table("bugs --depth 1 --rename '%s=CVE-1' runs", name), "", "bug"), "CVE-1");
}

TEST(a_command_that_cannot_be_right_is_refused_before_the_first_trial)
{
	build_replays();
	write_plan("exec sleep 60", "duration = 0.3s\ntrials = 1", "coverage = cov/t @@ missing\n");
	assert_refused("seems not to read them", "$FUZZSTAT run plan.ini");
	write_plan("exec sleep 60", "duration = 0.3s\ntrials = 1", "sanitizer = cov/t @@\n");
	assert_refused("has no sanitizer", "$FUZZSTAT run plan.ini");
	shell("test ! -e launches");
	write_plan("exec sleep 60", "duration = 0.3s\ntrials = 1", "");
	assert_refused("no trial is usable", "$FUZZSTAT run plan.ini");
}

TEST(a_fuzzer_is_restarted_after_a_crash_unless_it_keeps_crashing_at_once)
{
	static const char script[] =
	    "n=$(wc -l < launches); echo $n > $1/$n; [ $n -lt 3 ] || exec sleep 60; echo $n > $2/crash-$n; exit 77";
	write_plan(script, "duration = 2s\ntrials = 1", "");
	shell("$FUZZSTAT run plan.ini > log 2>&1");
	assert_close(number_at(table("trials runs"), "ending=finished end_s=2", "restarts"), 2);
	shell("rm -r runs launches");
	write_plan(script, "duration = 2s\ntrials = 1\nrestart = no", "");
	assert_contains(run("$FUZZSTAT run plan.ini").out, "1 died");
	shell("rm -r runs launches");
	write_plan("echo > $2/crash-1; exit 77", "duration = 60s\ntrials = 1", "");
	assert_refused("a/t/01: it died with status 77, and was given up", "$FUZZSTAT run plan.ini");
	assert_true(strtol(run("wc -l < launches").out, NULL, 10) <= 20);
}

TEST(memory_and_cpu_are_results_and_lower_is_better)
{
	write_file("hog.c", "#include <stdlib.h>\n#include <string.h>\n#include <time.h>\n#include <unistd.h>\n"
	                    "int main(void) { fork(); memset(malloc(64 << 20), 1, 64 << 20); while (clock() < "
	                    "CLOCKS_PER_SEC / 5); pause(); }\n");
	write_plan("echo > $1/x; ./hog; :", "duration = 3s\ntrials = 1", "");
	shell("clang -w -O0 hog.c -o hog && $FUZZSTAT run plan.ini > log 2>&1");
	Csv trials = table("trials runs");
	assert_within(number_at(trials, "", "memory"), 128, 0.1);
	assert_true(number_at(trials, "", "cpu") > 0.3 && number_at(trials, "", "cpu") < 1.5);
	shell("{ echo config,trial,edges,rss; for i in 1 2 3 4 5; do echo old,$i,9$i,20$i; echo new,$i,9$i,10$i; done; } > "
	      "a.csv");
	assert_close(
	    number_at(table("summary --column memory=rss --metric memory a.csv"), "verdict=better", "median_config"), 103);
}

/* Past 40 trials, changes go to the journal. */
TEST(a_long_run_is_read_with_its_journal_and_ends_with_a_whole_manifest)
{
	write_plan("echo > $1/x; [ $(wc -l < launches) != 46 ] || { cp -R runs copy; sleep 0.2; }",
	           "duration = 60s\ntrials = 50", "");
	shell("$FUZZSTAT run --jobs 1 plan.ini > log 2>&1; test -s copy/journal.jsonl -a ! -e runs/journal.jsonl");
	assert_string_equal(run("grep -c '\"exited\"' runs/manifest.json").out, "50\n");
	assert_string_equal(column_of(table("trials copy"), "ending=running", "trial"), "46");
	shell("$FUZZSTAT bundle -o b.tar.gz copy 2> log; tar xf b.tar.gz");
	assert_string_equal(column_of(table("trials artifact/data.tar.gz"), "ending=running", "trial"), "46");
	assert_contains(run("sed -i s/runs/copy/ plan.ini; $FUZZSTAT run --jobs 1 plan.ini").err, "5 of 50 trials to run");
}

TEST(libfuzzer_and_afl_get_a_verdict_from_one_command)
{
	skip_unless("command -v afl-fuzz");
	unsetenv("LSAN_OPTIONS"); /* AFL++ refuses any but its own */
	build_replays();
	build_target("afl", "env AFL_QUIET=1 afl-clang-fast", "-DMAIN");
	build_target("libfuzzer", "clang -fsanitize=fuzzer-no-link", "-fsanitize=fuzzer");
	write_file("plan.ini", "[campaign]\noutput = runs\nmin_free = 1M\nduration = 2s\ntrials = 2\n"
	                       "[config afl]\ncommand = afl-fuzz -i {seeds} -o {out} -s {seed} -- {binary} {args}\nenv = "
	                       "AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1\n"
	                       "[config libfuzzer]\ncommand = nice {binary} -seed={seed} {seeds}\n"
	                       "[target t]\nbinary = {config}/t\nseeds = seeds\nargs = @@\n" REPLAYS);
	shell("$FUZZSTAT run plan.ini > log 2>&1 || { cat log; false; }; test \"$(ls seeds)\" = a; ! ls crash-* 2> "
	      "/dev/null");
	Csv trials = table("trials --short carry runs");
	assert_close(number_at(trials, "config=afl trial=01", "final"),
	             llvm_branches("seeds runs/afl/t/01/default/queue/id* runs/afl/t/.01/kept"));
	assert_close(number_at(trials, "config=libfuzzer trial=01", "final"),
	             llvm_branches("seeds runs/libfuzzer/t/01/corpus runs/libfuzzer/t/.01/kept"));
	assert_true(number_at(trials, "config=libfuzzer trial=01", "restarts") > 0);
	assert_lacks(column_of(trials, "", "flags"), "different-setup");
	Csv summary = table("summary --short carry runs");
	assert_true(known(number_at(summary, "metric=auc", "p")));
	assert_lacks(column_of(summary, "", "caveats"), "other-build");
	assert_contains(column_of(table("bugs runs"), "", "bug"), "abort:");
}

TEST(the_example_plans_run)
{
	shell("tar xf $FIXTURES/recorded/kv.tar.xz kv/src && mkdir -p build/cov build/asan && cp -R kv/src/seeds seeds && "
	      "cp kv/src/kv.dict json.dict &&"
	      "clang -fsanitize=fuzzer kv/src/kv.c -o build/cjson && clang -fsanitize=fuzzer " COVERAGE
	      " kv/src/kv.c -o build/cov/cjson &&"
	      "clang -g -fsanitize=fuzzer,address kv/src/kv.c -o build/asan/cjson");
	shell("$FUZZSTAT run --example libfuzzer | sed 's/24h/2s/; s/= 30/= 1/; s/^batch.*/min_free = 1M/; /^stop/d; "
	      "s,seeds/json,seeds,' > plan.ini;"
	      "$FUZZSTAT run plan.ini > log 2>&1 || { cat log; false; }");
	assert_true(number_at(table("trials --short carry --measurement branches runs"), "config=dict", "auc") > 0);
	assert_contains(run("$FUZZSTAT run --example afl | sed 's/= runs/= more/; s,seeds/json,seeds,; s/afl-fuzz/env/' > "
	                    "afl.ini; $FUZZSTAT run --dry-run afl.ini")
	                    .out,
	                "1,440 CPU-hours");
}

TEST(rust_panics_are_told_apart_without_a_sanitizer)
{
	skip_unless("command -v rustc");
	write_file("t.rs", "struct Head; impl Head { #[inline(never)] fn parse(&self, d: &[u8]) -> u8 {\nassert!(d[0] != "
	                   "b'a');\nd[9] } }\n"
	                   "fn main() { Head.parse(&std::fs::read(std::env::args().nth(1).unwrap()).unwrap()); }\n");
	write_plan("printf a > $2/crash-1; printf b > $2/crash-2; printf c > $2/crash-3; exec sleep 60",
	           "duration = 0.5s\ntrials = 1", "sanitizer = ./t @@\n");
	shell("rustc -g t.rs && $FUZZSTAT run plan.ini > log 2>&1 || { cat log; false; }");
	Csv bugs = table("bugs runs");
	assert_int_equal(bugs.rows.count, 2);
	assert_contains(column_of(bugs, "", "bug"), "t::Head::parse:");
}

TEST(an_earlier_table_of_crashes_keeps_its_names_alone_and_is_regrouped_beside_a_new_one)
{
	write_file(
	    "old.csv",
	    "config,target,trial,bug,time,outcome,crashes,end_s,depth,kind,stack\n"
	    "a,t,1,bad-access:walk:0ld0ld,5,found,1,60,3,SEGV,walk at t.c:5;walk at t.c:4;parse at t.c:9;main at t.c:12\n");
	write_file("new.csv", "config,target,trial,bug,time,outcome,crashes,end_s,depth,kind,stack,naming\n"
	                      "b,t,1,x,7,found,1,60,,SEGV,walk at t.c:5;parse at t.c:9;main at t.c:12,2\n");
	assert_string_equal(text_at(table("bugs old.csv"), "", "bug"), "bad-access:walk:0ld0ld");
	assert_string_equal(column_of(table("bugs old.csv new.csv"), "", "found"), "1 1");
}
