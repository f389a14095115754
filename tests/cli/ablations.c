/* Factors, the best of many, the rules for stopping, and what a plan could show. */
#include "tests/support/run.h"

#define CAMPAIGN "[campaign]\noutput = runs\nmin_free = 1M\n"
/* s PREFIX VALUES... prints a row for each value, with its number. */
#define ROWS "s() { p=$1 i=0; shift; for v; do echo $p,$((i += 1)),$v; done; }; "

static void write_example(void)
{
	shell(ROWS
	      "{ echo dict,cmp,target,trial,edges; s off,off,a 100 102 101; s on,off,a 110 112 109; s off,on,a 103 101 104;"
	      "s on,on,a 125 122 127; s off,off,b 500 510 505; s on,off,b 540 550 548; s off,on,b 500 515 509;"
	      "s on,on,b 600 590 610; } > a.csv");
}

static void assert_example(const char *arguments)
{
	static const struct {
		const char *term;
		double p, ratio;
	} terms[] = {{"term=dict", 0.001201, 1.1403}, {"term=cmp", 0.011407, 1.0634}, {"term=dict:cmp", 0.024019, 1.1002}};
	Csv csv = table("factors %s", arguments);
	assert_int_equal(csv.rows.count, 3);
	EACH (term, terms, COUNT_OF(terms)) {
		assert_within(number_at(csv, term->term, "p") / term->p, 1, 1e-3);
		assert_within(number_at(csv, term->term, "ratio"), term->ratio, 1e-4);
		assert_string_equal(text_at(csv, term->term, "verdict"), "better");
	}
	assert_close(number_at(csv, "term=dict", "p_adj"), 3 * number_at(csv, "term=dict", "p"));
}

TEST(factors_are_the_same_from_columns_paths_and_a_study)
{
	write_example();
	assert_example("--column factor=dict --column factor=cmp a.csv");
	shell("sed 's/off/0/g; s/on,/1,/g' a.csv > numbers.csv; sed '1s/^/fuzzer,/; 2,$s/^/afl,/' a.csv > named.csv;"
	      "awk -F, '{ print (NR > 1 ? \"v\" ($1 == \"on\") + 2 * ($2 == \"on\") : \"config\") \",\" $0 }' a.csv > "
	      "own.csv;"
	      "tail -n +2 a.csv | while IFS=, read -r d c t n v; do mkdir -p r/$d-$c/$t/$n; "
	      "printf 'time,edges\\n0,1\\n60,%%s\\n' $v > r/$d-$c/$t/$n/log.csv; done");
	assert_example("--column factor=dict,cmp numbers.csv");
	assert_example("--column factor=dict,cmp named.csv");
	assert_example("--column factor=dict,cmp own.csv");
	assert_string_equal(column_of(table("main --column factor=dict,cmp own.csv"), "target=a", "config"), "v0 v1 v2 v3");
	assert_example("--metric final --layout '{factor.dict}-{factor.cmp}/{target}/{trial}' r");
	assert_example("--metric final --layout '(?<factor_dict>\\w+)-(?<factor_cmp>\\w+)/(?<target>.)/(?<trial>.)/' r");
	shell("$FUZZSTAT bundle --column factor=dict --column factor=cmp named.csv -o b.tar; tar -xf b.tar");
	assert_example("--study $(find . -name '*.study')");
	Csv other = table("factors --column factor=dict,cmp --center mean --correction none --alpha 0.02 a.csv");
	assert_close(number_at(other, "term=dict:cmp verdict=promising", "ratio"),
	             sqrt(374.0 * 303 / 331 / 308 * 1800 * 1515 / 1638 / 1524));
	assert_close(number_at(other, "term=cmp", "p_adj"), number_at(other, "term=cmp", "p"));
	assert_refused("no column or key 'cmplog'", "$FUZZSTAT table factors --column factor=dict,cmp,cmplog a.csv");
	assert_refused("--column factor=NAME", "$FUZZSTAT table factors @demo");
}

