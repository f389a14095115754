#include "tests/screen/session.h"

/* The figures in these screens are those of tests/fixtures/expected. */
TEST(the_first_screen_has_the_answer_and_nothing_cut_off)
{
	Pty *pty = open_on(80, 24, "demo");
	expect_screen(pty, "80x24-overview");
	assert_lacks(pty_text(pty), "…");
	assert_contains(quit(pty), "fuzzstat table summary @demo");
}

TEST(every_view_is_as_it_should_be_at_every_size)
{
	static const int sizes[][2] = {{80, 24}, {160, 50}, {50, 14}};
	static const char *const steps[][2] = {{"v", "other-shape"}, {"v\r", "target"}, {"\r", "cell"}, {"3", "trials"},
	                                       {"\r", "trial"},      {"4", "groups"},   {"5", "bugs"},  {"6", "ranking"},
	                                       {"7", "checks"},      {"\r", "check"},   {"8", "more"},  {"1?", "help"},
	                                       {"qo", "settings"},   {"qe", "export"}};
	EACH (size, sizes, COUNT_OF(sizes)) {
		Pty *pty = open_on((*size)[0], (*size)[1], "demo");
		EACH (step, steps, COUNT_OF(steps)) {
			pty_type(pty, (*step)[0]);
			expect_screen(pty, TEXT("%dx%d-%s", (*size)[0], (*size)[1], (*step)[1]));
		}
		pty_escape(pty);
		quit(pty);
	}
}

/* On each of 18 targets, new has 10% more than base in every trial, and old has the same values. */
static void write_many_targets(void)
{
	Buffer table = {0};
	buffer_add(&table, "config,target,trial,edges\n");
	for (int target = 1; target <= 18; target++)
		for (int trial = 0; trial < 9; trial++)
			buffer_printf(&table, "baseline,t%d,%d,%d\nnew,t%d,%d,%d\nold,t%d,%d,%d\n", target, trial,
			              1000 * target + trial - 4, target, trial, 1100 * target + trial - 4, target, trial,
			              1000 * target + 4 - trial);
	write_file("a.csv", "%s", buffer_finish(&table, &scratch));
}

TEST(many_targets_get_a_grid_and_esc_comes_back_to_the_same_cell)
{
	write_many_targets();
	Pty *pty = open_on(80, 24, "a.csv");
	expect_screen(pty, "grid");
	assert_contains(pty_text(pty), "new beats baseline over these 18 targets");
	assert_contains(pty_text(pty), "  t9 ");
	pty_type(pty, "jjjjjjjjjjjjjl");
	expect(pty, "old shows no evidence of differing from baseline on t14");
	const char *before = pty_text(pty);
	pty_type(pty, "\r");
	expect(pty, "t14 (14 of 18)");
	pty_type(pty, "l\r");
	expect(pty, "old on t15 · 9 trials");
	pty_type(pty, "j\r");
	expect(pty, "old/t15/1 · 15,003 edges");
	for (int i = 0; i < 3; i++)
		pty_escape(pty);
	expect(pty, before);
	pty_type(pty, "hhs");
	expect(pty, "↓median_config");
	pty_type(pty, "\033[Hjk\033[F");
	expect(pty, "> t1 ");
	quit(pty);
}

TEST(a_cursor_reads_off_the_curves_and_a_zoom_shows_a_stretch)
{
	for (int i = 0; i < 6; i++)
		write_file(TEXT("runs/%s/t/%d/plot_data", i < 3 ? "baseline" : "new", i),
		           "# relative_time, corpus_count, edges_found\n0, 1, %d\n1200, 2, %d\n", 100 + i,
		           (i < 3 ? 1300 : 2500) + i);
	Pty *pty = open_on(80, 24, "runs");
	pty_type(pty, "2");
	expect(pty, "edges by time");
	pty_type(pty, ".");
	expect(pty, "at 10m:  ● baseline 701  ◆ new 1,304");
	pty_type(pty, ",,");
	expect(pty, "at 9m:  ● baseline 641  ◆ new 1,184");
	pty_type(pty, "..+");
	expect_screen(pty, "zoom");
	pty_type(pty, "e\r");
	expect(pty, "Wrote curve.svg");
	assert_string_equal(read_file("curve.svg"),
	                    run("$FUZZSTAT plot curve --target t --zoom 5m:15m --format svg runs").out);
	assert_lacks(read_file("curve.svg"), ">20</text>");
	quit(pty);
}

