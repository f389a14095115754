/* What must be seen without searching for it. */
#include "tests/screen/session.h"

static int row_of(Pty *pty, const char *text)
{
	return pty_find(pty, text).row;
}

/* Ten trials of each, with two rows. Only `gain` and `loss` differ from the baseline, and `spot` on the last target. */
static void write_campaign(int idle_configs, int targets)
{
	Buffer table = {0};
	buffer_add(&table, "config,target,trial,time,edges\n");
	for (int config = -4; config < idle_configs; config++) {
		static const char *const names[] = {"baseline", "gain", "spot", "zloss"};
		const char *name = config < 0 ? names[config + 4] : TEXT("c%02d", config);
		for (int i = 0; i < 10 * targets; i++) {
			int target = i / 10 + 1, edges = 1000 + i % 10;
			if (config == -3)
				edges += 200;
			if (config == -1 || (config == -2 && target == targets))
				edges -= config == -1 ? 200 : 100;
			buffer_printf(&table, "%s,t%d,%d,0,0\n%s,t%d,%d,3600,%d\n", name, target, i % 10, name, target, i % 10,
			              edges);
		}
	}
	write_file("a.csv", "%s", buffer_finish(&table, &scratch));
}

TEST(among_many_configs_losses_come_first_and_then_gains)
{
	static const int targets[] = {1, 3, 20};
	EACH (count, targets, COUNT_OF(targets)) {
		write_campaign(14, *count);
		Pty *pty = open_on(80, 24, "a.csv");
		assert_int_equal(row_of(pty, "zloss is worse"), 2);
		assert_int_equal(row_of(pty, " spot "), 3);
		assert_int_equal(row_of(pty, "gain beats"), 4);
		expect(pty, "and 14 more, with no gain or loss shown");
		expect(pty, "(-19.9%,");
		quit(pty);
	}
}

TEST(among_many_targets_one_with_a_loss_comes_first)
{
	write_campaign(0, 30);
	Pty *pty = open_on(80, 24, "a.csv --configs baseline,spot");
	expect(pty, "> t30 ");
	quit(pty);
}

TEST(the_overview_and_the_trials_have_curves_at_every_size_and_triangles_on_request)
{
	static const int sizes[][2] = {{50, 14}, {80, 24}, {160, 50}};
	write_campaign(3, 12);
	EACH (size, sizes, COUNT_OF(sizes)) {
		Pty *pty = open_on((*size)[0], (*size)[1], "a.csv");
		expect(pty, "▁▂");
		pty_type(pty, "d");
		expect(pty, "▼▼▼");
		assert_lacks(pty_text(pty), "▁▂");
		pty_type(pty, "3");
		expect(pty, "vs median");
		pty_type(pty, "d");
		expect(pty, "▁▂");
		quit(pty);
	}
}

TEST(the_answer_for_one_target_has_the_star_of_its_row)
{
	Pty *pty = open_on(80, 24, "demo --targets cjson");
	expect(pty, "▼ worse*");
	expect(pty, "mopt is worse than baseline on cjson*: -2.6%");
	expect(pty, "dict beats baseline on cjson: +14.0%");
	quit(pty);
}

TEST(the_flagged_trials_have_one_count_and_come_first)
{
	Csv trials = table("trials @demo");
	size_t flagged = trials.rows.count - names_split(&scratch, column_of(trials, "flags=", "trial"), ' ').count;
	Pty *pty = open_on(80, 40, "demo");
	expect(pty, TEXT("%zu trials flagged", flagged));
	pty_type(pty, "3v");
	expect(pty, TEXT("· %zu flagged", flagged));
	expect(pty, TEXT("not flagged: %zu trials", trials.rows.count - flagged));
	assert_true(row_of(pty, "high: ") < row_of(pty, "not flagged: "));
	quit(pty);
}

/* The demo has 2 configs beside its baseline, on 4 targets. */
TEST(a_page_counts_the_rows_that_it_has)
{
	Pty *pty = open_on(100, 40, "demo");
	pty_type(pty, "8l");
	expect(pty, "of 8 comparisons");
	assert_lacks(pty_text(pty), "auc");
	quit(pty);
	pty = open_on(100, 40, "demo --family all");
	pty_type(pty, "8l");
	expect(pty, "of 16 comparisons");
	expect(pty, " auc ");
	quit(pty);
}

