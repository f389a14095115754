/* What goes into a paper: the main table, figures of a class's size, a study's outputs, and the bundle. */
#include "config.h"

#include "tests/support/run.h"

/*
 * Five trials a side. On a, new is wholly above old (p = 2/252); on b they interleave; on c it is wholly below.
 * The medians are 103 and 206, 105 and 104, and 403 and 203.
 */
static void write_finals(void)
{
	Buffer text = {0};
	buffer_add(&text, "config,target,trial,edges\n");
	for (int i = 1; i <= 5; i++)
		buffer_printf(&text, "old,a,%d,%d\nAFL++,a,%d,%d\nold,b,%d,%d\nAFL++,b,%d,%d\nold,c,%d,%d\nAFL++,c,%d,%d\n", i,
		              100 + i, i, 203 + i, i, 99 + 2 * i, i, 98 + 2 * i, i, 400 + i, i, 200 + i);
	write_file("finals.csv", "%s", buffer_finish(&text, &scratch));
}

#define FINALS "--baseline old finals.csv"

TEST(the_main_table_has_each_value_and_the_totals)
{
	write_finals();
	Csv csv = table("main " FINALS);
	assert_string_equal(column_of(csv, "", "median"), "103 206 105 104 403 203");
	assert_string_equal(column_of(csv, "", "best"), "no yes yes no yes no");
	assert_close(number_at(csv, "target=a config=AFL++", "change_pct"), 100);
	assert_close(number_at(csv, "target=a config=AFL++", "p_adj"), 3 * 2 / 252.0);
	assert_close(number_at(csv, "target=a config=AFL++", "sd"), sqrt(2.5));
	assert_close(number_at(csv, "target=b config=AFL++", "overall_change_pct"),
	             100 * (cbrt(2 * 104 / 105.0 * 203 / 403) - 1));
	assert_close(number_at(csv, "target=b config=old", "mean_rank"), 4 / 3.0);
	const char *paper = run("$FUZZSTAT table main --format markdown " FINALS).out;
	assert_contains(paper, "| a | 103 | **206** | +100.0% ▲ |");
	assert_contains(paper, "| c | **403** | 203 | -49.6% ▼ |");
	assert_contains(paper, "| win/tie/loss |  |  | 1/1/1 |");
}

TEST(cells_footers_order_and_decimals_are_the_authors)
{
	write_finals();
	const char *paper = run("$FUZZSTAT table main --format markdown --cells mean,spread,a12 --footers none --decimals "
	                        "2 --order c,AFL++,old " FINALS)
	                        .out;
	assert_contains(paper, "---: |\n| c | 203.00 | 1.58 | 0.00 | **403.00** | 1.58 |\n| a |");
	assert_lacks(paper, "| mean rank");
	assert_refused("no config or target 'd'", "$FUZZSTAT table main --order d " FINALS);
	assert_refused("--cells", "$FUZZSTAT table summary --strict --cells mean " FINALS);
	assert_refused("--paper", "$FUZZSTAT table main --strict --paper acm " FINALS);
}

TEST(the_highest_mean_is_not_bold_where_it_is_significantly_worse)
{
	Buffer text = {0};
	for (int i = 0; i < 10; i++)
		buffer_printf(&text, "baseline,t,%d,%d\nlucky,t,%d,%d\n", i, 200 + i, i, i ? 100 + i : 9000);
	write_file("a.csv", "config,target,trial,edges\n%s", buffer_finish(&text, &scratch));
	assert_string_equal(column_of(table("main --center mean a.csv"), "", "best"), "no no");
	assert_string_equal(column_of(table("main a.csv"), "", "best"), "yes no");
}

TEST(the_main_table_serves_an_ablation_and_bugs)
{
	Csv csv = table("main --compare dict:baseline,dict:mopt --targets lua @demo");
	assert_string_equal(column_of(csv, "config=dict", "baseline"), "baseline mopt");
	write_file("bugs.csv",
	           "config,target,trial,bug,time\nbaseline,t,1,B,100\nbaseline,t,2,B,\nnew,t,1,B,10\nnew,t,2,B,30\n");
	csv = table("main --hours 1 bugs.csv");
	assert_string_equal(column_of(csv, "", "mean"), "1850 20");
	assert_close(number_at(csv, "config=new", "speedup"), 92.5);
	assert_contains(run("$FUZZSTAT table main --hours 1 --format markdown bugs.csv").out, "30m50s (1/2) | **20s**");
}

TEST(latex_takes_a_caption_a_label_a_macro_or_no_float)
{
	write_finals();
	const char *latex = run("$FUZZSTAT table main --format latex --paper ieee --width page --caption '50%% more' "
	                        "--label tab:x --macro 'AFL++=\\tool' " FINALS)
	                        .out;
	assert_contains(latex, "\\begin{table*}");
	assert_contains(latex, "{50\\% more}\n\\label{tab:x}");
	assert_contains(latex, "{c}{\\tool{}}");
	assert_contains(run("$FUZZSTAT table main --format latex --paper ieee " FINALS).out, "\\begin{table}");
	assert_contains(run("$FUZZSTAT table main --format latex --compare AFL++:old finals.csv").out,
	                "\\label{tab:fuzzstat-main-pairs}");
	latex = run("$FUZZSTAT table main --format latex --tabular " FINALS).out;
	assert_contains(latex, "\\begin{tabular}");
	assert_lacks(latex, "\\caption");
	assert_refused("LaTeX macro", "$FUZZSTAT table main --macro 'old=\\input{x}' " FINALS);
}

