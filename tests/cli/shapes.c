/* Tables, workbooks, JSON and logs of fuzzers that no reader knows by name, and the producers on top of them. */
#include "tests/support/run.h"

TEST(each_producers_sample_is_two_configs_of_two_trials)
{
	/* The last values of a/tgt/1, as its file has them. */
	static const struct {
		const char *name, *metric;
		double value, end_s;
	} samples[] = {
	    {"centipede", "final", 805, 240},   {"echidna", "final", 805, 3},       {"fuzzilli", "final", 10.1, NAN},
	    {"gcovr-csv", "final", 30, NAN},    {"gcovr-json", "final", 30, NAN},   {"go", "corpus", 10, 12},
	    {"jqf", "final", 805, 180},         {"jqf-fast", "final", 805, 180},    {"kafl", "final", 805, 240},
	    {"lcov", "final", 1, NAN},          {"libafl-json", "final", 805, 240}, {"libafl-log", "final", 805, 240},
	    {"libafl-toml", "final", 801, 240}, {"llvmcov", "final", 1, NAN},       {"medusa", "final", 805, 4},
	    {"syz-bench", "final", 50005, 240}, {"syz-log", "final", 50005, 180},   {"testbed", "final", 50000, 240}};
	shell("cp -R --no-preserve=mode $FIXTURES/examples/formats .; find formats -exec touch -d 2020-01-01 {} +");
	EACH (sample, samples, COUNT_OF(samples)) {
		Csv csv = table("trials --strict --metric %s formats/%s", sample->metric, sample->name);
		const char *first = text_equal(sample->name, "testbed") ? "config=a trial=0" : "config=a target=tgt trial=1";
		REQUIRE(text_equal(column_of(csv, "included=yes", "config"), "a a b b"), "%s gives %s", sample->name,
		        column_of(csv, "", "config"));
		assert_close(number_at(csv, first, sample->metric), sample->value);
		assert_close(number_at(csv, first, "end_s"), sample->end_s);
	}
	assert_close(number_at(table("trials --measurement lines formats/gcovr-csv"), "config=a trial=1", "final"),
	             51 + 31);
	assert_close(number_at(table("trials --metric crashes formats/kafl"), "config=a trial=1", "crashes"), 1);
	assert_close(number_at(table("trials formats/jqf"), "config=a trial=1", "execs"), 4400 / 180.0);
	assert_close(
	    number_at(table("trials --column edges=valid_covered_probes formats/jqf"), "config=a trial=1", "final"), 700);
	assert_contains(run("$FUZZSTAT formats/go").out, "Corpus size");
}

static const char *finals_of(const char *name, const char *text)
{
	write_file(name, "%s", text);
	Csv csv = table("trials %s", name);
	NameList ids = {0};
	VEC_EACH (row, csv.rows)
		VEC_PUSH(&scratch, ids,
		         TEXT("%s/%s/%s=%s", row->at[0], row->at[1], row->at[2], row->at[names_find(csv.header, "final")]));
	return names_join(&scratch, ids, " ");
}

TEST(tables_of_any_shape_give_their_trials)
{
	static const char *const cases[][2] = {
	    {"run,afl,mine\n1,10,20\n2,11,21\n", "afl/a/1=10 afl/a/2=11 mine/a/1=20 mine/a/2=21"},
	    {"target,afl_1,afl_2,mine_1,mine_2\npng,10,11,20,21\n",
	     "afl/png/1=10 afl/png/2=11 mine/png/1=20 mine/png/2=21"},
	    {"target,fuzzer,1,2,mean\npng,afl,10,11,10.5\n,mine,20,21,20.5\n",
	     "afl/png/1=10 afl/png/2=11 mine/png/1=20 mine/png/2=21"},
	    {",afl,,mine,\n,1,2,1,2\npng,10,11,20,21\nTotal,10,11,20,21\n",
	     "afl/png/1=10 afl/png/2=11 mine/png/1=20 mine/png/2=21"},
	    {"| fuzzer | run | edges |\n|---|---|---|\n| afl | 1 | 10 |\n| afl | 2 | 11 |\n", "afl/a/1=10 afl/a/2=11"},
	    {"fuzzer  run  edges\nafl     1    10\nafl     2    11\n", "afl/a/1=10 afl/a/2=11"},
	    {"fuzzer,run,time,edges,phase\nafl,1,0,5,det\nafl,1,60,10,havoc\nafl,2,0,5,det\nafl,2,60,11,havoc\n",
	     "afl/a/1=10 afl/a/2=11"},
	    {"fuzzer,threads,run,time,edges\nafl,1,1,0,5\nafl,1,1,60,10\nafl,1,2,0,5\nafl,1,2,60,11\nafl,8,1,0,5\nafl,8,1,"
	     "60,20\nafl,8,2,0,5\nafl,8,2,60,21\n",
	     "afl:1/a/1=10 afl:1/a/2=11 afl:8/a/1=20 afl:8/a/2=21"},
	    {"fuzzer,run,metric,value\nafl,1,lines,50\nafl,1,branches,10\nafl,2,lines,51\nafl,2,branches,11\n",
	     "afl/a/1=10 afl/a/2=11"},
	};
	EACH (one, cases, COUNT_OF(cases))
		assert_string_equal(finals_of("a.csv", (*one)[0]), (*one)[1]);
	write_file("means.csv", "time,mean,std\n0,5,1\n60,9,2\n");
	assert_refused("only summaries", "$FUZZSTAT means.csv");
}

