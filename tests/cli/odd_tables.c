/* Tables and file names that invite a wrong reading. */
#include "tests/support/run.h"

/* Two configs of two runs. Each line gets the config, the run and the run's value, which are 11, 12, 21 and 22. */
static const char *for_each_run(const char *pattern)
{
	const char *text = "";
	for (int i = 0; i < 4; i++)
		for (const char *at = pattern; *at; at++)
			text = *at == 'C'   ? TEXT("%s%s", text, i < 2 ? "afl" : "mine")
			       : *at == 'N' ? TEXT("%s%d", text, i % 2 + 1)
			       : *at == 'V' ? TEXT("%s%d", text, 11 + 10 * (i / 2) + i % 2)
			                    : TEXT("%s%c", text, *at);
	return text;
}

static Csv read_runs(const char *options, const char *header, const char *pattern)
{
	write_file("a.csv", "%s\n%s", header, for_each_run(pattern));
	return table("trials %s a.csv", options);
}

static void assert_four_runs(Csv csv, double end_s)
{
	assert_string_equal(column_of(csv, "", "config"), "afl afl mine mine");
	assert_string_equal(column_of(csv, "", "final"), "11 12 21 22");
	assert_close(number_at(csv, "config=mine final=22", "end_s"), end_s);
}

TEST(a_row_of_units_gives_the_clock_its_unit)
{
	Csv csv = read_runs("--strict", "fuzzer,run,time,edges\n,,min,count", "C,N,0,1\nC,N,60,V\n");
	assert_four_runs(csv, 3600);
	assert_contains(csv.err, "a.csv:2: the row is taken for the units");
	assert_four_runs(read_runs("--strict", "who,run,elapsed,score\n,,[h],[points]", "C,N,0,1\nC,N,2,V\n"), 7200);
	write_file("upright.csv", "name,unit,afl-1,afl-2,mine-1,mine-2\ncoverage,edges,11,12,21,22\n"
	                          "crashes,count,0,0,0,1\ntime,h,2,2,2,2\n");
	assert_four_runs(table("trials --strict upright.csv"), 7200);
}

TEST(times_may_stand_in_the_header)
{
	Csv csv = read_runs("", "fuzzer,run,cov_10min,cov_1h,cov_24h", "C,N,1,5,V\n");
	assert_four_runs(csv, 86400);
	assert_string_equal(column_of(table("trials --hours 1 a.csv"), "", "final"), "5 5 5 5");
}

TEST(trials_are_found_without_a_column_of_their_own)
{
	Csv csv = read_runs("", "fuzzer,time,edges", "C,0,1\nC,30,5\nC,60,V\n");
	assert_four_runs(csv, 60);
	assert_contains(csv.err, "wherever the clock starts again");
	assert_four_runs(read_runs("", "run_id,time,edges", "C-N,0,1\nC-N,60,V\n"), 60);
	assert_four_runs(read_runs("", "campaign_id,fuzzer,time,edges", "V,C,0,1\nV,C,60,V\n"), 60);
	write_file("a.csv", "fuzzer,time,edges\n%s", for_each_run("C_N,0,1\nC_N,60,V\n"));
	assert_refused("--column config=fuzzer.1 --column target=-", "$FUZZSTAT a.csv");
	assert_four_runs(table("trials --column config=fuzzer.1 --column target=- a.csv"), 60);
	assert_string_equal(column_of(table("trials --column config=fuzzer a.csv"), "", "config"),
	                    "afl_1 afl_2 mine_1 mine_2");
}

TEST(a_coverage_that_is_mostly_minus_one_gives_way)
{
	Csv csv = read_runs("--strict", "fuzzer,run,edges_found,line_cov", "C,N,-1,V\n");
	assert_four_runs(csv, NAN);
	assert_contains(csv.err, "the coverage is line_cov");
}

TEST(executions_that_grow_with_a_runs_length_are_no_rate)
{
	write_file("a.csv", "fuzzer,run,duration,execs,edges\nafl,1,100,5000,7\nafl,2,10,500,7\nafl,3,40,2000,7\n"
	                    "afl,4,20,1000,7\n");
	assert_string_equal(column_of(table("trials a.csv"), "", "execs"), "50 50 50 50");
}