TEST(a_figure_has_the_width_of_its_class_and_the_looks_asked_for)
{
	assert_contains(run("$FUZZSTAT plot curve --format svg --paper ieee --target lua @demo").out, "viewBox=\"0 0 252 ");
	const char *shared = run("$FUZZSTAT plot curve --format svg --paper ieee @demo").out;
	assert_contains(shared, "viewBox=\"0 0 516 ");
	assert_string_equal(run("for a in shared each; do $FUZZSTAT plot curve --format svg --axis-labels $a @demo | grep "
	                        "-c '>time (minutes)<'; done")
	                        .out,
	                    "1\n4\n");
	assert_contains(shared, ">mopt</text>");
	assert_lacks(run("$FUZZSTAT plot curve --format svg --legend none @demo").out, ">mopt</text>");
	/* Titles that are under each other have one x. */
	assert_string_equal(run("$FUZZSTAT plot curve --format svg --panels 2 @demo | grep -E '>(cjson|libyaml|lua|md4c)<' "
	                        "| cut -d'\"' -f2 | sort -u | wc -l")
	                        .out,
	                    "2\n");
	assert_lacks(shared, "opacity=\"0.5\"");
	assert_contains(run("$FUZZSTAT plot curve --format svg --highlight dict @demo").out, "opacity=\"0.5\"");
}

TEST(the_confidence_band_and_the_seeds_line_lie_where_they_are_defined)
{
	Buffer text = {0};
	for (int i = 1; i <= 9; i++)
		buffer_printf(&text, "a,t,%d,0,7\na,t,%d,60,%d\n", i, i, 10 * i);
	write_file("a.csv", "config,target,trial,time,edges\n%s", buffer_finish(&text, &scratch));
	/* P(Binomial(9, 1/2) <= 1) = 0.0195, so the interval is from the second value to the eighth. */
	const char *plot = run("$FUZZSTAT plot curve --format pgf --band ci --seed-line a.csv").out;
	assert_contains(plot, "(60,20) (60,80)");
	assert_contains(plot, "{(0,7) (60,7) }");
	assert_contains(run("$FUZZSTAT plot curve --format pgf --seed-line --seed-coverage 5 a.csv").out,
	                "{(0,5) (60,5) }");
}

static void write_study(const char *outputs)
{
	write_finals();
	write_file("paper.study",
	           "{\"fuzzstat_study\": 1, \"sources\": [\"finals.csv\"], \"settings\": {\"baseline\": \"old\", "
	           "\"paper\": \"acm\"}, \"outputs\": [%s]}",
	           outputs);
}

#define OUTPUTS \
	"{\"file\": \"cov.tex\", \"table\": \"main\"}, {\"file\": \"box.svg\", \"plot\": \"box\", \"target\": \"b\"}," \
	"{\"file\": \"two.csv\", \"table\": \"summary\", \"sort\": \"change_pct\", \"settings\": {\"targets\": \"a,c\", " \
	"\"correction\": \"bh\"}}"

TEST(a_report_makes_each_output_of_its_study_as_the_commands_would)
{
	write_study(OUTPUTS);
	shell("$FUZZSTAT report --study paper.study -o out; sha256sum -c --quiet --strict out/inputs.sha256");
	shell("$FUZZSTAT table main --study paper.study --label tab:cov --format latex | cmp - out/paper/cov.tex");
	shell("$FUZZSTAT plot box --study paper.study --target b --format svg | cmp - out/paper/box.svg");
	assert_string_equal(column_of(parse_csv(read_file("out/paper/two.csv")), "", "target"), "c a");
	assert_contains(read_file("out/paper/two-methods.tex"), "\\cite{benjamini1995controlling}");
	assert_lacks(read_file("out/methods.tex"), "benjamini");
	shell("for key in $(grep -oh 'cite{[^}]*' out/methods.tex out/paper/*-methods.tex | cut -c6-); do grep -q "
	      "\"{$key,\" out/references.bib; done");
	const char *macros = read_file("out/macros.tex");
	assert_contains(macros, "{summary/a/final/AFL++/median_config}{206}");
	assert_contains(macros, "{summary/a/final/AFL---f643f2/median_config}{206}");
	assert_contains(macros, "{main/overall/AFL++/ties}{1}");
	assert_contains(macros, "{paper/two/c/final/AFL++/median_config}{203}");
	write_study("");
	shell("$FUZZSTAT report --study paper.study -o out; test ! -e out/paper/cov.tex");
}

