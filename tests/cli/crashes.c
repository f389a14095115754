/* Bugs from stacks: by replaying saved crashes, and from what logs and FuzzBench report. */
#include "tests/support/run.h"

static void write_crashes(const char *id, const char *inputs)
{
	write_afl_trial(TEXT("runs/%s", id), 100, 1200, 10, NULL);
	NameList list = names_split(&scratch, inputs, ' ');
	for (size_t i = 0; i < list.count; i++)
		write_file(TEXT("runs/%s/crashes/id:%06zu,sig:06,time:%zu000,op:havoc", id, i, 10 * (i + 1)), "%s", list.at[i]);
}

/* The one name in the table that starts so. */
static const char *bug_like(Csv csv, const char *start)
{
	NameList names = names_split(&scratch, column_of(csv, "", "bug"), ' '), matching = {0};
	names_sort(&names);
	VEC_EACH (name, names)
		if (text_starts(*name, start))
			VEC_PUSH(&scratch, matching, *name);
	REQUIRE(matching.count == 1, "%zu bugs are like %s among %s", matching.count, start,
	        names_join(&scratch, names, " "));
	return matching.at[0];
}

static const char *found_by(Csv csv, const char *start, const char *column)
{
	return column_of(csv, TEXT("outcome=found bug=%s", bug_like(csv, start)), column);
}

static Csv replay(const char *arguments)
{
	Run replayed = run("$FUZZSTAT crashes -o bugs.csv %s", arguments);
	REQUIRE(replayed.status == 0, "%s", replayed.err);
	Csv csv = parse_csv(read_file("bugs.csv"));
	csv.err = replayed.err;
	return csv;
}

TEST(one_fault_stays_one_bug_and_no_crash_is_dropped)
{
	shell("clang++ -w -g -fsanitize=address -DMAIN -o crasher $FIXTURES/targets/crasher.cc");
	write_crashes("base/t/1", "nnn e x h");
	write_crashes("base/t/2", "");
	write_crashes("new/t/1", "o ffff ff a 1 2");
	write_crashes("new/t/2", "d");
	Csv csv = replay("--timeout 1500 runs -- ./crasher @@");
	assert_contains(csv.err, "stacks only approximate bugs");
	assert_string_equal(found_by(csv, "bad-access:store:", "kind"), "heap-buffer-overflow SEGV");
	assert_string_equal(found_by(csv, "bad-access:store:", "time"), "10 20");
	assert_string_equal(found_by(csv, "bad-access:store:", "base64"), "bm5u ZmY="); /* nnn, and ff */
	assert_string_equal(found_by(csv, "stack-overflow:even:", "config"), "base new");
	assert_contains(found_by(csv, "abort:check:", "stack"), "crasher.cc:49");
	assert_contains(text_at(csv, "outcome=not-reproduced", "input"), "base/t/1/crashes/id:000002");
	assert_contains(text_at(csv, "outcome=timed-out", "input"), "base/t/1/crashes/id:000003");
	assert_string_equal(column_of(csv, "config=new trial=1 outcome=found", "crashes"), "1 1 1 2 1");

	assert_string_equal(column_of(table("trials bugs.csv"), "", "start"), column_of(table("trials runs"), "", "start"));
	Csv bugs = table("bugs runs bugs.csv");
	const char *division = bug_like(bugs, "division:divide:");
	assert_close(number_at(bugs, TEXT("config=new bug=%s n=2 found=1", division), "mean_s"), (10 + 1200) / 2.0);
	assert_contains(bugs.err, "2 saved crashes did not reproduce");
	assert_string_equal(column_of(table("bugs bugs.csv"), "", "mean_s"), column_of(bugs, "", "mean_s"));
	shell("$FUZZSTAT plot survival --bug %s runs bugs.csv > /dev/null", division);
	assert_refused("--depth has no effect", "$FUZZSTAT gate --metric bugs --depth 2 runs bugs.csv");
	assert_refused("--ignore-frames has no effect", "$FUZZSTAT table bugs --ignore-frames store bugs.csv");
	assert_string_equal(column_of(table("bugs --depth 3 bugs.csv"), "", "mean_s"), column_of(bugs, "", "mean_s"));
	write_file("a.study",
	           "{\"fuzzstat_study\": 1, \"sources\": [\"runs\", \"bugs.csv\"], \"settings\": {\"depth\": \"2\"}}");
	assert_contains(table("bugs --study a.study").err, "--depth has no effect");
	assert_refused("--strict", "$FUZZSTAT table bugs --strict --study a.study");

	/* Another sanitizer, another driver and another depth. */
	shell("rm -r runs/base/t/1/crashes; clang++ -w -g -fsanitize=fuzzer,undefined -o harness "
	      "$FIXTURES/targets/crasher.cc");
	Csv undefined = replay("runs -- ./harness");
	assert_string_equal(bug_like(undefined, "division:"), division);
	assert_string_equal(bug_like(undefined, "abort:"), bug_like(csv, "abort:"));
	assert_string_equal(found_by(replay("--depth 1 runs -- ./crasher"), "bad-access:copy", "crashes"), "2");
	shell("cp bugs.csv runs; $FUZZSTAT crashes --depth 2 -o again.csv runs -- ./crasher 2> log; rm runs/bugs.csv");
	assert_refused("no sanitizer", "$FUZZSTAT crashes -o none.csv runs -- /bin/cat @@");
	shell("test ! -e none.csv");
}

