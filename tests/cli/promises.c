/* What users wrote against earlier releases, and the commands that fuzzstat prints for them. */
#include "tests/support/run.h"

TEST(a_script_of_the_first_release_still_works)
{
	shell("$FIXTURES/version-1.sh");
}

/* Every name needs quoting, and one needs more than that. */
static void write_odd_names(void)
{
	static const char *const configs[] = {"it's (L=0), $HOME", "-x; *"};
	Buffer rows = {0};
	buffer_add(&rows, "config,target,trial,edges\n");
	for (int i = 0; i < 16; i++)
		buffer_printf(&rows, "\"%s\",%s,%d,%d\n", configs[i % 2], i / 2 % 2 ? "lib a&b" : "`t`", i / 4,
		              100 + i + 50 * (i % 2));
	write_file("-odd 'names'.csv", "%s", buffer_finish(&rows, &scratch));
}

#define ODD_SOURCE "\"./-odd 'names'.csv\""

static const char *text_between(const char *text, const char *before, const char *after)
{
	assert_contains(text, before);
	text = strstr(text, before) + strlen(before);
	assert_contains(text, after);
	return arena_span(&scratch, text, (size_t)(strstr(text, after) - text));
}

TEST(the_command_in_a_report_makes_it_again_whatever_the_names)
{
	write_odd_names();
	shell("$FUZZSTAT report -o first --baseline \"it's (L=0), \\$HOME\" --configs \"it's (L=0)\\, \\$HOME,-x; *\" "
	      "--rename '`t`=T (n=1)' --exclude '-x; */lib a&b/1=a \"reason\" = $1' " ODD_SOURCE " 2>/dev/null");
	write_file("again.sh", "\"$FUZZSTAT\" report -o second%s\n",
	           text_between(read_file("first/report.md"), "fuzzstat report -o DIR", "\n"));
	shell("sh again.sh 2>/dev/null; diff -r first second");
	Csv summary = parse_csv(read_file("second/summary.csv"));
	assert_string_equal(column_of(summary, "", "target"), "lib a&b T (n=1)");
	assert_string_equal(column_of(summary, "", "n_config"), "3 4");
}

TEST(the_options_that_messages_offer_work_as_printed)
{
	write_odd_names();
	const char *baseline =
	    text_between(run("$FUZZSTAT --fail-on worse " ODD_SOURCE).err, "is a guess; say ", ", or name another");
	assert_lacks(column_of(table("summary %s " ODD_SOURCE, baseline), "", "caveats"), "baseline-guessed");

	write_file("a.csv",
	           "config,target,trial,edges\nbase,t,1,1\nbase,t,2,2\n\"New (a=1)\",t,1,3\n\"new (a=1)\",t,2,4\n");
	const char *rename = text_between(table("trials a.csv").err, "count as two; ", " merges them");
	assert_string_equal(column_of(table("coverage %s a.csv", rename), "", "n"), "2 2");
}