TEST(keys_recompute_and_the_export_equals_the_command_line)
{
	Pty *pty = open_on(100, 30, "demo");
	pty_type(pty, "mcb[");
	expect(pty, "auc against dict · exact test · Bonferroni over 8");
	expect(pty, "horizon: 27m.");
	pty_type(pty, "/lua\r");
	expect_gone(pty, "md4c  ");
	pty_type(pty, "eout.tex\r");
	expect(pty, "Wrote out.tex");
	pty_type(pty, "eout.tex\r");
	expect(pty, "out.tex exists");
	pty_type(pty, "\ry");
	expect(pty, "clipboard");
	const char *transcript = quit(pty), *command = strstr(transcript, "fuzzstat table summary ");
	assert_contains(transcript, "\033]52;c;");
	assert_string_equal(read_file("out.tex"),
	                    run("$FUZZSTAT table summary --format latex --metric auc,final --correction bonferroni "
	                        "--baseline dict --hours 0.45 --filter lua @demo")
	                        .out);
	assert_string_equal(read_file("out.tex"),
	                    run("$FUZZSTAT %.*s --format latex", (int)strcspn(command, "\r\n") - 9, command + 9).out);
}

TEST(the_command_on_leaving_runs_as_printed_whatever_the_names)
{
	write_file("-it's.csv", "config,edges\nbaseline,1\nbaseline,2\n\"-x; $a, (L=0)\",5\n\"-x; $a, (L=0)\",8\n");
	Pty *pty = open_on(100, 30, "--rename 'baseline=`b` *' -- \"-it's.csv\"");
	expect(pty, "against -x; $a, (L=0)");
	pty_type(pty, "b");
	expect(pty, "against `b` *");
	const char *transcript = quit(pty), *start = "fuzzstat table summary ";
	assert_contains(transcript, start);
	const char *rest = strstr(transcript, start) + strlen(start);
	Csv csv = parse_csv(run("$FUZZSTAT table summary --format csv %.*s", (int)strcspn(rest, "\r\n"), rest).out);
	assert_string_equal(text_at(csv, "metric=final", "baseline"), "`b` *");
	assert_close(number_at(csv, "metric=final", "median_config"), 6.5);
}

TEST(the_export_dialog_previews_columns_and_names_and_the_study_keeps_them)
{
	Pty *pty = open_on(100, 30, "demo --study a.study");
	pty_type(pty, "e\t\t\ttarget=Program,config,a12\tdict=Ours\t");
	expect(pty, "cjson,Ours,1");
	pty_type(pty, "\r");
	expect(pty, "Wrote summary.csv");
	quit(pty);
	assert_string_equal(read_file("summary.csv"), run("$FUZZSTAT table summary --format csv --study a.study").out);
	assert_contains(read_file("summary.csv"), "Program,config,a12\n");
}

TEST(a_campaign_opens_on_the_view_that_suits_it)
{
	Pty *pty = pty_start(80, 24, "exec $FUZZSTAT $FIXTURES/examples/paired.csv");
	expect(pty, "paired by seed");
	quit(pty);
	pty = pty_start(80, 24, "exec $FUZZSTAT --hours 1 $FIXTURES/formats/magma.json");
	expect(pty, "PNG001");
	expect(pty, "The baseline, afl, is a guess");
	pty_type(pty, "B\r");
	expect_gone(pty, "is a guess");
	expect(pty, "against afl ·");
	quit(pty);
}

TEST(the_levels_can_be_swapped_and_damage_shows_under_a_banner)
{
	Pty *pty = open_on(100, 30, "demo");
	pty_type(pty, "7w");
	expect(pty, "configs cjson, libyaml, lua and md4c");
	pty_type(pty, "L{config}/*/{trial}\r");
	expect(pty, "configs baseline, dict and mopt");
	quit(pty);
	shell("head -c 400000 $SOURCE/data/demo.tar.xz > cut.tar.xz");
	pty = pty_start(80, 24, "exec $FUZZSTAT cut.tar.xz");
	expect(pty, "INCOMPLETE");
	quit(pty);
}

TEST(power_arrives_beside_a_result_that_needs_more_trials)
{
	Pty *pty = open_on(120, 40, "demo --hours 0.1 --effect 10");
	pty_type(pty, "j\r");
	expect(pty, "against 10 edges");
	expect(pty, "hot");
	quit(pty);
}

TEST(a_view_opens_on_its_first_verdict_and_not_on_a_bug_that_nobody_found)
{
	write_file("a.csv", "config,trial,bug,time\nafl,1,A,\nafl,2,A,\nnew,1,A,\nnew,2,A,\n"
	                    "afl,1,B,900\nafl,2,B,800\nnew,1,B,20\nnew,2,B,10\n");
	Pty *pty = pty_start(80, 24, "exec $FUZZSTAT --hours 1 a.csv");
	expect(pty, "new found B in 2 of 2 trials");
	expect(pty, "time to bug against afl (a guess) · Holm over 1 · α 0.05");
	quit(pty);
}