TEST(the_main_table_of_an_ablation_has_a_column_for_each_factor)
{
	write_example();
	Csv csv = table("main --column factor=dict,cmp a.csv");
	assert_string_equal(text_at(csv, "target=a dict=on cmp=on", "baseline"), "none");
	assert_close(number_at(csv, "target=b dict=on cmp=off", "median"), 548);
	const char *paper = run("$FUZZSTAT table main --column factor=dict,cmp --format latex a.csv | tr -s ' '").out;
	assert_contains(paper, "$\\surd$ & $\\surd$ & ");
	const char *words = run("$FUZZSTAT table factors --column factor=dict,cmp a.csv | xargs -0 | tr '\\n' ' '").out;
	assert_contains(words, "dict adds 14.0% (");
	shell("awk 'BEGIN { print \"dict,target,trial,edges\"; for (i = 0; i < 32; i++) print (i %% 2 ? \"on,\" : "
	      "\"off,\") (i < 16 ? \"a,\" : \"b,\") "
	      "int(i / 2) \",\" 900 + i %% 2 * (i < 16 ? 300 : 40) + i }' > unlike.csv");
	assert_contains(run("$FUZZSTAT table factors --column factor=dict unlike.csv | tr '\\n' ' '").out,
	                ") here, unproven elsewhere");
	assert_contains(words, "together they give 10.0% (");
	shell("$FUZZSTAT report --column factor=dict,cmp a.csv -o with; $FUZZSTAT report $FIXTURES/examples/paired.csv -o "
	      "without;"
	      "test -s with/factors.tex -a -s with/figures/factors.svg; grep -q 'We vary dict' with/methods.md;"
	      "test ! -e without/factors.csv -a ! -e without/best.csv -a ! -e without/figures/factors.svg");
}

/* Each level doubles the one before, and the second family runs at another height. */
TEST(a_level_is_set_against_the_reference_within_its_family)
{
	shell(ROWS "{ echo fuzzer,stack,target,trial,edges; for f in 1 7; do for t in 1 3; do k=$((f * t));"
	           "s f$f,0.25,t$t $((10 * k)) $((11 * k)) $((12 * k)); s f$f,0.5,t$t $((20 * k)) $((22 * k)) $((24 * k));"
	           "s f$f,16,t$t $((40 * k)) $((44 * k)) $((48 * k)); done; done; s other,,t1 1 2 3; } > a.csv");
	Csv csv = table("factors --column factor=stack a.csv");
	assert_string_equal(column_of(csv, "a12=1 reference=0.25", "term"), "stack=0.5 stack=16");
	assert_close(number_at(csv, "term=stack=0.5", "ratio"), 2);
	assert_close(number_at(csv, "term=stack=16", "ratio"), 4);
	assert_contains(run("$FUZZSTAT plot sweep --column factor=stack --target t3 --format pgf a.csv").out, "(4,924)");
	write_example();
	assert_refused("levels are numbers", "$FUZZSTAT plot sweep --column factor=dict,cmp a.csv");
	shell("grep -v off,off a.csv > parts.csv; sed 's/^off,off,a,1,100/off,off,a,1,0/' a.csv > zero.csv");
	csv = table("factors --column factor=dict,cmp parts.csv");
	assert_string_equal(column_of(csv, "", "term"), "dict cmp");
	assert_close(number_at(csv, "term=dict", "ratio"), sqrt(125.0 / 103 * 600 / 509));
	assert_close(number_at(table("factors --column factor=dict,cmp zero.csv"), "term=dict:cmp", "ratio"),
	             600.0 * 505 / 548 / 509);
}

/* Apart at 6 a side, t = 0.5/√(13/432) on 10 degrees, so p/2 = 0.0082; with four configs the level is 0.0167. */
TEST(the_best_is_named_with_those_that_are_tied)
{
	shell(ROWS "{ echo config,trial,edges; s low 1 2 3 4 5 6; s top 12 14 16 18 20 22; s near 11 13 15 17 19 21; s one "
	           "99; } > a.csv");
	Csv csv = table("best a.csv");
	assert_string_equal(column_of(csv, "", "config"), "top near low one");
	assert_string_equal(column_of(csv, "", "status"), "best tied beaten untested");
	assert_string_equal(text_at(csv, "config=low", "beaten_by"), "top");
	assert_close(number_at(csv, "config=near", "a12"), 15.0 / 36);
	assert_close(number_at(csv, "config=near", "change_pct"), 100 * (16.0 / 17 - 1));
	assert_string_equal(text_at(table("best --alpha 0.02 a.csv"), "config=low", "status"), "tied");
	assert_string_equal(text_at(table("best --budget 30 --batch 2 a.csv"), "config=low", "status"), "tied");
	shell("sed -i '1s/$/,memory/; 2,$s/[0-9]*$/&,&/' a.csv");
	assert_string_equal(text_at(table("best --metric memory --column memory=memory a.csv"), "config=low", "status"),
	                    "best");
}

