/* All input is accounted for, the user can overrule any guess, and what cannot be known is asked. */
#include "tests/support/run.h"

#include <string.h>

static Csv trials_of(const char *options, const char *text)
{
	write_file("a.csv", "%s", text);
	return table("trials %s a.csv", options);
}

static size_t lines_in(const char *text)
{
	return names_split(&scratch, text, '\n').count;
}

/* Every set of options that the refusal prints works, and gives what it says. Returns how many there are. */
static size_t try_remedies(const char *source, const char *cause)
{
	Run refused = run("$FUZZSTAT table trials %s", source);
	assert_int_equal(refused.status, 2);
	assert_contains(refused.err, cause);
	NameList lines = names_split(&scratch, refused.err, '\n');
	EACH (line, lines.at + 1, lines.count - 1) {
		const char *options = strstr(*line, "--"), *gives = strstr(*line, "and gives ");
		REQUIRE(options && gives, "%s is no remedy", *line);
		assert_contains(table("trials %.*s %s", (int)(strstr(options, "  ") - options), options, source).err,
		                TEXT("read %s from", gives + strlen("and gives ")));
	}
	assert_in_range(lines.count - 1, 1, 3);
	return lines.count - 1;
}

TEST(no_config_or_target_goes_for_its_name)
{
	static const char *const names[] = {"sd", "mean", "max", "Total", "ci", "avg", "std"};
	EACH (name, names, COUNT_OF(names)) {
		shell("{ echo config,target,trial,edges; for i in 1 2 3 4 5 6; do for t in png xml; do echo base,$t,$i,100$i; "
		      "echo mine,$t,$i,100$i; done; echo base,%s,$i,100$i; echo mine,%s,$i,50$i; done; } > a.csv",
		      *name, *name);
		assert_int_equal(run("$FUZZSTAT gate --strict a.csv").status, 1);
		shell("sed -i '1s/.*/target,config,trial,edges/' a.csv");
		assert_int_equal(table("trials --strict a.csv").rows.count, 36);
		assert_string_equal(
		    column_of(trials_of("", TEXT("target,afl_1,afl_2\npng,10,11\nxml,20,23\n%s,70,77\n", *name)),
		              TEXT("target=%s", *name), "final"),
		    "70 77");
	}
}

TEST(a_row_goes_where_its_numbers_sum_up_the_others)
{
	Csv csv =
	    trials_of("--strict", "target,afl_1,afl_2\npng,10,11\nxml,20,24\nAverage,15,17.5\nmax,20,24\nSD,7.07,9.19\n");
	assert_string_equal(column_of(csv, "", "target"), "png png xml xml");
	assert_contains(csv.err, "Not used: 3 rows (line 4: Average");
	assert_string_equal(
	    column_of(trials_of("", "fuzzer,target,edges\na,x,10\na,y,30\na,mean,20\nb,x,12\nb,y,32\nb,mean,22\n"), "",
	              "final"),
	    "10 12 30 32");
	assert_contains(trials_of("", "target,afl_1,afl_2\npng,10,11\nxml,20,24\nAverage,1,2\n").err,
	                "--where 'target!=Average'");
	assert_int_equal(table("trials --where 'target!=Average' a.csv").rows.count, 4);
}

TEST(a_column_that_may_be_a_config_or_a_summary_is_checked_or_asked_about)
{
	assert_string_equal(
	    column_of(trials_of("", "run,afl,mine,max,diff\n1,10,20,20,10\n2,12,11,12,-1\n"), "trial=1", "config"),
	    "afl mine");
	write_file("a.csv", "run,afl,mine,max\n1,10,20,15\n2,12,11,16\n");
	assert_int_equal(try_remedies("a.csv", "max may be a config"), 2);
	assert_string_equal(column_of(table("trials --column edges=afl+mine+max a.csv"), "config=max", "final"), "15 16");
}

TEST(numbers_along_which_a_few_results_rise_may_count_trials_or_steps)
{
	shell("{ echo x,afl,mine; for i in 1 2 3 4 5 6 7 8 9; do echo $i,1$i,2$i; done; } > a.csv");
	assert_int_equal(try_remedies("a.csv", "x may number the trials"), 2);
	assert_string_equal(column_of(table("trials --column step=x a.csv"), "", "final"), "19 29");
}

