/* What it takes to live over SSH and in tmux. */
#include "tests/screen/session.h"

#include <signal.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static const char *visit_views(const char *command)
{
	const char *transcript;
	Pty *pty = pty_start(80, 24, command);
	expect(pty, "q quit");
	pty_type(pty, "2");
	expect(pty, "edges by time");
	pty_type(pty, "3");
	expect(pty, "flagged");
	pty_type(pty, "qq");
	assert_int_equal(pty_finish(pty, &transcript), 0);
	return transcript;
}

static bool is_ascii(const char *text)
{
	while (*text && !(*text & 0x80))
		text++;
	return !*text;
}

TEST(plain_locales_and_terminals_get_what_they_can_show)
{
	assert_true(is_ascii(visit_views("LC_ALL=C exec $FUZZSTAT $FIXTURES/awkward-names.csv")));
	assert_true(is_ascii(visit_views("TERM=vt100 exec $FUZZSTAT demo")));
	assert_contains(visit_views("unset LC_ALL LANG; LC_CTYPE=C.UTF-8 exec $FUZZSTAT $FIXTURES/awkward-names.csv"),
	                "模糊测试");
	assert_contains(visit_views("exec $FUZZSTAT demo --theme $FIXTURES/version-1.theme"), "\033[38;5;208m");
	assert_lacks(visit_views("NO_COLOR=1 exec $FUZZSTAT demo"), "\033[38;5");
	assert_contains(visit_views("TERM=no-such-terminal exec $FUZZSTAT demo --glyphs blocks"), "▀");
}

TEST(data_come_on_standard_input_and_keys_from_the_terminal)
{
	assert_contains(visit_views("cat $SOURCE/data/demo.tar.xz | $FUZZSTAT -"), "144 trials");
	Pty *pty = pty_start(80, 24,
	                     "mkfifo slow; (head -c 100000 $SOURCE/data/demo.tar.xz; exec sleep 30) > slow & $FUZZSTAT - < "
	                     "slow; status=$?; kill $!; exit $status");
	expect(pty, "Reading");
	pty_type(pty, "q");
	assert_int_equal(WEXITSTATUS(pty_finish(pty, NULL)), 2);
}

TEST(resizing_down_to_one_cell_and_back_keeps_the_selection)
{
	Pty *pty = pty_start(80, 24, "exec $FUZZSTAT demo");
	expect(pty, "q quit");
	pty_type(pty, "jjj");
	expect(pty, "dict beats baseline on libyaml");
	pty_resize(pty, 30, 8);
	expect(pty, "Too small");
	pty_resize(pty, 1, 1);
	pty_pump(pty, 100);
	pty_resize(pty, 132, 43);
	expect(pty, "dict beats baseline on libyaml");
	expect(pty, "md4c · edges by time");
	pty_type(pty, "q");
	assert_int_equal(pty_finish(pty, NULL), 0);
}

static bool echoes(const Pty *pty)
{
	struct termios modes;
	return !tcgetattr(pty->master, &modes) && (modes.c_lflag & ECHO) && (modes.c_lflag & ICANON);
}

TEST(control_z_restores_the_terminal_and_fg_redraws)
{
	Pty *pty = pty_start(80, 24, "set -m; $FUZZSTAT demo; echo suspended; read line; fg");
	expect(pty, "q quit");
	assert_false(echoes(pty));
	pty_type(pty, "\032");
	expect(pty, "suspended");
	assert_true(echoes(pty));
	pty_type(pty, "\r");
	expect(pty, "q quit");
	pty_type(pty, "q");
	assert_int_equal(pty_finish(pty, NULL), 0);
}

TEST(every_signal_leaves_the_terminal_as_it_was)
{
	static const int signals[] = {SIGINT, SIGTERM, SIGQUIT};
	EACH (number, signals, COUNT_OF(signals)) {
		Pty *pty = pty_start(80, 24, "ulimit -c 0; exec $FUZZSTAT demo");
		expect(pty, "q quit");
		kill(pty->child, *number);
		while (pty_pump(pty, 100))
			continue;
		assert_true(echoes(pty));
		assert_lacks(pty_text(pty), "q quit");
		pty_finish(pty, NULL);
	}
}

