#include "tests/support/run.h"

#define HEADER_A \
	"# unix_time, cycles_done, cur_path, paths_total, pending_total, pending_favs, map_size, unique_crashes, " \
	"unique_hangs, max_depth, execs_per_sec"

static Csv trials_of(const char *sample)
{
	return table("trials $FIXTURES/formats/%s", sample);
}

TEST(every_dialect_of_plot_data_has_its_clock_and_unit)
{
	static const struct {
		const char *name, *header, *first, *last;
		double final, rate;
	} dialects[] = {
	    {"classic", HEADER_A, "1600000000, 0, 0, 1, 1, 1, 1.00%, 0, 0, 1, 9.00",
	     "1600000600, 0, 0, 2, 1, 1, 2.50%, 0, 0, 1, 9.00", 2.5, NAN},
	    {"2.68c", HEADER_A, "1600000000, 18446744073709551615, 0, 1, 1, 1, 2.50%, 0, 0, 1, 9.00, 1",
	     "1600000600, 0, 0, 2, 1, 1, 0.00%, 0, 0, 1, 0.00, 6000", 2.5, 10},
	    {"3.12c", HEADER_A ", total_execs, edges_found", "5000, 0, 0, 1, 1, 1, 1.00%, 0, 0, 1, 9.00, 50, 60",
	     "600000, 0, 0, 2, 1, 1, 2.50%, 0, 0, 1, 9.00, 6000, 70", 70, 10},
	    {"aflnet", HEADER_A ", n_nodes, n_edges", "1600000000, 0, 0, 1, 1, 1, 1.00%, 0, 0, 1, 9.00, 5, 6",
	     "1600000600, 0, 0, 2, 1, 1, 2.50%, 0, 0, 1, 9.00, 7, 8", 2.5, NAN},
	    {"aflnet-unnamed", HEADER_A, "1600000000, 0, 0, 1, 1, 1, 1.00%, 0, 0, 1, 9.00, 5, 6",
	     "1600000600, 0, 0, 2, 1, 1, 2.50%, 0, 0, 1, 9.00, 7, 8", 2.5, NAN},
	    {"winafl", HEADER_A, "13244473600, 0, 0, 1, 1, 1, 1.00%, 0, 0, 1, 9.00",
	     "13244474200, 0, 0, 2, 1, 1, 2.50%, 0, 0, 1, 9.00", 2.5, NAN},
	    {"libafl",
	     "# "
	     "relative_time,cycles_done,cur_item,corpus_count,pending_total,pending_favs,total_edges,saved_crashes,saved_"
	     "hangs,max_depth,execs_per_sec,execs_done,edges_found",
	     "15,0,0,1,1,1,900,0,0,1,150,150,60", "600,0,0,2,1,1,900,0,0,1,6000,6000,70", 70, 10},
	};
	EACH (dialect, dialects, COUNT_OF(dialects)) {
		write_file(TEXT("%s/run2.csv", dialect->name), "%s\n%s\n%s\n", dialect->header, dialect->first, dialect->last);
		Csv csv = table("trials %s", dialect->name);
		assert_close(number_at(csv, "", "end_s"), 600);
		assert_close(number_at(csv, "", "final"), dialect->final);
		assert_close(number_at(csv, "", "execs"), dialect->rate);
	}
}

TEST(instances_are_one_trial_with_summed_executions_and_the_highest_curve)
{
	assert_string_equal(column_of(table("trials $FIXTURES/recorded/parallel.tar.xz"), "", "final"),
	                    "1354 1367 1466 1645 1562 1578");
	write_afl_trial("out/first", 100, 1200, 10, "-M first -- ./t");
	write_afl_trial("out/second", 120, 1200, 30, "-S second -- ./t");
	Csv csv = table("trials out");
	assert_close(number_at(csv, "", "execs"), 40);
	assert_close(number_at(csv, "", "final"), 120);
}