TEST(a_time_that_is_no_clock_is_the_time_to_a_bug)
{
	Csv csv = read_runs("--hours 1", "fuzzer,run,defect,time", "C,N,x,V\nC,N,y,\n");
	assert_contains(csv.err, "defect is taken for the bug");
	assert_string_equal(column_of(csv, "", "bugs"), "1 1 1 1");
	write_file("coded.csv", "fuzzer,seed,mutant,time,status\n%s", for_each_run("C,N,1,900,0\nC,N,2,V,1\n"));
	assert_refused("--column bug=mutant", "$FUZZSTAT coded.csv");
	assert_string_equal(column_of(table("trials --hours 1 --column bug=mutant coded.csv"), "", "bugs"), "2 2 2 2");
	assert_string_equal(column_of(read_runs("--hours 0.25", "fuzzer,run,time_to_crash_min", "C,N,V\n"), "", "bugs"),
	                    "1 1 0 0");
}

TEST(means_are_no_trials)
{
	write_file("errors.csv", "subject,timeout,k,time\npng,1800,100,1.6 (+/- 0.2)\nxml,1800,100,2.5 ± 0.1\n");
	assert_refused("only summaries", "$FUZZSTAT errors.csv");
	write_file("band.csv", "time,min,max,middle\n0,1,3,2\n60,5,9,6\n");
	assert_refused("only summaries", "$FUZZSTAT band.csv");
	shell("mkdir runs; %s", for_each_run("printf 'time,edges\\n0,1\\n60,V\\n' > runs/C_N.csv; "));
	write_file("runs/afl_mean.csv", "time,edges\n0,1\n60,11.5\n");
	assert_four_runs(table("trials runs"), 60);
	assert_contains(run("$FUZZSTAT table sources runs").out, "the means of several runs");
}

TEST(rows_that_no_column_parts_are_refused_with_the_remedy)
{
	write_file("a.csv", "fuzzer,target,run,limit,x,y\n%s", for_each_run("C,t,N,60,V,1\nC,t,N,90,1V,2\n"));
	assert_refused("--column config=config+limit", "$FUZZSTAT a.csv");
	Csv csv = table("trials --column edges=x --column config=config+limit a.csv");
	assert_string_equal(column_of(csv, "config=mine:90", "final"), "121 122");
}

TEST(a_log_of_finds_is_one_curve_and_its_cut_copy_is_skipped)
{
	const char *rows = "";
	for (int i = 0; i < 12; i++)
		rows = TEXT("%s%d,%d,input%c\n", rows, 1700000000 + 10 * (i / 2), 100 + i, 'a' + i);
	write_file("runs/afl/stats.csv", "time,edges,input\n%s1700000060,200,last\n", rows);
	write_file("runs/afl/stats_cut.csv", "time,edges,input\n0,0,none\n%s", rows);
	Csv csv = table("trials --strict runs");
	assert_string_equal(column_of(csv, "", "final"), "200");
	assert_close(number_at(table("trials runs/afl/stats_cut.csv"), "final=111", "end_s"), 50);
}

TEST(columns_without_a_header_go_by_their_places)
{
	shell("%s", for_each_run("mkdir -p runs/cov_C; printf '2024-05-0N_10:00:00,9,1\\n2024-05-0N_10:01:00,3,V\\n' > "
	                         "runs/cov_C/coverage_2024-05-0N_10:00:V; "));
	assert_refused("--column edges=column3", "$FUZZSTAT runs");
	Csv csv = table("trials --column edges=column3 runs");
	assert_string_equal(column_of(csv, "config=cov_mine end_s=60", "final"), "21 22");
}

TEST(each_fuzzer_may_write_its_curves_in_its_own_way)
{
	static const char *const targets[] = {"drone_", "plc_"};
	for (int i = 0; i < 8; i++) {
		int target = i / 2 % 2, value = 100 + 1000 * target + i;
		if (i < 4)
			write_file(TEXT("runs/afl_data/afl_%s%d.data", targets[target], i % 2), "time\tblocks\n0\t1\n900\t%d\n",
			           value);
		else
			write_file(TEXT("runs/mine_data/mine_%s%d.data", target ? "plc" : targets[0], i % 2),
			           "{'0': 1, '400': 5, '900': %d}", value);
	}
	Csv csv = table("trials runs");
	assert_string_equal(column_of(csv, "target=plc", "final"), "1102 1103 1106 1107");
	assert_contains(csv.err, "it is taken to be blocks");
	assert_string_equal(column_of(table("trials runs/afl_data runs/mine_data"), "target=drone", "config"),
	                    "afl_data afl_data mine_data mine_data");
	write_file("runs/load/cpu.data", "{'0': 90, '400': 5, '900': 70}");
	assert_int_equal(table("trials runs").rows.count, 8);
}