/* At half the budget the bound is 1.96·√0.5 − 1.2816·√0.5 = 0.48, which is p = 0.63. */
TEST(a_target_may_stop_when_it_is_too_far_behind)
{
	shell(ROWS "{ echo config,target,trial,edges; s baseline,t 1 3 5 7 9; s level,t 2 4 5 6 8; s ahead,t 2 6 8 10 11; "
	           "} > a.csv");
	assert_string_equal(text_at(table("sequential --configs baseline,level --budget 10 a.csv"), "", "advice"),
	                    "may-stop");
	assert_string_equal(text_at(table("sequential --configs baseline,ahead --budget 10 a.csv"), "", "advice"), "go-on");
	assert_string_equal(text_at(table("sequential --configs baseline,level --budget 30 a.csv"), "", "advice"), "go-on");
	assert_refused("--stop needs --budget", "$FUZZSTAT table overall --stop overall a.csv");
}

static const char *commands_of(const char *config)
{
	write_file("plan.ini", CAMPAIGN "duration = 1h\ntrials = 1\n[config x]\n%s\n[target t]\nword = w\n", config);
	return run("$FUZZSTAT run --dry-run plan.ini | grep -v '^#'").out;
}

TEST(vary_makes_a_config_for_each_combination)
{
	assert_string_equal(
	    commands_of("command = echo -p{p} {c}\nvary.p = slow, fast\nvary.C = on: -c {word}.c 'a, b', off:"),
	    "echo -pslow  # 1: x+p=slow/t/01\necho -pfast  # 2: x+p=fast/t/01\n"
	    "echo -pslow -c w.c 'a, b'  # 3: x+p=slow+c/t/01\necho -pfast -c w.c 'a, b'  # 4: x+p=fast+c/t/01\n");
	assert_string_equal(commands_of("command = echo {a} {b} {c}\ndesign = leave-one-out\nvary.a = off:, on: A\nvary.b "
	                                "= yes: B, no:\nvary.c = off:, on: C"),
	                    "echo A B C  # 1: x+a+b+c/t/01\necho B C  # 2: x+b+c/t/01\necho A C  # 3: x+a+c/t/01\necho A B "
	                    " # 4: x+a+b/t/01\n");
	static const char *const mistakes[][2] = {{"vary.a = 1", "plan.ini:8: a factor needs 2"},
	                                          {"vary.a = 1, 1", "comes twice"},
	                                          {"vary.a = 1,, 2", "a level is empty"},
	                                          {"vary.a = -x f, b", "needs a label"},
	                                          {"vary.a = off:, none:", "two configs would be called x"},
	                                          {"vary.a = 1, 2\nvary.b = 1, 2", "plan.ini:9: nothing uses {b}"},
	                                          {"vary.seed = 1, 2", "by itself"},
	                                          {"vary.a = 1, 2, 3\ndesign = leave-one-out", "needs two levels"},
	                                          {"design = full", "design has no effect"}};
	EACH (mistake, mistakes, COUNT_OF(mistakes)) {
		commands_of(TEXT("command = echo {a}\n%s", (*mistake)[0]));
		assert_refused((*mistake)[1], "$FUZZSTAT run --dry-run plan.ini");
	}
}

/* One target apart at n a side has t = 0.5/√((2n + 1)/12n²): p = 0.060 at 4 and 0.031 at 5, against 0.04. */
TEST(a_hopeless_plan_is_refused_and_a_pilot_tells_what_another_would_find)
{
	write_file("plan.ini", CAMPAIGN "duration = 1h\ntrials = 4\nbatch = 1\nstop = overall\n[config x]\ncommand = echo "
	                                "{a}\nvary.a = 1, 2\n[target t]\n");
	assert_refused("`trials = 5` could", "$FUZZSTAT run --dry-run plan.ini");
	assert_refused("stop needs", "sed /batch/d plan.ini > b.ini; $FUZZSTAT run --dry-run b.ini");
	shell(
	    "sed '/batch/d; /stop/d; s/= 4/= 20/' plan.ini > all.ini; sed 's/= 4/= 20/; s/batch = 1/batch = 2/' plan.ini > "
	    "early.ini;"
	    "{ echo config,target,trial,edges; seq 0 99 | awk '{ print \"c,t,\" $1 \",\" 9505 + 10 * $1 }'; } > pilot.csv");
	/* Uniform over 10%, the rank test is as efficient as Student's, which needs 0.91 deviations of 2.9% at 20 a side.
	 */
	const char *all = run("$FUZZSTAT run --dry-run --pilot pilot.csv all.ini").out,
	           *early = run("$FUZZSTAT run --dry-run --pilot pilot.csv early.ini").out;
	assert_contains(all, "gains ");
	double change = strtod(strstr(all, "gains ") + strlen("gains "), NULL),
	       hours = strtod(strstr(early, "run takes ") + strlen("run takes "), NULL);
	REQUIRE(change > 2.5 && change < 3.2, "%g", change);
	assert_contains(all, "run takes 40 CPU-hours");
	REQUIRE(hours > 8 && hours < 30, "%g", hours);
	assert_refused("lacks them on t", "$FUZZSTAT run --dry-run --pilot @demo all.ini");
	assert_refused("add --dry-run", "$FUZZSTAT run --pilot pilot.csv all.ini");
}