TEST(json_of_any_nesting_gives_its_trials)
{
	static const char *const shapes[] = {
	    "{\"afl\": {\"png\": {\"1\": 10, \"2\": 11}}}",
	    "{\"afl\": {\"png\": [[1, 5, 10], [2, 6, 11]]}}",
	    "{\"afl\": {\"png\": [[[0, 1], [60, 5], [120, 10]], [[0, 1], [60, 5], [120, 11]]]}}",
	    "{\"afl\": {\"png\": {\"1\": {\"0\": 1, \"600\": 5, \"1200\": 10}, \"2\": {\"0\": 1, \"600\": 5, \"1200\": "
	    "11}}}}",
	    "[{\"fuzzer\": \"afl\", \"target\": \"png\", \"stats\": {\"edges\": 10}}, {\"fuzzer\": \"afl\", \"target\": "
	    "\"png\", \"stats\": {\"edges\": 11}}]",
	    "{\"fuzzer\": \"afl\", \"target\": \"png\", \"runs\": [{\"time\": [0, 60], \"cov\": [1, 10]}, {\"time\": [0, "
	    "60], \"cov\": [1, 11]}]}",
	    ("{\"tool\": \"afl\", \"program\": \"png\", \"run\": 1, \"t\": 0, \"edges\": 1}\n{\"tool\": \"afl\", "
	     "\"program\": \"png\", \"run\": 2, \"t\": 0, \"edges\": 1}\n"
	     "{\"tool\": \"afl\", \"program\": \"png\", \"run\": 1, \"t\": 9, \"edges\": 10}\n{\"tool\": \"afl\", "
	     "\"program\": \"png\", \"run\": 2, \"t\": 9, \"edges\": 11}\n{\"tool\": \"a"),
	};
	EACH (shape, shapes, COUNT_OF(shapes))
		assert_string_equal(finals_of("results.json", *shape), "afl/png/1=10 afl/png/2=11");
	write_file("curve.json", "%s", shapes[1]);
	assert_contains(table("trials curve.json").err, "--step SECONDS");
	assert_close(number_at(table("trials --step 1800 curve.json"), "trial=1 end_s=3600", "auc"),
	             (1 + 5) / 4.0 + (5 + 10) / 4.0);
}

TEST(dates_in_any_spelling_are_a_clock)
{
	static const char *const pairs[][2] = {{"2025-05-06T23:30:00Z", "2025-05-07T02:30:00+02:00"},
	                                       {"2025/05/06 23:30", "2025/05/07 00:30"},
	                                       {"05/06/2025 11:30:00 PM", "05/07/2025 12:30:00 AM"},
	                                       {"06/05/2025 23:30", "07/05/2025 00:30"},
	                                       {"06.05.2025 23:30:00.5", "07.05.2025 00:30:00.5"},
	                                       {"Tue May  6 23:30:00 2025", "Wed May  7 00:30:00 2025"},
	                                       {"1746574200000", "1746577800000"},
	                                       {"0:00:00", "1:00:00"},
	                                       {"23:30:00", "00:30:00"},
	                                       {"0s", "1h0m0s"}};
	EACH (pair, pairs, COUNT_OF(pairs)) {
		write_file("1.csv", "time,edges\n%s,100\n%s,200\n", (*pair)[0], (*pair)[1]);
		Csv csv = table("trials --strict 1.csv");
		REQUIRE(text_equal(column_of(csv, "end_s=3600", "auc"), "150"), "%s gives an end of %s", (*pair)[0],
		        column_of(csv, "", "end_s"));
	}
}