TEST(of_like_columns_one_may_be_called_new)
{
	write_file("a.csv", "trial,edges_old,edges_new\n1,101,201\n2,102,202\n");
	Csv csv = table("summary --metric final a.csv");
	assert_close(number_at(csv, "median_baseline=101.5", "median_config"), 201.5);
	assert_lacks(csv.err, "guess");
	assert_contains(trials_of("", "config,trial,edges,new_edges\na,1,100,3\n").err, "Not used: the column new_edges");
}

TEST(one_line_says_what_was_not_used_and_the_sources_say_why)
{
	write_file("runs/a.csv",
	           "My results\nconfig,target,trial,edges,load\na,t,1,10,0.5\na,t,2,11,0.7\n# a remark\na,t,mean,10.5,\n");
	write_file("runs/notes.odt", "x");
	assert_contains(table("trials runs").err,
	                "read 1 config, 1 target, 2 trials from 1 file. Not used: runs/notes.odt; the column load; 3 rows");
	const char *why = column_of(table("sources runs"), "status=ignored", "detail");
	assert_contains(why, "the column load is not used (0.5, 0.7): nothing says what it holds");
	assert_contains(why, "(My results): it stands above the header");
	assert_contains(why, "it is a comment");
	assert_contains(why, "it is named as a summary");
}

TEST(the_readings_say_each_role_with_the_users_own_names)
{
	for (int i = 0; i < 8; i++)
		write_file(TEXT("runs/%s/%s_%d.csv", i / 4 ? "main" : "branch", i / 2 % 2 ? "cow" : "doe", i % 2),
		           "secs,edges\n0,1\n60,%d\n", 100 + i);
	const char *words = run("$FUZZSTAT table readings runs").out;
	assert_contains(words, "The level path:2 is the config (branch, main).");
	assert_contains(words, "The level file.1 is the target (cow, doe).");
	assert_contains(words, "The level file.2 is the trial (0, 1).");
	assert_contains(words, "The column secs is the time (0, 60).");
}

static void write_regression(const char *first, const char *second, int divisor)
{
	shell("rm -rf runs");
	for (int i = 0; i < 24; i++)
		write_afl_trial(TEXT("runs/%s/%s/%d", i / 12 ? second : first, i / 6 % 2 ? "parser" : "router", i % 6),
		                (10000 + 1000 * (i / 6 % 2) + 70 * (i % 6)) / (i / 12 ? divisor : 1), 1200, 10 + i, NULL);
}

TEST(of_a_usual_pair_the_first_is_the_baseline_however_large_the_regression)
{
	static const char *const pairs[][2] = {
	    {"main", "branch"}, {"master", "feature-x"}, {"old", "new"}, {"before", "after"}, {"afl-old", "afl-new"}};
	EACH (pair, pairs, COUNT_OF(pairs)) {
		write_regression((*pair)[0], (*pair)[1], 10);
		Csv csv = table("summary --metric final runs");
		assert_string_equal(column_of(csv, TEXT("baseline=%s", (*pair)[0]), "target"), "parser router");
		assert_lacks(csv.err, "guess");
	}
}

TEST(values_never_settle_which_is_the_config_and_a_name_in_the_settings_does)
{
	write_regression("ant", "bee", 10);
	assert_contains(column_of(table("summary runs"), "", "caveats"), "layout-guessed");
	static const char *const options[] = {"--baseline ant", "--configs ant,bee", "--compare bee:ant",
	                                      "--targets parser,router", "--rename ant=Ours --baseline Ours"};
	EACH (option, options, COUNT_OF(options)) {
		Csv csv = table("summary --metric final %s runs", *option);
		assert_string_equal(column_of(csv, "", "target"), "parser router");
		assert_lacks(csv.err, "layout is a guess");
	}
	write_regression("ant", "bee", 2);
	assert_int_equal(run("$FUZZSTAT gate --baseline ant runs").status, 1);
}