TEST(experiments_that_never_meet_are_one)
{
	const char *text = "fuzzer,benchmark,trial_id,time,edges_covered,experiment\n";
	static const char *const rows[] = {"png,1,900,10,may-png", "xml,2,900,20,may-xml", "png,3,900,11,june-png",
	                                   "xml,4,900,21,june-xml", "lua,5,900,30,other"};
	EACH (row, rows, COUNT_OF(rows))
		text = TEXT("%safl,%s\n", text, *row);
	write_file("data.csv", "%s", text);
	Csv csv = table("trials data.csv");
	assert_string_equal(column_of(csv, "config=afl:may-*", "final"), "10 20");
	assert_string_equal(column_of(csv, "config=afl:june-*", "final"), "11 21");
	assert_string_equal(column_of(csv, "config=afl", "final"), "30");
}

TEST(tables_without_trial_ids_may_share_a_target)
{
	const char *const names[] = {"a b c both", "both x y z"};
	for (int file = 0; file < 2; file++) {
		const char *text = "fuzzer,program,edges\n";
		NameList targets = names_split(&scratch, names[file], ' ');
		VEC_EACH (target, targets)
			text = TEXT("%s%s", text, for_each_run(TEXT("C,%s,%dV\n", *target, file + 1)));
		write_file(TEXT("set/%s.csv", file ? "wide" : "deep"), "%s", text);
	}
	Csv csv = table("trials set");
	assert_int_equal(csv.rows.count, 32);
	assert_contains(csv.err, "the layout is a guess");
	csv = table("trials --column config=fuzzer --column target=program set");
	assert_string_equal(column_of(csv, "config=afl target=both", "trial"), "deep:1 deep:2 wide:1 wide:2");
}

TEST(other_spellings_do_not_mislead_the_solver)
{
	write_file("a.csv", "who,what,run,edges\nafl,png,1,10\nafl,png,2,11\nafl,xml,1,110\nafl,xml,2,111\n"
	                    "mine,PNG,1,20\nmine,PNG,2,21\nmine,XML,1,121\nmine,XML,2,122\n");
	Csv csv = table("trials a.csv");
	assert_string_equal(column_of(csv, "target=PNG", "config"), "afl afl mine mine");
	assert_contains(csv.err, "'png' is taken for another spelling of 'PNG'");
	write_file("b.csv", "fuzzer,target,run,edges\nafl,http,1,10\nafl,http,2,11\nmine,http_eth,1,12\n");
	assert_contains(table("trials b.csv").err, "--rename http_eth=http");
}

TEST(builds_of_one_program_may_be_configs_and_a_first_run_may_lack_its_number)
{
	static const char *const builds[] = {"", "_asan", "_qemu", "_loop"};
	EACH (build, builds, COUNT_OF(builds))
		write_afl_trial(TEXT("builds/findings%s", *build), 500 + (int)(build - builds), 1200, 10,
		                TEXT("afl-fuzz -- ./png%s", *build));
	Csv csv = table("trials builds");
	assert_string_equal(column_of(csv, "", "config"), "findings findings_asan findings_loop findings_qemu");
	write_afl_trial("runs/out", 500, 1200, 10, "afl-fuzz -- ./png");
	write_afl_trial("runs/out1", 510, 1200, 11, "afl-fuzz -- ./png");
	assert_string_equal(column_of(table("trials runs"), "", "trial"), "out out1");
}

TEST(a_trials_number_may_lead_its_name)
{
	for (int i = 0; i < 6; i++)
		write_afl_trial(TEXT("runs/%s/%d.out", i < 3 ? "slow" : "quick", i % 3), 500 + i, 1200, 10 + i, NULL);
	Csv csv = table("trials runs");
	assert_string_equal(column_of(csv, "config=slow", "trial"), "0.out 1.out 2.out");
	assert_lacks(text_at(table("readings runs"), "status=in-force", "terms"), "counters");
}
