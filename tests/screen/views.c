#include "tests/support/pty.h"
#include "tests/support/run.h"

static Pty *open_demo(int columns, int rows, const char *options)
{
	Pty *pty = pty_start(columns, rows, TEXT("exec $FUZZSTAT demo %s", options));
	expect(pty, "q quit");
	return pty;
}

static const char *quit(Pty *pty)
{
	const char *transcript = "";
	pty_type(pty, "q");
	assert_int_equal(pty_finish(pty, &transcript), 0);
	return TEXT("%s", transcript);
}

TEST(the_first_screen_has_the_answer_and_nothing_cut_off)
{
	Pty *pty = open_demo(80, 24, "");
	const char *screen = pty_text(pty);
	assert_contains(screen, "3 configs · 4 targets · 144 trials · 30m");
	assert_contains(screen, "final edges against baseline · exact test · Holm over 8 · α 0.05");
	assert_contains(screen, "+14.0% 1.00 <0.001 ▲ better");
	assert_contains(screen, "dict beats baseline on cjson");
	assert_contains(screen, "6 slow: press 3");
	assert_lacks(screen, "…");
	assert_contains(quit(pty), "fuzzstat table summary @demo");
}

TEST(every_view_shows_its_content_at_every_size)
{
	static const int sizes[][2] = {{80, 24}, {200, 60}, {50, 14}};
	static const char *const steps[][2] = {
	    {"2", "edges by time"},       {"l", "libyaml"},         {"3", "slow: 6 trials"},
	    {"\r", "46.52 execs/s"},      {"4", "relative groups"}, {"5", "first crash"},
	    {"6", "mean rank"},           {"l", "all pairs"},       {"7", "pass"},
	    {"l", "files read"},          {"8", "paired by name"},  {"ll", "effect 2%"},
	    {"?", "open a view"},         {"\r", "[power]"},        {"o", "Settings"},
	    {"q1", "final edges against"}};
	EACH (size, sizes, COUNT_OF(sizes)) {
		Pty *pty = open_demo((*size)[0], (*size)[1], "");
		EACH (step, steps, COUNT_OF(steps)) {
			pty_type(pty, (*step)[0]);
			if ((*size)[0] >= 80)
				expect(pty, (*step)[1]);
			else
				pty_pump(pty, 30);
		}
		quit(pty);
	}
}

TEST(keys_recompute_and_the_export_equals_the_command_line)
{
	Pty *pty = open_demo(100, 30, "");
	pty_type(pty, "mcb[");
	expect(pty, "auc against dict · exact test · Bonferroni over 8");
	expect(pty, "horizon: 27m");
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

TEST(the_export_dialog_previews_columns_and_names_and_the_study_keeps_them)
{
	Pty *pty = open_demo(100, 30, "--study a.study");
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
	pty_type(pty, "b");
	expect_gone(pty, "is a guess");
	quit(pty);
}

TEST(the_levels_can_be_swapped_and_damage_shows_under_a_banner)
{
	Pty *pty = open_demo(100, 30, "");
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
	Pty *pty = open_demo(120, 40, "--hours 0.1 --effect 10");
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
	expect(pty, "--layout '{target}/{config}/{trial}'");
	pty_type(pty, "j\r7");
	expect(pty, "configs cow and doe");
	quit(pty);
}