TEST(a_column_can_be_ignored_and_one_that_is_not_there_is_refused)
{
	const char *text = "config,host,note,trial,edges,crashes\na,p,x,1,10,1\na,q,y,2,11,2\n";
	Csv csv = trials_of("--column ignore=host --column ignore=note,crashes", text);
	assert_contains(csv.err, "Not used: the columns crashes, host and note");
	assert_refused("no column or key 'hots'", "$FUZZSTAT --column ignore=note --column ignore=hots a.csv");
	assert_refused("no column or key 'length'", "$FUZZSTAT --column end=length a.csv");
	for (int i = 0; i < 8; i++)
		write_afl_trial(TEXT("runs/%s/%s/t/%d", i / 4 ? "afl" : "mine", i / 2 % 2 ? "cold" : "warm", i % 4), 100 + i,
		                1200, 10 + i, "-- ./t");
	assert_string_equal(column_of(table("trials --column ignore=path:3 runs"), "config=mine target=t", "final"),
	                    "100 101 102 103");
}

TEST(a_miss_is_censored_where_its_trial_ended)
{
	static const char *const forms[][2] = {
	    {"", "fuzzer,trial,duration,tte\na,1,1000,400\na,2,100,Timeout\na,3,1000,\n"},
	    {"--column end=total", "fuzzer,trial,total,tte\na,1,1000,400\na,2,100,Timeout\na,3,1000,NA\n"},
	    {"--column found=hit", "fuzzer,trial,time,hit\na,1,400,yes\na,2,100,no\na,3,1000,No\n"},
	    {"", "fuzzer,trial,tte,found\na,1,400,1\na,2,100,0\na,3,1000,0\n"},
	    {"--column tte=x --column found=y --column end=z",
	     "fuzzer,x,y,z\na,400,True,1000\na,0,False,100\na,0,False,1000\n"}};
	EACH (form, forms, COUNT_OF(forms)) {
		write_file("a.csv", "%s", (*form)[1]);
		/* By Kaplan and Meier, half are left from 400 s on. */
		assert_close(number_at(table("bugs --strict %s a.csv", (*form)[0]), "n=3 found=1 horizon_s=1000", "rmst_s"),
		             400 + 0.5 * 600);
	}
	assert_contains(trials_of("", forms[1][1]).err, "Not used: the column total");
}

TEST(a_list_of_crashes_gives_no_rate_of_finding)
{
	const char *text = "crash_time,benchmark,fuzzer,trial,bug_type,stack_hash,frame\n5,t,a,1,leak,a7,f()\n9,t,a,1,segv,"
	                   "b2,g(int, int)\n7,t,a,2,leak,a7,f()\n8,t,b,1,leak,a7,f()\n6,t,b,2,leak,a7,f()\n";
	assert_string_equal(column_of(trials_of("--strict", text), "", "config"), "a a b b");
	Csv csv = table("bugs a.csv");
	assert_string_equal(column_of(csv, "config=a", "found"), "2 1");
	assert_string_equal(column_of(csv, "bug=a7", "n"), " ");
	assert_string_equal(column_of(csv, "bug=a7", "p"), " ");
	assert_string_equal(
	    column_of(
	        trials_of(
	            "",
	            "fuzzer,what,trial,bug,time\na,png,1,P1,5\na,png,1,P2,6\na,xml,1,X1,7\nb,png,1,P1,5\nb,xml,1,X1,9\n"),
	        "config=a", "target"),
	    "png xml");
	write_file("a.csv", "%s,t,b,3,,,\n", text);
	assert_string_equal(column_of(table("bugs --hours 1 a.csv"), "bug=a7", "n"), "2 3");
}