TEST(checks_list_warnings_first_and_whole_and_open_to_each_target)
{
	Pty *pty = open_on(60, 24, "demo");
	pty_type(pty, "7");
	expect(pty, "> hours ");
	expect(pty, "24h");
	assert_true(row_of(pty, "throughput") < row_of(pty, " pass "
	                                                    "  "));
	pty_type(pty, "j\r");
	expect(pty, "Throughput · 3 warn · 1 pass");
	assert_true(row_of(pty, "md4c") < row_of(pty, "cjson"));
	assert_lacks(strchr(pty_text(pty), '\n'), "…");
	quit(pty);
}

static bool have_one_colour(Pty *pty, const char *first, const char *second)
{
	VTermScreenCell a = pty_cell(pty, pty_find(pty, first)), b = pty_cell(pty, pty_find(pty, second));
	return vterm_color_is_equal(&a.fg, &b.fg);
}

TEST(empty_tabs_are_dimmed_and_empty_pages_are_not_listed)
{
	write_campaign(0, 1);
	Pty *pty = open_on(80, 24, "a.csv");
	assert_true(have_one_colour(pty, "Trials", "Checks"));
	assert_false(have_one_colour(pty, "Trials", "Groups"));
	assert_true(have_one_colour(pty, "Groups", "Bugs"));
	pty_type(pty, "6");
	expect(pty, "\n [pairs] coverage  overall\n");
	pty_type(pty, "h");
	expect(pty, "[overall]");
	pty_type(pty, "8");
	expect(pty, "\n [paired] ratio  power  horizons  gate\n");
	quit(pty);
	pty = open_on(80, 24, "demo --budget 20");
	assert_true(have_one_colour(pty, "Trials", "Groups"));
	assert_false(have_one_colour(pty, "Trials", "Bugs"));
	pty_type(pty, "8");
	expect(pty, "gate  sequential");
	quit(pty);
}

TEST(each_page_is_of_the_first_of_several_metrics)
{
	static const char *const pages[] = {"groups",  "ranking", "pairs",  "coverage",
	                                    "overall", "paired",  "phases", "horizons"};
	Pty *pty = open_on(100, 40, "demo --metric execs,auc");
	EACH (page, pages, COUNT_OF(pages)) {
		pty_type(pty, TEXT(":view %s\r", *page));
		expect(pty, TEXT("─ %c%s · ", **page - 'a' + 'A', *page + 1));
		assert_lacks(pty_text(pty), "auc");
		assert_lacks(pty_text(pty), "area under");
	}
	quit(pty);
}

TEST(the_overview_of_an_ablation_opens_with_what_each_part_gives)
{
	Buffer rows = {0};
	for (int i = 0; i < 2 * 4 * 5; i++)
		buffer_printf(&rows, "%s,%s,t%d,%d,%d\n", i % 2 ? "on" : "off", i / 2 % 2 ? "on" : "off", i / 4 % 2, i / 8,
		              (i % 2 ? 1100 : 1000) + i / 8 - 2);
	write_file("a.csv", "dict,cmp,target,trial,edges\n%s", buffer_finish(&rows, &scratch));
	Pty *pty = open_on(80, 24, "--column factor=dict,cmp a.csv");
	expect(pty, "dict adds 10.0%");
	assert_true(pty_find(pty, "dict adds 10.0%").row < pty_find(pty, "dict beats none").row);
	quit(pty);
}

TEST(added_trials_are_named_in_the_overview_and_have_a_page)
{
	write_file("f.sh", "printf 'time,edges\\n0,1\\n0.1,%%s\\n' $((100 * $2 + $3)) > $1/log.csv\n");
	for (int trials = 6; trials <= 12; trials += 6) {
		write_file("plan.ini",
		           "[campaign]\noutput = runs\nmin_free = 1M\nduration = 1m\nrestart = no\ntrials = %d\nbatch = 6\n"
		           "[config x]\ncommand = sh f.sh {out} {a} {trial}\nvary.a = 1, 2\n[target t]\n",
		           trials);
		shell("$FUZZSTAT run --jobs 1 plan.ini");
	}
	Pty *pty = open_on(100, 30, "runs");
	expect(pty, "This is experiment 1 of 2");
	pty_type(pty, "8");
	expect(pty, "experiments");
	quit(pty);
}