TEST(a_workbook_has_a_config_on_each_sheet_and_its_summary_is_none)
{
	Csv csv = table("summary --metric final $FIXTURES/formats/workbook.xlsx");
	assert_close(number_at(csv, "horizon_s=3600 n_config=3 median_baseline=101", "median_config"), 111);
	assert_contains(csv.err, "the sheet Summary");
	shell("head -c 3000 $FIXTURES/formats/workbook.xlsx > cut.xlsx");
	assert_refused("cut.xlsx: the workbook is cut", "$FUZZSTAT cut.xlsx");
}

TEST(a_number_that_is_no_coverage_keeps_its_name)
{
	write_file("a.csv", "config,trial,time,reward\nbaseline,1,0,1\nbaseline,1,60,5\n");
	Csv csv = table("coverage a.csv");
	assert_string_equal(text_at(csv, "", "unit"), "reward");
	assert_contains(csv.err, "more of it is taken to be better");
}

TEST(an_option_that_has_no_effect_says_so)
{
	write_afl_trial("runs/a/t/1", 100, 1200, 10, NULL);
	static const char *const roles[] = {"edges", "config", "seed"};
	EACH (role, roles, COUNT_OF(roles))
		assert_refused("no column or key 'x'", "$FUZZSTAT --column %s=x runs", *role);
	assert_refused("--layout has no effect", "$FUZZSTAT --layout '{config}/x' $FIXTURES/formats/table.csv");
	assert_refused("no column or key 'x'", "$FUZZSTAT --column config=x $FIXTURES/formats/table.csv");
	assert_refused("no config 'x'", "$FUZZSTAT --map-size x=5 runs");
}

TEST(text_is_decoded_and_what_is_no_text_is_named)
{
	write_file("a.csv", "config,target,trial,edges\nAFL\x96new \x93x\x94,gr\xf6\xdf"
	                    "e,1,5\n");
	assert_close(number_at(table("trials --configs 'AFL–new “x”' a.csv"), "target=größe", "final"), 5);
	shell("(echo config,target,trial,edges; seq 20000 | sed 's/.*/baseline,t,&,5/'; tail -n 1 a.csv) > late.csv");
	assert_close(number_at(table("trials --targets größe late.csv"), "", "final"), 5);
	shell("printf 'config,trial,edges\\na,1,5\\na,2,6\\0\\n' > nul.csv");
	assert_refused("nul.csv: line 3 holds a NUL", "$FUZZSTAT nul.csv");
	write_afl_trial("runs/größe/1", 100, 1200, 10, NULL);
	assert_close(number_at(table("trials --layout '/(?<config>\\w+)/(?<trial>\\d)/' runs"), "config=größe", "final"),
	             100);
}

TEST(na_is_unknown_as_a_number_and_as_a_seed)
{
	write_file("a.csv", "config,trial,seed,edges\na,1,NA,5\na,2,NA,6\na,3,n/a,7\na,4,-,8\na,5,NaN,9\na,6,NaN,NA\n");
	assert_close(number_at(table("coverage a.csv"), "median=7", "n"), 5);
}

TEST(a_python_dict_from_dates_to_counts_is_a_curve)
{
	write_file("1.data", "{'2022-11-07 08:28:13.490383951 -0500': 100, '2022-11-07 09:28:13.490383951 -0500': 200}");
	assert_string_equal(column_of(table("trials 1.data"), "end_s=3600", "final"), "200");
}

TEST(a_log_may_put_each_count_before_its_name)
{
	write_file("cov.txt", "00m: 100 Edges, 7 Instrs\n30m: 150 Edges, 8 Instrs\n60m: 200 Edges, 9 Instrs\n");
	assert_string_equal(column_of(table("trials cov.txt"), "end_s=3600", "auc"), "150");
}