TEST(an_output_that_cannot_be_made_stops_the_report)
{
	static const char *const cases[][2] = {
	    {"{\"file\": \"../a.tex\", \"table\": \"main\"}", "file name"},
	    {"{\"file\": \"a.tex\", \"table\": \"nope\"}", "no table 'nope'"},
	    {"{\"file\": \"a.tex\", \"table\": \"main\", \"caption\": \"x\"}", "belongs in its settings"},
	    {"{\"file\": \"a.tex\", \"table\": \"main\"}, {\"file\": \"b.tex\", \"table\": \"main\", \"settings\": "
	     "{\"label\": \"tab:a\"}}",
	     "label tab:a"}};
	EACH (one, cases, COUNT_OF(cases)) {
		write_study((*one)[0]);
		assert_refused((*one)[1], "$FUZZSTAT report --study paper.study -o out");
	}
	shell("test ! -e out");
}

TEST(a_bundle_rebuilds_the_same_bytes_elsewhere)
{
	write_study(OUTPUTS);
	shell("$FUZZSTAT bundle --study paper.study -o a.tar.gz; rm finals.csv paper.study; mkdir far; tar xf a.tar.gz -C "
	      "far; test -s far/artifact/report/paper/cov.tex");
	assert_string_equal(run("LC_ALL=C sh far/artifact/rebuild.sh").out, "Every file is the same.\n");
	assert_int_equal(run("echo >> far/artifact/report/main.csv; sh far/artifact/rebuild.sh").status, 1);
}

TEST(the_html_report_is_one_file_in_which_names_stay_text)
{
	write_file("a.csv", "config,target,trial,edges\nbaseline,<img src=x>,1,5\nbaseline,<img src=x>,2,6\n</script>,<img "
	                    "src=x>,1,7\n</script>,<img src=x>,2,8\n");
	/* No process has that number. */
	write_file("out/figures/.box.svg.99999999-0.tmp", "left by a report that was killed");
	write_file("out/.mine.tmp", "mine");
	shell("$FUZZSTAT report -o out a.csv; test ! -e out/figures/.box.svg.99999999-0.tmp; test -e out/.mine.tmp");
	const char *page = read_file("out/report.html");
	assert_contains(page, "&lt;img src=x&gt;");
	assert_contains(page, "<svg ");
	assert_lacks(page, "<img");
	shell("! grep -o 'href=..' out/report.html | grep -v '#'");
	assert_lacks(strstr(page, "</script>") + 1, "</script>");
}

TEST(a_new_name_may_hold_an_equals_sign)
{
	write_finals();
	assert_string_equal(
	    column_of(table("coverage --targets a --rename 'old=MOpt (L=0)' --rename 'AFL++=L\\=1' finals.csv"), "",
	              "config"),
	    "L=1 MOpt (L=0)");
	assert_int_equal(run("$FUZZSTAT --version > /dev/full").status, 2);
}

TEST(a_table_for_a_paper_names_no_option)
{
	const char *command =
	    "$FUZZSTAT table summary @demo --format latex --baseline baseline --hours 0.25 --trust-builds";
	assert_contains(run("%s", command).out, "-{}-hours");
	assert_lacks(run("%s --paper ieee", command).out, "-{}-");
}

TEST(latex_names_the_trials_left_out_once_and_in_the_methods)
{
	write_finals();
	shell("$FUZZSTAT report -o out --exclude 'old/a/[12]=a slow disk' " FINALS);
	assert_string_equal(
	    run("cd out; grep -v '^%%' report.tex $(sed -n 's/^.input{\\(.*\\)}/\\1.tex/p' report.tex) | grep -c old/a/2")
	        .out,
	    "1\n");
	assert_contains(read_file("out/main.tex"), "2 trials are left out; see the methods.");
	/* Three trials against five cannot be significant over three tests, and five against five can. */
	assert_contains(read_file("out/methods.md"),
	                "Left out of every table (excluded: a slow disk): old/a/1 and old/a/2. With all trials put back, "
	                "AFL++ on a (final) goes from promising to better");
	assert_contains(run("$FUZZSTAT table main --format latex --exclude old/a/2=slow " FINALS).out,
	                "\n% old/a/2 (excluded: slow). Put back: ");
}

TEST(a_warning_has_room_in_the_notes_before_the_method_has)
{
	write_finals();
	const char *latex = run("$FUZZSTAT table main --format latex --paper ieee --targets a,b finals.csv").out;
	assert_contains(latex, "\nOnly 2 of the 3 targets are analysed");
	assert_contains(latex, "\nThe baseline, ");
	assert_contains(latex, "\n% A tie is a test");
}

TEST(in_text_a_mark_stands_apart_from_its_figure)
{
	write_finals();
	assert_contains(run("LC_ALL=C.UTF-8 $FUZZSTAT table main " FINALS).out, "+100.0% ▲");
	write_file("bugs.csv",
	           "config,target,trial,bug,time\nbaseline,t,1,B,100\nbaseline,t,2,B,\nnew,t,1,B,10\nnew,t,2,B,30\n");
	assert_contains(run("$FUZZSTAT table main --hours 1 bugs.csv").out, "30m50s (1/2)");
}
