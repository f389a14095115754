#include "tests/screen/session.h"

TEST(a_whole_triage_and_export_takes_only_the_mouse)
{
	Pty *pty = open_on(80, 24, "demo --study a.study");
	pty_click(pty, "13 trials flagged");
	VTermPos first = pty_find(pty, "trial-04");
	pty_mouse(pty, 0, (VTermPos){first.row, 1}, false);
	pty_mouse(pty, 0, (VTermPos){first.row + 1, 1}, false);
	pty_click(pty, "2 marked");
	pty_click(pty, "Enter accept");
	expect(pty, "Excluded 2 trials.");
	pty_click(pty, "1 Overview");
	pty_click(pty, "change  ");
	expect(pty, "↓change_pct");
	pty_click(pty, "e export");
	pty_click(pty, "‹ csv ›");
	pty_click(pty, "Enter write");
	expect(pty, "Wrote summary.tex");
	quit(pty);
	assert_string_equal(column_of(table("left-out --study a.study"), "", "reason"), "excluded: slow excluded: slow");
	assert_string_equal(read_file("summary.tex"),
	                    run("$FUZZSTAT table summary --format latex --sort -change_pct --study a.study").out);
}

TEST(a_second_click_opens_a_row_the_wheel_scrolls_and_a_drag_zooms)
{
	Pty *pty = open_on(80, 24, "demo");
	pty_click(pty, "1,483.5");
	expect(pty, "dict beats baseline on lua");
	pty_click(pty, "1,483.5");
	expect(pty, "lua (3 of 4)");
	VTermPos origin = pty_find(pty, "└┬");
	pty_mouse(pty, 0, (VTermPos){origin.row - 2, origin.col + 1}, false);
	pty_mouse(pty, 0, (VTermPos){origin.row - 2, origin.col + 8}, true);
	expect(pty, "● baseline unknown");
	expect_gone(pty, "final edges\n");
	pty_mouse(pty, 2, origin, false);
	pty_mouse(pty, 2, origin, false);
	expect(pty, "Targets · final edges");
	pty_mouse(pty, 65, origin, false);
	expect(pty, "dict beats baseline on md4c");
	assert_contains(quit(pty), "\033[?1006l");
}

TEST(no_mouse_asks_for_no_reports)
{
	assert_lacks(quit(open_on(80, 24, "demo --no-mouse")), "\033[?1000h");
}