TEST(rows_with_lengths_in_no_order_are_trials_and_no_curve)
{
	write_file("a.csv", "fuzzer,program,edges,duration\na,t,30,3601\na,t,50,3600\na,t,40,3600\na,t,45,3602\n");
	assert_string_equal(column_of(table("trials a.csv"), "", "final"), "30 50 40 45");
}

TEST(means_above_a_long_last_line_are_refused_as_summaries)
{
	write_file("a.csv", "seconds,avg_x,ci_x\n30,1,1\n60,2,1\n90,3,1\n120,4,1\nlist=[1,2,3,4,5,6,7,8,9,10,11,12]\n");
	assert_refused("only summaries", "$FUZZSTAT table trials a.csv");
}

TEST(a_letter_before_a_run_number_names_a_config)
{
	for (int i = 0; i < 4; i++)
		write_file(TEXT("kc-%c-%d.csv", "in"[i / 2], i % 2 + 1), "time,edges\n0,100\n9,20%d\n", i);
	assert_string_equal(column_of(table("trials ."), "", "config"), "i i n n");
}

TEST(a_total_a_row_of_dashes_and_pythons_nan_are_no_values)
{
	write_file("a.csv", "strategy,runtime,run,coverage\n-,-,-,-\nafl,t,1,10\nafl,t,2,20\nTotal,,,30\n");
	assert_string_equal(column_of(table("trials --strict a.csv"), "", "final"), "10 20");
	write_file("a.json", "{\"afl\": {\"NaN\": [10, NaN, 30]}, \"new\": {\"NaN\": [5, 6, 7]}}");
	assert_close(number_at(table("coverage a.json"), "config=afl target=NaN n=2", "mean"), 20);
	shell("cp $FIXTURES/formats/gcovr.csv g.csv; tail -n 1 g.csv | sed 's/^[^,]*/TOTAL/' >> g.csv");
	assert_string_equal(column_of(table("trials g.csv"), "", "final"),
	                    column_of(table("trials $FIXTURES/formats/gcovr.csv"), "", "final"));
}

TEST(one_odd_build_among_few_trials_does_not_overturn_the_layout)
{
	assert_contains(column_of(table("trials $FIXTURES/recorded/troubled.tar.xz"), "config=baseline", "target"),
	                "cjson");
}

TEST(magmas_json_needs_no_object_around_its_results)
{
	write_file("site.json",
	           "{\"afl\": {\"png\": {\"reader\": {\"0\": {\"reached\": {\"A1\": 5}, \"triggered\": {\"A1\": 9}},"
	           "\"1\": {\"reached\": {\"A1\": 5}, \"triggered\": {}}}}}}");
	assert_string_equal(column_of(table("trials site.json"), "config=afl target=reader", "format"), "magma magma");
}

TEST(a_count_and_its_percentage_are_two_measurements_and_finds_may_share_a_tick)
{
	for (int config = 0; config < 2; config++) {
		const char *text = "time,region_count_1,region_percent_1,region_count_2,region_percent_2\n";
		for (int row = 0; row < 30; row++)
			text = TEXT("%s%d,%d,%g,%d,%g\n", text, row == 8 ? 49 : row * row, 100 + row + config,
			            (100 + row + config) / 8.0, 90 + row + config, (90 + row + config) / 8.0);
		write_file(config ? "runs/honggfuzz.csv" : "runs/afl.csv", "%s", text);
	}
	Csv csv = table("trials runs --strict");
	assert_string_equal(column_of(csv, "", "final"), "129 119 130 120");
}

TEST(a_last_row_called_total_is_no_trial_if_it_adds_up_the_others)
{
	assert_string_equal(finals_of("a.csv", "fuzzer,run,edges\nafl,1,10\nafl,2,20\nTotal,3,30\n"),
	                    "afl/a/1=10 afl/a/2=20");
	assert_string_equal(finals_of("a.csv", "fuzzer;run;cov_pct\nafl;1;10,5\nafl;2;20,25\nTotal;3;30,75\n"),
	                    "afl/a/1=10.5 afl/a/2=20.25");
	assert_contains(finals_of("a.csv", "fuzzer,run,edges\nafl,1,10\nafl,2,20\nTotal,3,25\n"), "Total/a/3=25");
}

