/* The keys that people know from less and htop. */
#include "tests/screen/session.h"

/* Trials 1 to 100 of one config, of which none is flagged. */
static Pty *open_trials(void)
{
	shell("(echo config,trial,edges; for i in $(seq 100); do echo a,$i,$((1000 + i)); done) > a.csv");
	Pty *pty = open_on(80, 24, "a.csv");
	pty_type(pty, "3");
	expect(pty, "a/a/1 –");
	return pty;
}

TEST(q_goes_back_before_it_quits)
{
	Pty *pty = open_on(80, 24, "demo");
	pty_type(pty, "3\r");
	expect(pty, "Read as");
	pty_type(pty, "q");
	expect(pty, "13 flagged");
	expect(pty, "q back");
	pty_type(pty, "q");
	expect(pty, "Targets ·");
	expect(pty, "q quit");
	pty_type(pty, "q");
	assert_int_equal(pty_finish(pty, NULL), 0);
}

/* The list has 15 lines, and a screenful keeps one of them in sight. */
TEST(the_keys_of_less_move_by_halves_screenfuls_and_to_the_ends)
{
	static const char *const steps[][2] = {{"\006", "15"}, {"\004", "22"}, {"\002", "8"},
	                                       {"G", "100"},   {"\025", "93"}, {"g", "1"}};
	Pty *pty = open_trials();
	EACH (step, steps, COUNT_OF(steps)) {
		pty_type(pty, (*step)[0]);
		expect(pty, TEXT("a/a/%s –", (*step)[1]));
	}
	quit(pty);
}

TEST(the_function_keys_of_htop_help_search_filter_sort_and_quit)
{
	Pty *pty = open_trials();
	pty_type(pty, "\033OP");
	assert_true(pty_find(pty, "This view: Trials").row < pty_find(pty, "mark the trial").row);
	assert_true(pty_find(pty, "mark the trial").row < pty_find(pty, "Other keys").row);
	pty_type(pty, "q\033OR7\033OR\r");
	expect(pty, "a/a/17 –");
	pty_type(pty, "\033OSfinal<1011\r\033[17~final\rg");
	expect(pty, "a/a/10 –");
	const char *transcript = "";
	pty_type(pty, "?\033[21~");
	assert_int_equal(pty_finish(pty, &transcript), 0);
	assert_contains(transcript, "--filter 'final<1011' --sort -final");
}

TEST(the_columns_stay_put_while_a_filter_is_typed)
{
	shell("(echo config,trial,edges; for i in 1 2 3; do echo a,$i,10$i; echo with_a_long_name,$i,20$i; done) > a.csv");
	Pty *pty = open_on(80, 24, "a.csv");
	pty_type(pty, "3");
	expect(pty, "203");
	int column = pty_find(pty, "final").col;
	pty_type(pty, "/config=a\r");
	expect_gone(pty, "203");
	assert_int_equal(pty_find(pty, "final").col, column);
	pty_type(pty, "/x\r");
	expect(pty, "No row matches");
	assert_int_equal(pty_find(pty, "final").col, column);
	quit(pty);
}