TEST(time_in_which_no_instance_ran_does_not_count)
{
	static const int starts[] = {1600000000, 1600000500, 1700000000};
	for (int i = 0; i < 3; i++)
		write_file(TEXT("out/s%d/fuzzer_stats", i),
		           "start_time : %d\nrun_time : 1000\nexecs_done : 5000\nedges_found : 7\n"
		           "command_line : afl-fuzz -S s%d -- ./t\n",
		           starts[i], i);
	assert_close(number_at(table("trials out"), "", "end_s"), 2500);
	assert_close(number_at(table("trials out"), "", "execs"), 6);
}

TEST(a_map_size_past_100_percent_is_not_used)
{
	write_file("hier/plot_data", "%s\n%s\n%s\n", HEADER_A, "1600000000, 0, 0, 1, 1, 1, 131.00%, 0, 0, 1, 9.00",
	           "1600000600, 0, 0, 2, 1, 1, 144.00%, 0, 0, 1, 9.00");
	Csv csv = table("trials hier");
	assert_contains(csv.err, "passes 100%");
	assert_close(number_at(csv, "", "final"), NAN);
	write_file("hier/fuzzer_stats", "start_time : 1600000000\nrun_time : 600\nexecs_done : 9\nedges_found : 144\n");
	assert_string_equal(column_of(table("coverage hier"), "median=144", "unit"), "edges");
}

TEST(documents_that_quote_a_log_and_archives_of_inputs_are_no_trials)
{
	write_afl_trial("runs/a/t/1", 100, 1200, 10, NULL);
	shell("cp $FIXTURES/formats/libfuzzer.log runs/README.md; echo damaged > runs/a/t/1/queue.tar.gz");
	assert_string_equal(column_of(table("trials --strict runs"), "", "final"), "100");
	assert_string_equal(column_of(table("trials runs/README.md"), "", "format"), "libfuzzer");
}

TEST(fuzzer_stats_alone_gives_values_at_its_end_only)
{
	write_afl_trial("runs/a/t/1", 100, 3600, 10, "-- ./t");
	shell("rm runs/a/t/1/plot_data");
	assert_close(number_at(table("trials runs"), "", "final"), 100);
	assert_close(number_at(table("trials runs"), "", "auc"), NAN);
	assert_close(number_at(table("trials --hours 0.5 runs"), "", "final"), NAN);
}

TEST(libfuzzer_is_timed_by_its_runs_and_rates)
{
	Csv csv = trials_of("libfuzzer.log");
	assert_close(number_at(csv, "", "end_s"), 3600);
	assert_close(number_at(csv, "", "auc"), 20 * 0.5 + 40 * 0.5);
	assert_close(number_at(csv, "", "execs"), 100);
	assert_close(number_at(table("trials --measurement features $FIXTURES/formats/libfuzzer.log"), "", "final"), 60);
	assert_close(number_at(trials_of("libfuzzer-fork.log"), "", "final"), 8);
	assert_close(number_at(table("bugs $FIXTURES/formats/libfuzzer-fork.log"), "", "mean_s"), 5);
}

TEST(sources_without_an_end_last_until_the_hours_and_say_so)
{
	Csv honggfuzz = table("trials --hours 1 $FIXTURES/formats/honggfuzz.csv");
	assert_close(number_at(honggfuzz, "included=yes", "auc"), 120 * 0.5 + 200 * 0.5);
	assert_contains(honggfuzz.err, "no recorded end");
	assert_string_equal(column_of(trials_of("profuzzbench.csv"), "end_s=1800", "final"), "250 260");
	shell("mkdir -p results-pure-ftpd out-pure-ftpd-afl-net; cp $FIXTURES/formats/cov_over_time.csv out-*; tar czf "
	      "results-pure-ftpd/out-pure-ftpd-afl-net_7.tar.gz out-*");
	assert_close(number_at(table("trials results-pure-ftpd"), "config=afl-net target=pure-ftpd trial=7", "final"), 280);
	assert_close(number_at(table("trials --column edges=l_abs results-pure-ftpd"), "", "final"), 700);
}