TEST(a_row_of_totals_does_not_make_a_rate_a_count)
{
	write_file("curves.csv", "config,target,trial,time,edges,execs\na,t,1,100,5,10\na,t,2,100,6,11\nb,t,1,100,7,12\n"
	                         "b,t,2,100,8,13\nTotal,,,400,26,46\n");
	assert_string_equal(column_of(table("trials curves.csv"), "", "execs"), "10 11 12 13");
	write_file("runs.csv", "config,target,trial,duration,edges,execs\na,t,1,100,5,12\na,t,2,110,6,11\nb,t,1,90,7,12\n"
	                       "b,t,2,100,8,11\nTotal,,,400,26,46\n");
	assert_string_equal(column_of(table("trials runs.csv"), "", "execs"), "12 11 12 11");
	write_file("sum.csv",
	           "config,target,trial,time,edges,execs\na,sum,1,10,5,100\na,sum,1,20,6,200\na,sum,1,30,7,300\n");
	assert_close(number_at(table("trials sum.csv"), "", "execs"), 10);
}

TEST(a_header_may_be_typed_in_wide_characters)
{
	write_file("a.csv", "config,trial,Time （h）,Ｅｄｇｅｓ\na,1,1,5\na,1,2,6\n");
	Csv csv = table("trials a.csv");
	assert_close(number_at(csv, "", "end_s"), 7200);
	assert_close(number_at(csv, "", "final"), 6);
}

TEST(a_spreadsheets_days_are_dates_and_lengths_in_seconds_are_not)
{
	write_file("1.csv", "time,edges\n45788.9791666667,100\n45789,150\n45789.0208333333,200\n");
	Csv csv = table("trials 1.csv");
	assert_string_equal(column_of(csv, "end_s=3600", "auc"), "150");
	assert_contains(csv.err, "a spreadsheet's dates");
	write_file("2.csv", "timestamp;edges\n45500,25;100\n45500,5;200\n");
	assert_close(number_at(table("trials 2.csv"), "", "end_s"), 6 * 3600);
	write_file("3.csv", "time_s,edges\n45788.25,100\n45788.5,150\n45788.75,200\n");
	assert_close(number_at(table("trials 3.csv"), "", "end_s"), 45788.75);
	write_file("4.csv", "config,trial,time,edges\na,1,43200.125,5\na,2,43200.25,6\na,3,43200.5,7\n");
	assert_string_equal(column_of(table("trials 4.csv"), "", "end_s"), "43200.125 43200.25 43200.5");
	write_file("5.csv", "config,trial,timestamp,edges\na,1,43200.25,5\na,2,43200.125,6\n");
	assert_string_equal(column_of(table("trials 5.csv"), "", "end_s"), "43200.25 43200.125");
}

TEST(profuzzbenchs_tables_may_have_more_columns)
{
	shell("sed 's/$/,/' $FIXTURES/formats/profuzzbench.csv > results.csv;"
	      "sed 's/$/,/' $FIXTURES/formats/cov_over_time.csv > cov_over_time.csv;"
	      "sed '1s/$/,Remarks/; 2,$s/$/,checked/' $FIXTURES/formats/cov_over_time.csv > remarks.csv");
	assert_string_equal(column_of(table("trials results.csv"), "end_s=1800", "final"), "250 260");
	assert_string_equal(column_of(table("trials cov_over_time.csv"), "end_s=1800", "final"), "280");
	assert_string_equal(column_of(table("trials --column edges=b_abs remarks.csv"), "end_s=1800", "final"), "280");
}

TEST(a_total_beside_what_was_missed_is_no_coverage_and_iter_may_number_the_trials)
{
	assert_string_equal(finals_of("a.csv", "fuzzer,ITER,Branches,Missed_Branches,Cover,Lines,Missed_Lines,Cover\n"
	                                       "afl,0,100,60,40%,200,50,75%\nafl,1,100,62,38%,200,52,74%\n"
	                                       "afl,2,100,59,41%,200,54,73%\n"),
	                    "afl/a/0=40 afl/a/1=38 afl/a/2=41");
	assert_string_equal(column_of(table("trials a.csv --measurement Lines"), "", "final"), "150 148 146");
	write_file("a.csv", "fuzzer,iter,edges\nafl,0,10\nafl,1,20\nafl,2,25\nafl,3,25\n");
	assert_refused("iter may number the trials, or the steps", "$FUZZSTAT a.csv");
	assert_string_equal(column_of(table("trials --column step=iter a.csv"), "", "final"), "25");
	assert_string_equal(finals_of("a.csv", "fuzzer,iter,edges\nafl,0,10\nafl,100,20\nafl,200,25\n"), "afl/a/1=25");
}

