/* A history in the workbench. */
#include "tests/screen/session.h"

/* 24 versions with one trial each. From v13 on, lua has 900 edges in place of 1,000. */
static void write_history(void)
{
	for (int version = 1; version <= 24; version++)
		write_file(TEXT("nightly/v%d.csv", version), "target,trial,edges\nlua,1,%d\nzlib,1,%d\n",
		           (version < 13 ? 999 : 899) + version % 3, 499 + version % 3);
}

TEST(a_history_opens_on_its_trend_and_enter_compares_the_sides_of_a_change)
{
	write_history();
	Pty *pty = open_on(80, 24, "--history nightly --study a.study");
	expect(pty, "24 versions");
	expect(pty, "Results changed at v13");
	expect(pty, "▇▇▇▇▇▇▇▇▇▇▇▇▁▁▁▁▁▁▁▁▁▁▁▁");
	expect(pty, "▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄");
	pty_type(pty, "\r");
	expect(pty, "v13 to v24 is worse than v1 to v12 on lua");
	expect(pty, "(-10.0%,");
	expect(pty, "p is too small");
	pty_type(pty, "b");
	expect(pty, "Press H for all versions first");
	pty_type(pty, "3/v20 lua\r");
	expect(pty, "v13 to v24/lua/v20");
	pty_type(pty, "xbusy\r");
	expect(pty, "· 1 left out");
	pty_type(pty, "q");
	expect(pty, "24 versions");
	assert_lacks(quit(pty), "--rename");
	assert_lacks(read_file("a.study"), " to v");
	assert_string_equal(column_of(table("trials --study a.study"), "reason=busy", "config"), "v20");
}

TEST(the_command_on_leaving_compares_the_same_sides)
{
	write_history();
	Pty *pty = open_on(80, 24, "--history nightly --rename v2=v02");
	expect(pty, "Results changed at");
	pty_type(pty, "\r");
	expect(pty, "p is too small");
	const char *rest = strstr(quit(pty), "fuzzstat table ") + strlen("fuzzstat table ");
	Csv summary = table("%.*s", (int)strcspn(rest, "\r\n"), rest);
	assert_close(number_at(summary, "target=lua", "n_config") + number_at(summary, "target=lua", "n_baseline"), 24);
}

TEST(h_reads_a_folder_as_a_history_and_u_takes_that_back)
{
	write_history();
	Pty *pty = open_on(80, 24, "nightly");
	pty_escape(pty);
	pty_type(pty, "H");
	expect(pty, "(v13 to v24) are worse");
	pty_type(pty, "u");
	expect(pty, "24 configs");
	expect_gone(pty, "Trend");
	quit(pty);
}

TEST(a_change_of_machine_is_marked_where_it_lies)
{
	Buffer rows = {0};
	for (int version = 1; version <= 24; version++)
		buffer_printf(&rows, "v%d,%s,lua,1,%d\n", version, version < 13 ? "old" : "new",
		              (version < 13 ? 999 : 899) + version % 3);
	write_file("a.csv", "config,box,target,trial,edges\n%s", buffer_finish(&rows, &scratch));
	Pty *pty = open_on(80, 24, "--history --column machine=box a.csv");
	expect(pty, "▼ worse*");
	assert_int_equal(pty_find(pty, "│").col, pty_find(pty, "▁").col);
	pty_type(pty, "j");
	expect(pty, "The machine changed at v13.");
	quit(pty);
}

TEST(an_export_of_the_sides_warns_of_its_p_whatever_its_columns)
{
	write_history();
	Pty *pty = open_on(100, 30, "--history nightly");
	expect(pty, "Results changed at");
	pty_type(pty, "\r");
	expect(pty, "v13 to v24 is worse");
	pty_type(pty, "eout.md\r");
	expect(pty, "Wrote out.md");
	pty_type(pty, "eout.csv\t\t\ttarget,p\r");
	expect(pty, "Wrote out.csv");
	quit(pty);
	assert_contains(read_file("out.md"), "p is too small");
	assert_contains(read_file("out.csv"), "target,p,warning\n");
	assert_contains(read_file("out.csv"), "p is too small");
}