TEST(where_takes_any_column_and_a_sweep_without_it_is_asked_about)
{
	shell("{ echo 'Subject,Fuzzer,Trial_Nr,Window (s),Delta,k=v,Seen'; for f in old new; do for i in 1 2 3; do for w "
	      "in 60 120; do for x in 0 1.5; do echo lib,$f,$i,$w.0,$x,7,$w$i; done; done; done; done; } > a.csv");
	Csv csv = table("trials --column edges=Seen --where 'Window (s)=120' --where 'delta!=1.5' --where k=v=7 a.csv");
	assert_string_equal(column_of(csv, "config=new", "final"), "1201 1202 1203");
	assert_int_equal(try_remedies("--column edges=Seen a.csv", "one for each Window (s) and Delta"), 2);
	assert_refused("there is no Delta '2'; choose from 0 and 1.5",
	               "$FUZZSTAT --column edges=Seen --where 'Window (s)=60' --where Delta=2 a.csv");
	assert_string_equal(column_of(trials_of("--where time=900 --where zone=b",
	                                        "fuzzer,benchmark,trial_id,time,edges_covered,zone\nf,t,1,900,5,a\nf,t,2,"
	                                        "900,6,b\nf,t,2,1800,7,b\nf,t,2,2700,8,b\n"),
	                              "format=fuzzbench", "final"),
	                    "6");
}

TEST(a_table_without_a_header_is_given_one)
{
	write_file("a.csv", "afl,png,1,10\nafl,png,2,13\nmine,png,1,20\nmine,png,2,23\n");
	try_remedies("a.csv", "--header config,target,trial,edges");
	assert_string_equal(
	    column_of(table("trials --header target,config,run,cov a.csv"), "config=png target=mine", "final"), "20 23");
	assert_refused("no header names its columns", "$FUZZSTAT --header config,edges a.csv");
	assert_refused("--header: no table", "$FUZZSTAT --header a,b $FIXTURES/formats/table.csv");
}

static void write_known_and_unknown_logs(void)
{
	shell("mkdir runs; for i in 1 2 3; do for m in 10 20 30; do echo \"2025/01/02 03:$m:00 candidates=0 corpus=$m "
	      "coverage=${m}0$i exec total=${m}00 (10/sec)\" >> runs/base-$i; printf "
	      "'\\033[1m[2025-01-02T03:%%s:00Z]\\033[0m caf\\351 ran %%s, kept/seen %%s/%%s\\n' $m ${m}00 $m $m$i >> "
	      "runs/rival-$i; done; done");
}

TEST(logs_that_look_like_trials_are_a_warning_until_a_pattern_reads_them)
{
	write_known_and_unknown_logs();
	assert_contains(table("trials runs").err,
	                "warning: runs/rival-1, runs/rival-2 and runs/rival-3 look like the trials");
	assert_int_equal(run("$FUZZSTAT --strict runs").status, 2);
	Csv csv = table("trials --strict --line '^\\[(?<time>.*?)\\].* ran (?<execs>\\d+).*/(?<edges>\\d+)$' runs");
	assert_string_equal(column_of(csv, "config=rival end_s=1200", "final"), "301 302 303");
	assert_string_equal(column_of(csv, "format=syzkaller", "final"), "3001 3002 3003");
	assert_refused("matches no line", "$FUZZSTAT --line 'absent (?<edges>\\d+)' runs");
	assert_refused("named group", "$FUZZSTAT --line '(?<cover>\\d+)' runs");
}

TEST(files_of_no_known_producer_do_not_join_a_certain_campaign)
{
	for (int i = 1; i <= 3; i++) {
		write_afl_trial(TEXT("runs/afl/t/%d", i), 100 + i, 1200, 10 + i, NULL);
		write_file(TEXT("runs/mine/t/%d/fuzz.log", i), "time=0 edges=1\ntime=600 edges=5\ntime=1200 edges=20%d\n", i);
	}
	Csv csv = table("trials runs");
	assert_int_equal(csv.rows.count, 3);
	assert_contains(csv.err, "warning: runs/mine/t/1, runs/mine/t/2 and runs/mine/t/3 look like the trials");
	assert_string_equal(column_of(table("trials runs/afl runs/mine"), "config=mine", "final"), "201 202 203");
	write_file("set/r.csv", "config,target,trial,edges\nbase,t,1,10\nbase,t,2,11\n");
	write_file("set/doc/thanks.txt", "Notes for 2.0.  Last change: 2020 May 1\n\nFinding bugs and writing new features "
	                                 "costs a lot of time and care.  We thank\nall who gave us 2 machines\n");
	write_file("set/doc/sizes.csv", "name,a1,a2\nx,1,2\ny,3,4\n");
	write_file("set/doc/load.csv", "time,edges\n0,1\n60,4\n");
	assert_string_equal(column_of(table("trials --strict set"), "", "final"), "10 11");
}