TEST(a_time_to_a_crash_is_no_clock_and_a_cores_number_no_result)
{
	write_file("a.csv", "tool_id,program_name,run,tte,edges\nafl,png,1,60,10\nafl,png,2,Timeout,11\n");
	assert_string_equal(column_of(table("trials --strict a.csv"), "config=afl target=png", "final"), "10 11");
	assert_string_equal(column_of(table("trials --hours 1 --metric bugs a.csv"), "", "bugs"), "1 0");
	assert_string_equal(finals_of("a.csv", "fuzzer,iter,edges,tte\nafl,1,10,60\nafl,2,11,9000\n"),
	                    "afl/a/1=10 afl/a/2=11");
	assert_string_equal(column_of(table("trials --hours 1 --metric bugs a.csv"), "", "bugs"), "1 0");
	assert_string_equal(column_of(table("trials --where iter=2 a.csv"), "", "final"), "11");
	assert_string_equal(finals_of("a.csv", "fuzzer,edges,tte\nafl,10,60\nafl,11,70\n"), "afl/a/1=10 afl/a/2=11");
	assert_string_equal(column_of(table("trials --hours 0.018 --metric bugs a.csv"), "", "bugs"), "1 0");
	write_file("a.csv", "fuzzer,run,tte,time,edges\nafl,1,100,0,1\nafl,1,100,3600,9\nafl,2,50,0,1\nafl,2,50,3600,12\n");
	assert_string_equal(column_of(table("trials a.csv"), "", "end_s"), "3600 3600");
	write_file("a.csv", "who,run,tte,score\nafl,1,60,10\nafl,2,9000,11\n");
	Csv chosen = table("trials --hours 1 --metric bugs --column config=who --column edges=score a.csv");
	assert_string_equal(column_of(chosen, "included=yes", "final"), "10 11");
	assert_string_equal(column_of(chosen, "included=yes", "bugs"), "1 0");
	write_file("a.csv", "fuzzer,run,tte,ttb,edges\nafl,1,60,70,10\nafl,2,9000,9100,11\n");
	assert_string_equal(column_of(table("trials a.csv"), "included=yes", "final"), "10 11");
	assert_string_equal(finals_of("a.csv", "Setup,,Results,\nfuzzer,run,edges,tte\nafl,1,10,60\nafl,2,11,9000\n"),
	                    "afl/a/1=10 afl/a/2=11");
	write_file("b.csv", "config,trial,core_number,execs_sec\nafl,1,3,700\nafl,2,4,800\n");
	Csv csv = table("trials b.csv");
	assert_string_equal(column_of(csv, "", "execs"), "700 800");
	assert_contains(csv.err, "Not used: the column core_number");
}

TEST(tables_of_one_shape_are_all_read_and_pooling_them_is_said)
{
	for (int i = 0; i < 6; i++)
		write_file(TEXT("runs/%s_%d.csv", i < 3 ? "afl" : "mopt", i % 3 + 1), "program,edges\npng,%d\nxml,%d\n%s",
		           100 + i, 900 + i, i ? "" : "xml,950\n");
	assert_int_equal(table("trials runs").rows.count, 13);
	write_file("two/may.csv", "config,target,trial,edges\nafl,png,1,10\nafl,png,2,11\nnew,png,1,12\nnew,png,2,13\n");
	write_file("two/june.csv", "config,target,trial,edges\nafl,png,3,20\nafl,png,4,21\n");
	assert_contains(table("trials two").err, "afl on png has trials in both two/june and two/may, and they are pooled");
}