TEST(fuzzbench_collapses_repeats_and_takes_zero_for_absent)
{
	shell("gzip -c $FIXTURES/formats/fuzzbench.csv > data.csv.gz");
	Csv csv = table("trials --metric bugs data.csv.gz");
	assert_string_equal(column_of(csv, "", "final"), "150 110 170 180");
	assert_string_equal(column_of(csv, "", "bugs"), "1 0 0 0");
	assert_contains(run("$FUZZSTAT data.csv.gz").out, "Final branches");
}

TEST(magma_misses_are_censored_at_the_recorded_or_given_length)
{
	assert_refused("--hours", "$FUZZSTAT table bugs $FIXTURES/formats/magma.json");
	shell("mkdir m; cp $FIXTURES/formats/magma.json m; echo TIMEOUT=1h > m/captainrc");
	Csv csv = table("bugs m");
	assert_close(number_at(csv, "bug=PNG001 config=afl", "mean_s"), (600 + 3600) / 2.0);
	assert_close(number_at(csv, "bug=PNG001 config=new", "speedup"), 2100.0 / 150);
	assert_string_equal(column_of(csv, "bug=PNG002", "reached"), "1 0");
	assert_string_equal(text_at(csv, "bug=PNG002 config=new", "p"), "");

	write_file("run/monitor/5", "PNG001_R,PNG001_T\n3,0\n");
	write_file("run/monitor/tmp", "PNG001_R,PNG001_T\n3,9\n");
	shell("cp $FIXTURES/formats/monitor run/monitor/10; cp run/monitor/10 run/monitor/100; mkdir -p "
	      "w/ar/afl/libpng/read/0; tar cf w/ar/afl/libpng/read/0/ball.tar -C run .; mv run w/ar/afl/libpng/read/1");
	csv = table("bugs w");
	assert_close(number_at(csv, "config=afl target=read bug=PNG001 n=2", "mean_s"), 10);
	assert_close(number_at(csv, "bug=PNG002 found=0", "mean_s"), 100);
}

TEST(tables_long_wide_and_of_bugs_are_read)
{
	assert_close(number_at(trials_of("table.csv"), "config=base trial=1", "auc"), 4025);
	Csv wide = trials_of("wide.csv");
	assert_string_equal(column_of(wide, "", "final"), "10 11 12 20 21 22 30 31 32");
	assert_contains(wide.err, "not run");
	assert_string_equal(column_of(table("bugs --hours 1 $FIXTURES/formats/bugs.csv"), "bug=A", "mean_s"), "2100 90");
	write_file("runs/afl/png.tsv", "Run\tb_abs\tscore\n1\t10\t7\n");
	write_file("runs/new/png.tsv", "Run\tb_abs\tscore\n1\t20\t8\n");
	assert_string_equal(column_of(table("trials --column edges=score runs"), "target=png", "final"), "7 8");
}

TEST(files_as_people_save_them_give_the_clean_numbers)
{
	static const char *const filters[] = {"sed 's/$/\\r/'",  "tr '\\n' '\\r'",    "{ printf '\\357\\273\\277'; cat; }",
	                                      "iconv -t UTF-16", "iconv -t UTF-16BE", "sed G",
	                                      "tr a-z A-Z"};
	static const char *const samples[] = {"table.csv", "plot_data", "fuzzer_stats", "fuzzbench.csv", "wide.csv"};
	EACH (sample, samples, COUNT_OF(samples)) {
		Csv clean = trials_of(*sample);
		EACH (filter, filters, COUNT_OF(filters)) {
			shell("%s < $FIXTURES/formats/%s > %s", *filter, *sample, *sample);
			Csv saved = table("trials %s", *sample);
			assert_string_equal(column_of(saved, "", "final"), column_of(clean, "", "final"));
			assert_string_equal(column_of(saved, "", "auc"), column_of(clean, "", "auc"));
		}
	}
	write_file("a.csv", "config;trial;edges\na;1;1.234\n");
	assert_refused("--decimal", "$FUZZSTAT a.csv");
	assert_close(number_at(table("trials --decimal comma a.csv"), "", "final"), 1234);
	write_file("b.csv", "config,trial,edges\nAFL,1,5\nafl,2,6");
	assert_contains(table("trials b.csv").err, "spelt almost alike");
}