TEST(copies_count_once_wherever_they_lie)
{
	shell("for c in base new; do for t in 1 2 3; do mkdir -p runs/$c/png/$t; seq -f '%%06g:1' 10$t > "
	      "runs/$c/png/$t/showmap.txt; done; done; tar czf backup.tgz runs; $FUZZSTAT bundle -o artifact.tar.gz runs "
	      "2>/dev/null; mv *gz runs; mkdir runs/old; cp -r runs/base runs/old");
	Csv csv = table("trials --strict runs");
	assert_string_equal(column_of(csv, "", "trial"), "1 2 3 1 2 3");
	write_afl_trial("afl/one_results", 100, 1200, 10, "-- ./t");
	write_afl_trial("afl/two_results", 110, 1200, 11, "-- ./t");
	shell("cp afl/one_results/fuzzer_stats afl/one_fuzzer_stats; cp afl/two_results/plot_data afl");
	assert_string_equal(column_of(table("trials afl"), "", "final"), "100 110");
	assert_contains(column_of(table("sources afl"), "status=skipped", "detail"),
	                "it is a copy of afl/one_results/fuzzer_stats");
}

TEST(a_curve_with_rows_only_at_finds_does_not_end_at_its_last)
{
	for (int i = 1; i <= 4; i++)
		write_file(TEXT("runs/afl/%d.csv", i), "time,edges\n0,100\n1.5,110\n4,120\n19,130\n77,140\n410,150\n%d,200\n",
		           900 * i * i + 1);
	write_file("runs/afl/4.csv", "time,edges\n0,100\n0.1,110\n0.4,120\n1.3,130\n");
	Csv csv = table("trials --hours 24 runs");
	assert_string_equal(column_of(csv, "included=yes end_s=86400", "final"), "200 200 200");
	/* Each value holds until the next. */
	assert_close(number_at(csv, "trial=1", "auc"),
	             (1.5 * 100 + 2.5 * 110 + 15 * 120 + 58 * 130 + 333 * 140 + 491 * 150 + 85499 * 200) / 3600);
	assert_contains(text_at(csv, "trial=4", "reason"), "short");
	for (int i = 1; i <= 4; i++)
		write_file(TEXT("ended/afl/%d.csv", i), "time,edges\n0,100\n1.5,110\n4,120\n19,130\n%d,140\n%d,140\n", 77 * i,
		           i == 4 ? 1000 : 3600);
	assert_string_equal(column_of(table("trials ended"), "included=yes", "trial"), "1 2 3");
}

TEST(hundreds_of_configs_of_one_trial_are_refused_unless_the_user_says_so)
{
	shell("{ echo fuzzer,target,edges; for a in a b c d e f g h i j k l; do for b in m n o p q r s t u v; do echo "
	      "$b$a,t,5; done; done; } > a.csv");
	try_remedies("a.csv", "120 configs");
	assert_int_equal(table("trials --column config=fuzzer a.csv").rows.count, 120);
}

TEST(standard_error_has_at_most_ten_lines_and_the_sources_the_rest)
{
	for (int i = 0; i < 40; i++) {
		static const char *const faults[] = {"9,x\n", "9\n", "9,9,9\n", ",7\n", "\"a\"b,1\n"};
		write_file(TEXT("runs/%s/t%c/%d.csv", i % 2 ? "ant" : "bee", 'a' + i / 5, i), "time,edges\n0,1\n%s%d,5\n",
		           faults[i % 5], i % 7 ? 3600 : 60);
	}
	static const char *const commands[] = {"", "table trials --format csv", "gate", "--fail-on too-few",
	                                       "report -o out"};
	EACH (command, commands, COUNT_OF(commands)) {
		const char *said = run("$FUZZSTAT %s runs", *command).err;
		assert_in_range(lines_in(said), 2, 10);
		assert_contains(said, "(and 7 more like it)");
	}
	assert_in_range(names_split(&scratch, column_of(table("sources runs"), "status=warning", "status"), ' ').count, 40,
	                99);
}