TEST(what_python_writes_is_json)
{
	static const char *const values[] = {"\"d\": Infinity", "\"d\": -Infinity", "\"d\": \"a\\u0000\"", "'d': True",
	                                     "'d': None"};
	EACH (value, values, COUNT_OF(values)) {
		const char *line = TEXT("{%ctime%c: %%d, %cedges%c: %%d, %s}\n", **value, **value, **value, **value, *value);
		shell("cat > format <<'END'\n%sEND\nsed 's/%%d/60/; s/%%d/11/' format > 1.jsonl; sed 's/%%d/120/; s/%%d/13/' "
		      "format >> 1.jsonl",
		      line);
		assert_string_equal(column_of(table("trials --strict 1.jsonl"), "end_s=120", "final"), "13");
	}
	assert_string_equal(finals_of("results.json", "{\"True None\": {\"inf\": [10, 11]}, \"new\": {\"inf\": [12, 13]}}"),
	                    "new/inf/1=12 new/inf/2=13 True None/inf/1=10 True None/inf/2=11");
}

TEST(each_version_of_medusa_and_syzkaller_has_its_own_count)
{
	static const char *const names[] = {"branches", "branches hit", "coverage"}, *const units[] = {"branches",
	                                                                                               "branches",
	                                                                                               "instructions"};
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		shell("for i in 1 2 3; do echo \"fuzz: elapsed: ${i}s, calls: ${i}00 (300/sec), seq/s: 3, %s: 10$i, corpus: "
		      "$i, failures: 0/9\"; done > 1.log",
		      names[i]);
		assert_string_equal(text_at(table("coverage 1.log"), "median=103", "unit"), units[i]);
	}
	shell("for i in 1 2 3; do echo \"2023/03/01 10:0$i:00 VMs 4, executed ${i}2000, cover 13$i, signal 300/400, "
	      "crashes 0, repro 0\"; done > 1.log");
	assert_string_equal(column_of(table("trials 1.log"), "format=syzkaller end_s=120", "final"), "133");
}

TEST(a_tracefile_may_begin_with_comments)
{
	write_file("1.info", "#first night\n# of two\nTN:\nSF:/a.c\nDA:1,1\nDA:2,0\nLF:2\nLH:1\nend_of_record\n");
	assert_string_equal(column_of(table("trials 1.info"), "format=lcov", "final"), "1");
}

TEST(aflnets_s_is_no_random_seed)
{
	for (int i = 0; i < 6; i++) {
		write_afl_trial(TEXT("net/%s/t/%d", i < 3 ? "old" : "new", i), 100 + i, 1200, 10 + i,
		                "-N tcp://127.0.0.1/21 -s 3 -- ./ftpd");
		write_afl_trial(TEXT("plain/%s/t/%d", i < 3 ? "old" : "new", i), 100 + i, 1200, 10 + i, "-s 3 -- ./ftpd");
	}
	assert_lacks(table("summary net").err, "seed");
	assert_contains(table("summary plain").err, "seed");
}

TEST(a_pivot_tables_rows_of_names_have_titles)
{
	assert_string_equal(
	    finals_of("a.csv", "config,afl,afl,new,new\ntrial,1,2,1,2\ntime,,,,\n0,10,11,12,13\n3600,20,22,24,26\n"),
	    "afl/a/1=20 afl/a/2=22 new/a/1=24 new/a/2=26");
	assert_string_equal(
	    finals_of("a.csv", "target,x,x,x,x\nfuzzer,p,p,q,q\nrun,17,42,8,5\ntime,,,,\n0,1,1,1,1\n60,20,22,24,26\n"),
	    "p/x/17=20 p/x/42=22 q/x/5=26 q/x/8=24");
	assert_string_equal(finals_of("a.csv", "config,p,p,q,q\ntrial,1,2,1,2\ntarget,,,,\nx,20,22,24,26\n"),
	                    "p/x/1=20 p/x/2=22 q/x/1=24 q/x/2=26");
}

TEST(a_layout_that_a_table_overrules_is_refused_unless_a_study_holds_it)
{
	shell("for side in old new; do mkdir -p runs/$side; { echo config,target,trial,edges;"
	      "for i in 1 2 3; do echo afl,t,$side$i,10$i; echo aflpp,t,$side$i,20$i; done; } > runs/$side/data.csv; done");
	assert_refused("--layout has no effect", "$FUZZSTAT gate --layout '{config}/data.csv' runs");
	write_file("a.study",
	           "{\"fuzzstat_study\": 1, \"sources\": [\"runs\"], \"settings\": {\"layout\": \"{config}/data.csv\"}}");
	Csv trials = table("trials --study a.study");
	assert_int_equal(trials.rows.count, 12);
	assert_contains(trials.err, "the study's --layout {config}/data.csv has no effect");
}