TEST(percent_becomes_edges_only_with_a_known_map_size)
{
	for (int i = 1; i <= 2; i++) {
		write_file(
		    TEXT("runs/baseline/t/%d/plot_data", i), HEADER_A
		    "\n1600000000, 0, 0, 1, 1, 1, 1.00%%, 0, 0, 1, 9.00\n1600001200, 0, 0, 1, 1, 1, 2.00%%, 0, 0, 1, 9.00\n");
		write_afl_trial(TEXT("runs/new/t/%d", i), 1400 + i, 1200, 10, NULL);
	}
	Csv csv = table("summary --metric final runs");
	assert_string_equal(text_at(csv, "", "verdict"), "not-comparable");
	assert_string_equal(text_at(csv, "", "change_pct"), "");
	shell("for i in 1 2; do head -c 65536 /dev/zero > runs/baseline/t/$i/fuzz_bitmap; done");
	assert_close(number_at(table("summary --metric final runs"), "", "median_baseline"), 1311);
}

TEST(a_caption_names_only_the_units_that_were_read)
{
	write_file("a.csv", "config,target,trial,branches\nbaseline,t,1,5\nnew,t,1,6\nbaseline,u,1,\nnew,u,1,\n");
	const char *text = run("$FUZZSTAT table summary --metric final --format markdown a.csv").out;
	assert_contains(text, "Final branches against baseline");
	assert_contains(text, "n = 1 trial for");
}

TEST(text_before_magmas_json_is_named_as_the_fault)
{
	shell("(echo '// from the first run'; cat $FIXTURES/formats/magma.json) > m.json");
	assert_refused("line 1 is not valid JSON", "$FUZZSTAT table bugs --hours 1 m.json");
}

TEST(a_libfuzzer_log_with_stamps_is_timed_by_them)
{
	write_file("runs/a/1/log",
	           "[0.010s] INFO: Seed: 1\n"
	           "[0.250s] #2\tINITED cov: 10 ft: 10 corp: 1/1b exec/s: 0 rss: 30Mb\n"
	           "[40.500s] #9\tNEW    cov: 20 ft: 20 corp: 2/3b lim: 4 exec/s: 0 rss: 30Mb L: 2/2 MS: 1\n"
	           "[70.125s] ==7==ERROR: AddressSanitizer: SEGV on unknown address 0x0\n"
	           "[75.000s] SUMMARY: AddressSanitizer: SEGV a.c:1\n"
	           "[80.000s] INFO: Seed: 2\n"
	           "[85.000s] #2\tINITED cov: 30 ft: 30 corp: 1/1b exec/s: 0 rss: 30Mb\n"
	           "[99.000s] Done 9 runs in 19 second(s)\n");
	assert_close(number_at(table("bugs runs"), "", "mean_s"), 70.125);
	assert_close(number_at(table("trials runs"), "", "end_s"), 99);
	assert_close(number_at(table("trials --hours 0.0112 runs"), "", "final"), 10);
	assert_close(number_at(table("trials --hours 0.0113 runs"), "", "final"), 20);
}

TEST(rows_are_cut_if_they_lack_two_minutes_and_a_twentieth_of_the_run)
{
	static const struct {
		int rows_s, run_s;
		bool cut;
	} cases[] = {{1200, 1310, false}, {1200, 1330, true}, {12000, 12600, false}, {12000, 12700, true}};
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		write_afl_trial("runs/a/t/1", 500, cases[i].rows_s, 100, NULL);
		write_file("runs/a/t/1/fuzzer_stats",
		           "start_time : 1700000000\nrun_time : %d\nexecs_done : %d\nedges_found : 510\n", cases[i].run_s,
		           100 * cases[i].run_s);
		assert_int_equal(strstr(table("trials runs").err, "the rows stop at") != NULL, cases[i].cut);
	}
}