/* Trial N reaches 100 times the level, and N. The script ends at once, so the trials take no time. */
static Run run_quick_plan(const char *stop, int trials, const char *levels)
{
	write_file("f.sh", "printf 'time,edges\\n0,1\\n0.1,%%s\\n' $((100 * $2 + $3)) > $1/log.csv\n");
	write_file("plan.ini",
	           CAMPAIGN "duration = 1m\nrestart = no\ntrials = %d\nbatch = 2\nstop = %s\n[config x]\ncommand = sh "
	                    "f.sh {out} {a} {trial}\nvary.a = %s\n[target t]\n[target u]\n",
	           trials, stop, levels);
	Run result = run("$FUZZSTAT run --jobs 1 plan.ini");
	REQUIRE(!result.status, "%s", result.err);
	return result;
}

TEST(a_run_stops_on_the_overall_answer_and_added_trials_are_a_second_experiment)
{
	const char *out = run_quick_plan("overall", 8, "low: 10, same: 10, high: 90").out;
	assert_contains(out, "against x+a=low, x+a=high is better overall");
	assert_contains(out, "not show x+a=same to differ");
	Csv first = table("overall --metric final runs");
	assert_string_equal(column_of(first, "", "advice"), "stop-better stop-futile");
	assert_contains(text_at(table("summary --metric final runs"), "target=t config=x+a=high", "caveats"),
	                "not-the-aim");
	shell("$FUZZSTAT pack runs -o p.tar.gz");
	assert_string_equal(column_of(table("factors --metric final p.tar.gz"), "reference=low", "term"), "a=same a=high");
	assert_refused("stop was overall", "sed s/overall/best/ plan.ini > b.ini; $FUZZSTAT run b.ini");
	assert_refused("[target v] is new", "(cat plan.ini; echo [target v]) > b.ini; $FUZZSTAT run b.ini");
	assert_refused("`trials = 12` could", "sed 's/= 8/= 10/' plan.ini > b.ini; $FUZZSTAT run b.ini");
	assert_contains(run_quick_plan("overall", 12, "low: 10, same: 10, high: 90").err, "24 of 72 trials to run");
	Csv both = table("experiments runs");
	assert_string_equal(column_of(both, "config=x+a=high verdict=better", "budget"), "8 4");
	assert_close(number_at(both, "experiment=1 config=x+a=high", "p_adj"),
	             number_at(first, "config=x+a=high", "p_adj"));
	assert_string_equal(column_of(table("trials --experiment 2 runs"), "config=x+a=high target=t", "trial"),
	                    "09 10 11 12");
	shell("$FUZZSTAT report runs -o r; grep -m4 '^- ' r/report.md | grep -q 'Experiment 2'; grep -q 'chance of 10' "
	      "r/methods.md");
}

TEST(a_run_drops_beaten_configs_until_one_is_left)
{
	const char *out = run_quick_plan("best", 8, "1, 5, 9").out;
	assert_contains(out, "x+a=1 is beaten by x+a=9");
	assert_contains(out, "x+a=9 is the best");
	assert_contains(out, " 24 spared");
	out = run_quick_plan("best", 8, "1, 5, 9, 20").out;
	assert_contains(out, "x+a=20 is the best");
	assert_lacks(out, "x+a=9 is the best");
	assert_contains(out, "x+a=9 is beaten by x+a=20");
}