TEST(a_closed_terminal_ends_it_even_with_sighup_ignored)
{
	Pty *pty = pty_start(80, 24, "trap '' HUP; exec $FUZZSTAT demo");
	expect(pty, "q quit");
	close(pty->master);
	pty->master = -1;
	assert_true(WIFEXITED(pty_finish(pty, NULL)));
}

TEST(an_idle_workbench_sends_nothing_and_a_move_little)
{
	Pty *pty = pty_start(80, 24, "exec $FUZZSTAT demo");
	expect(pty, "q quit");
	size_t before = pty->received.length;
	pty_pump(pty, 400);
	assert_int_equal(pty->received.length, before);
	pty_type(pty, "j");
	expect(pty, "mopt is worse than baseline on cjson");
	assert_true(pty->received.length - before < 1000);
	pty_type(pty, "q");
	pty_finish(pty, NULL);
}

TEST(alt_keys_and_unknown_sequences_do_nothing)
{
	Pty *pty = open_on(80, 24, "demo");
	pty_type(pty, "\033q\033Oq\033[1;5q\033[?62;22c\033]11;rgb:0/0/q\a\033P>|q\033\\\033[[A\033[M#qq\033[<35;1;1Mj");
	expect(pty, "mopt is worse than baseline on cjson");
	assert_lacks(quit(pty), "--correction");
}

static int brightness(Pty *pty, VTermColor color)
{
	vterm_screen_convert_color_to_rgb(vterm_obtain_screen(pty->screen), &color);
	return (3 * color.rgb.red + 6 * color.rgb.green + color.rgb.blue) / 10;
}

TEST(the_selection_spans_the_line_and_owes_nothing_to_the_terminals_colours)
{
	static const char *const themes[] = {"dark", "light", "mono", "colorblind", "$FIXTURES/version-1.theme"};
	EACH (theme, themes, COUNT_OF(themes)) {
		Pty *pty = open_on(100, 30, TEXT("demo --theme %s", *theme));
		VTermPos place = pty_find(pty, "310");
		VTermScreenCell cell = pty_cell(pty, place), last = pty_cell(pty, (VTermPos){place.row, 99});
		bool has_own_colors = !VTERM_COLOR_IS_DEFAULT_FG(&cell.fg) && !VTERM_COLOR_IS_DEFAULT_BG(&cell.bg);
		assert_true(cell.attrs.reverse ||
		            (has_own_colors && abs(brightness(pty, cell.fg) - brightness(pty, cell.bg)) > 120));
		assert_true(last.attrs.reverse == cell.attrs.reverse && vterm_color_is_equal(&last.bg, &cell.bg));
		quit(pty);
	}
}

/* 117, the dark theme's colour of keys, is #87d7ff. */
TEST(a_terminal_of_direct_colours_gets_red_green_and_blue)
{
	write_file("direct.ti", "direct|as xterm-direct,\n\tRGB, colors#0x1000000, pairs#0x10000,\n"
	                        "\tsetaf=\\E[%%?%%p1%%{8}%%<%%t3%%p1%%d%%e38:2::%%p1%%{65536}%%/%%d:%%p1%%{256}%%/"
	                        "%%{255}%%&%%d:%%p1%%{255}%%&%%d%%;m,\n"
	                        "\tsetab=\\E[49m, ccc@, initc@, use=xterm-256color,\n");
	shell("tic -x -o . direct.ti");
	assert_contains(visit_views("TERMINFO=. TERM=direct exec $FUZZSTAT demo"), "38:2::135:215:255");
}

TEST(the_theme_and_the_glyphs_are_remembered_unless_an_option_says_otherwise)
{
	Pty *pty = open_on(80, 24, "demo");
	pty_type(pty, "t:next glyphs\r:next glyphs\r");
	quit(pty);
	const char *transcript = visit_views("exec $FUZZSTAT demo");
	assert_true(is_ascii(transcript));
	assert_contains(transcript, "\033[48;5;153m");
	transcript = visit_views("exec $FUZZSTAT demo --theme dark --glyphs braille");
	assert_false(is_ascii(transcript));
	assert_lacks(transcript, "\033[48;5;153m");
}