TEST(a_bugs_sentence_tells_of_the_misses_that_ended_short)
{
	for (int i = 0; i < 3; i++)
		write_afl_trial(TEXT("runs/a/t/%d", i), 100 + i, i == 2 ? 600 : 3600, 10, NULL);
	write_file("runs/a/t/0/crashes/id:000000,sig:06,time:1200000,op:havoc", "x");
	Pty *pty = pty_start(120, 30, "exec $FUZZSTAT runs");
	expect(pty, "q quit");
	pty_type(pty, "5");
	expect(pty, "in 1 of 3 trials (1 missed it but ended short)");
	quit(pty);
}

TEST(a_doubtful_reading_opens_a_picker_and_the_choice_settles_it)
{
	for (int i = 0; i < 8; i++)
		write_afl_trial(TEXT("runs/%s/%s/%d", i / 4 ? "ant" : "bee", i / 2 % 2 ? "cow" : "doe", i % 2),
		                100 + i / 4 * 5 + i / 2 % 2 * 5 + i % 2, 1200, 10 + i, NULL);
	Pty *pty = pty_start(80, 24, "exec $FUZZSTAT runs");
	expect(pty, "2 configs, 2 targets, 8 trials (nearly as likely)");
	pty_type(pty, "j");
	expect(pty, "--layout '{target}/{config}/{trial}'");
	pty_type(pty, "\r7l");
	expect(pty, "configs cow and doe");
	quit(pty);
}

TEST(a_role_is_changed_among_the_readings_and_the_study_keeps_it)
{
	write_file("a.csv",
	           "fuzzer,program,run,edges,score\nant,cow,1,10,71\nant,cow,2,11,72\nbee,cow,1,12,73\nbee,cow,2,13,74\n");
	Pty *pty = pty_start(80, 24, "exec $FUZZSTAT --study a.study a.csv");
	expect(pty, "2 configs · 1 target");
	pty_type(pty, "R");
	expect(pty, "fuzzer            the config              ant, bee");
	expect(pty, "score             not used                71, 72, 73");
	pty_type(pty, "\rtarget\r");
	expect(pty, "1 config · 2 targets");
	pty_type(pty, "R\033[F\redges\r");
	expect(pty, "score is a result");
	quit(pty);
	assert_string_equal(column_of(table("trials --study a.study"), "config=cow target=bee", "final"), "73 74");
}

TEST(e_offers_what_is_on_the_screen_and_a_picker_the_rest)
{
	Pty *pty = open_on(80, 24, "demo");
	pty_type(pty, "flua\re\r");
	expect(pty, "Wrote curve.svg");
	assert_string_equal(read_file("curve.svg"), run("$FUZZSTAT plot curve --target lua --format svg @demo").out);
	pty_type(pty, "e\t\t\roverall\r\r");
	expect(pty, "Wrote overall.csv");
	pty_type(pty, ":export plot box\rlast.pgf\r");
	quit(pty);
	assert_string_equal(read_file("overall.csv"), run("$FUZZSTAT table overall --format csv @demo").out);
	assert_string_equal(read_file("last.pgf"), run("$FUZZSTAT plot box --target lua --format pgf @demo").out);
}

TEST(pickers_narrow_as_one_types_and_the_help_can_be_searched)
{
	Pty *pty = open_on(80, 24, "demo");
	pty_type(pty, "Mcorp\rBmo\rTl\rC\033[B \r");
	expect(pty, "2 configs · 2 targets · 48 trials");
	expect(pty, "against mopt");
	pty_type(pty, ":set center\rmean\r?/redo");
	expect(pty, "redo what was undone");
	expect_gone(pty, "the next row");
	pty_escape(pty);
	const char *command = strstr(quit(pty), "fuzzstat table summary");
	static const char *const options[] = {"--metric corpus,final,auc", "--baseline mopt", "--targets libyaml,lua",
	                                      "--configs baseline,mopt", "--center mean"};
	EACH (option, options, COUNT_OF(options))
		assert_contains(command, *option);
}

TEST(a_copy_that_a_terminal_would_drop_is_refused_aloud)
{
	shell("(echo config,trial,edges; for i in $(seq 2500); do echo baseline,a-long-name-for-a-trial-$i,$i; done) > "
	      "a.csv");
	Pty *pty = open_on(80, 24, "a.csv");
	pty_type(pty, "3y");
	expect(pty, "Not copied");
	assert_lacks(quit(pty), "\033]52;");
}

TEST(keys_that_are_typed_ahead_wait_for_what_they_act_on)
{
	Pty *pty = open_on(80, 24, "demo");
	pty_type(pty, "2.");
	expect(pty, "at 15m:");
	pty_type(pty, "4jj");
	expect(pty, "In group 1, mopt shows no evidence");
	quit(pty);
}