/* The spared trials are made to have been running at the stop, and speak against it. */
TEST(trials_that_end_after_a_stop_do_not_undo_it)
{
	run_quick_plan("overall", 10, "1, 9");
	shell("for t in t u; do for n in 7 8; do for c in 1 9; do mkdir -p runs/x+a=$c/$t/0$n; sh f.sh runs/x+a=$c/$t/0$n "
	      "$((20 - 2 * c)) $n; done; done; done;"
	      "tr -d '\\n' < runs/manifest.json | sed -E 's/(\"trial\": [78], *\"state\": \")spared/\\1exited/g' > m; mv m "
	      "runs/manifest.json");
	assert_close(number_at(table("overall --metric final runs"), "verdict=better advice=stop-better", "n"), 6);
	assert_close(number_at(table("overall --metric final --budget 10 --batch 2 runs"), "", "n"), 8);
}

TEST(a_pack_keeps_the_factors_and_so_do_its_pack_and_its_bundle)
{
	write_example();
	shell("sed '1s/edges/reach/' a.csv > odd.csv; grep -v ,b, a.csv > one.csv; grep -v ,a, a.csv > two.csv;"
	      "tail -n +2 a.csv | while IFS=, read -r d c t n v; do mkdir -p r/$d-$c/$t/$n; "
	      "printf 'time,edges\\n0,1\\n60,%%s\\n' $v > r/$d-$c/$t/$n/log.csv; done;"
	      "$FUZZSTAT pack --column factor=dict --column factor=cmp --column edges=reach -o a.tgz odd.csv;"
	      "$FUZZSTAT pack --layout '{factor.dict}-{factor.cmp}/{target}/{trial}' -o r.tgz r;"
	      "for part in one two; do $FUZZSTAT pack --column factor=dict,cmp -o $part.tgz $part.csv; done;"
	      "$FUZZSTAT pack -o again.tgz a.tgz; $FUZZSTAT bundle -o b.tar again.tgz; tar -xf b.tar");
	assert_example("--strict a.tgz");
	assert_example("--strict - < again.tgz");
	assert_example("--strict --metric final r.tgz");
	assert_example("one.tgz two.tgz");
	assert_example("--study artifact/paper.study");
	assert_string_equal(column_of(table("factors --column factor=dict --column config=cmp a.tgz"), "", "term"), "dict");
	shell("$FUZZSTAT pack --column factor=dict --column config=cmp -o two.tgz two.csv");
	assert_refused("name their factors in different ways", "$FUZZSTAT table factors one.tgz two.tgz");
	shell("printf 'exclude\\tnone/*\\t\\n' > .fuzzstat-options; tar -cf odd.tar .fuzzstat-options a.csv");
	assert_refused("the pack's options are damaged", "$FUZZSTAT table trials odd.tar");
}

/* `lift` is added to the cell with both parts, whose first 6 of 12 trials, the lowest, die half way. */
static Csv factors_with_deaths(int lift)
{
	Buffer rows = {0};
	for (int i = 0; i < 3 * 4 * 12; i++) {
		int target = i / 48, cell = i / 12 % 4, trial = i % 12, edges = 1000 + 20 * trial + (cell == 3) * lift;
		for (int step = 0; step <= (cell == 3 && trial < 6 ? 1 : 2); step++)
			buffer_printf(&rows, "%d,%d,t%d,%d,%d,%d\n", cell % 2, cell / 2, target, trial, 1800 * step,
			              step ? edges + step + target : 1);
	}
	write_file("a.csv", "dict,cmp,target,trial,time,edges\n%s", buffer_finish(&rows, &scratch));
	return table("factors --hours 1 --metric final --column factor=dict,cmp a.csv");
}

TEST(an_interaction_does_not_rest_on_the_survivors)
{
	Csv csv = factors_with_deaths(0);
	assert_true(number_at(csv, "term=dict:cmp", "p_adj") < 0.05);
	assert_string_equal(text_at(csv, "term=dict:cmp", "verdict"), "promising");
	assert_contains(text_at(csv, "term=dict:cmp", "caveats"), "rests-on-left-out");
	assert_string_equal(text_at(factors_with_deaths(600), "term=dict:cmp", "verdict"), "better");
}

TEST(the_report_of_an_ablation_opens_with_the_factors_and_says_that_once)
{
	write_example();
	shell("$FUZZSTAT report --column factor=dict,cmp a.csv -o r");
	assert_contains(run("grep -m1 '^- ' r/report.md").out, "dict adds 14.0%");
	assert_string_equal(run("cat r/report.md r/report.html r/report.tex | grep -c 'over 2 targets, dict adds'").out,
	                    "3\n");
	assert_string_equal(run("grep -m1 -o 'figures/[a-z]*' r/report.md").out, "figures/factors\n");
}