TEST(on_kv_a_replay_and_the_logs_give_bug_div_one_name)
{
	shell("tar -xf $FIXTURES/recorded/kv.tar.xz && clang -g -fsanitize=address -DMAIN kv/src/kv.c -o kv.asan");
	Csv csv = replay("kv/afl -- ./kv.asan @@"), logs = table("bugs kv/libfuzzer");
	assert_string_equal(found_by(csv, "division:bug_div", "trial"), "t3 t4");
	assert_string_equal(found_by(csv, "division:bug_div", "time"), "54.157 69.702");
	assert_string_equal(column_of(logs, TEXT("bug=%s", bug_like(csv, "division:bug_div")), "found"), "4 5");
	assert_string_equal(column_of(logs, TEXT("bug=%s", bug_like(logs, "bad-access:bug_null")), "found"), "1 0");
	assert_string_equal(bug_like(table("bugs kv/libfuzzer-fork"), ""), "first-crash"); /* those logs have no frames */

	/* A trial whose crash was not copied is unknown, and no miss. */
	shell("rm kv/afl/dict/kv/t3/default/crashes/id*");
	assert_contains(replay("kv/afl -- ./kv.asan @@").err, "not at hand");
	assert_close(number_at(table("bugs kv/afl bugs.csv"), "config=dict", "n"), 4);
}

TEST(fuzzbenchs_crash_keys_name_bugs_and_its_own_count_stands)
{
	write_file("data.csv",
	           "fuzzer,benchmark,trial_id,time,edges_covered,crash_key,bugs_covered\n"
	           "a,png,1,900,5,\"Heap-buffer-overflow\nREAD 4:read\nmain\n\",1\n"
	           "a,png,1,1800,5,\"Segv on unknown address:read\nload\n\",1\n"
	           "a,png,2,1800,5,,0\nb,png,3,1800,5,\"Null-dereference READ:read\nmain\n\",1\nb,png,4,1800,5,,0\n");
	assert_string_equal(column_of(table("bugs --depth 1 data.csv"), "bug=bad-access:read", "mean_s"), "1350 1800");
	assert_int_equal(table("bugs data.csv").rows.count, 4);
	assert_string_equal(column_of(table("trials --metric bugs data.csv"), "", "bugs"), "1 0 1 0");
}

TEST(libfuzzers_artifacts_are_timed_by_their_dates_unless_a_copy_lost_those)
{
	shell("clang++ -w -g -fsanitize=fuzzer,address -o harness $FIXTURES/targets/crasher.cc");
	for (int trial = 1; trial <= 2; trial++) {
		write_file(TEXT("runs/a/t/%d/fuzz.log", trial),
		           "INFO: -fork=1: fuzzing in separate process(s)\n"
		           "#50: cov: 5 ft: 9 corp: 2 exec/s 9 oom/timeout/crash: 0/0/0 time: 5s job: 1 dft_time: 0\n"
		           "#900: cov: 7 ft: 12 corp: 3 exec/s 9 oom/timeout/crash: 0/0/2 time: 100s job: 2 dft_time: 0\n"
		           "INFO: exiting: 0 time: 100s\n");
		write_file(TEXT("runs/a/t/%d/crash-1", trial), "d");
		write_file(TEXT("runs/a/t/%d/crash-2", trial), "dd");
	}
	shell("touch -d @5100 runs/a/t/*/*; touch -d @5040 runs/a/t/1/crash-1; touch -d @5030 runs/a/t/1/crash-2");
	Csv csv = replay("runs -- ./harness");
	assert_close(number_at(csv, "trial=1 size=1", "time"), 30);
	assert_string_equal(text_at(csv, "trial=2 outcome=found", "time"), "");
	assert_close(number_at(table("bugs runs bugs.csv"), "found=1", "n"), 1);
}
