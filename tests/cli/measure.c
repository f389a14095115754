#include "tests/support/run.h"

TEST(measure_on_the_same_binary_arrives_at_showmaps_own_count)
{
	skip_unless("command -v afl-clang-fast && command -v afl-fuzz");
	shell("AFL_QUIET=1 afl-clang-fast -O0 -o toy $FIXTURES/harness.c");
	unsetenv("LSAN_OPTIONS"); /* AFL++ refuses any but its own */
	write_file("seeds/a", "hello");
	shell("export AFL_SKIP_CPUFREQ=1 AFL_NO_AFFINITY=1 AFL_NO_UI=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1; mkdir -p "
	      "runs/afl/toy;"
	      "afl-fuzz -V 2 -s 1 -i seeds -o runs/afl/toy/1 -- ./toy @@ >/dev/null; afl-showmap -e -q -C -i "
	      "runs/afl/toy/1/default/queue -o map -- ./toy @@ >/dev/null");
	write_file("runs/afl/toy/1/default/queue/id:000900,time:1500,op:x", "!cr");
	write_file("runs/afl/toy/1/default/queue/id:000901,time:1600,op:x", "!ha");
	write_file("runs/afl/toy/1/default/queue/.hidden", "(((\x80");
	Run measured =
	    run("export TMPDIR=$(mktemp -d -p /dev/shm); trap 'rmdir $TMPDIR || exit 9' EXIT; $FUZZSTAT measure -o "
	        "neutral.csv --name neutral --rename toy=game --timeout 200 runs -- ./{target} @@ '; touch hacked'");
	assert_int_equal(measured.status, 0);
	assert_contains(measured.err, "1 crashed and 1 hung");
	Csv csv = table("trials --measurement neutral runs neutral.csv");
	assert_close(number_at(csv, "config=afl target=toy", "final"), strtod(run("wc -l < map").out, NULL));
	assert_string_equal(text_at(table("trials neutral.csv"), "inputs_lost=2 inputs_undated=0", "random_seed"), "1");
	shell("test ! -e hacked");
	shell("mkdir -p plain/a/t/1 && cp seeds/a plain/a/t/1 && $FUZZSTAT measure -o plain.csv plain -- ./toy &&"
	      "afl-showmap -e -q -o one -- ./toy < seeds/a");
	assert_close(number_at(table("trials plain.csv"), "", "final"), strtod(run("wc -l < one").out, NULL));
	assert_refused("afl-showmap", "PATH=/nowhere $FUZZSTAT measure -o a.csv runs -- ./toy");
	assert_refused("not instrumented", "$FUZZSTAT measure -o a.csv runs -- /bin/cat");
}

TEST(measure_says_what_is_missing_before_any_work)
{
	write_afl_trial("runs/a/t/1", 100, 1200, 10, NULL);
	assert_refused("write ./ before it", "$FUZZSTAT measure -o a.csv runs -- no-such-program");
	assert_refused("needs directories", "$FUZZSTAT measure -o a.csv @demo -- /bin/cat");
	assert_refused("-- BINARY", "$FUZZSTAT measure -o a.csv runs");
}
