/* Plans as people write them, and their mistakes. Nothing is launched here. */
#include "tests/support/run.h"

#define CAMPAIGN "[campaign]\noutput = runs\nduration = 30m\ntrials = 2\nseed = 7\n"
#define CONFIG "[config a]\ncommand = echo {word} {out}\n"
#define TARGET "[target t]\nword = x\n"

static const char *commands(void)
{
	Run result = run("$FUZZSTAT run --dry-run --jobs 1 plan.ini | grep -v '^#'");
	assert_string_equal(result.err, "");
	return result.out;
}

TEST(a_dry_run_prints_the_schedule_and_its_cost_and_writes_nothing)
{
	write_file("plan.ini", CAMPAIGN
	           "[config a]\ncommand = A=1 echo {Word} '{config} {target}' ${HOME} {seed}\nenv = B='{trial} 2'\n"
	           "[config b]\ncommand = echo {seed}\n[target t]\nword = x $(touch hacked); y\n");
	Run result = run("$FUZZSTAT run --dry-run --jobs 1 plan.ini");
	assert_contains(result.out, "B='1 2' A=1 echo 'x $(touch hacked); y' 'a t' '${HOME}' ");
	assert_contains(result.out, "4 of 4 trials to run, 30m each, on 1 CPU: 2 CPU-hours. That takes 2h");
	assert_string_equal(run("$FUZZSTAT run --dry-run plan.ini | sed -n 's/.*  # //p' | xargs").out,
	                    "1: a/t/01 2: b/t/01 3: b/t/02 4: a/t/02\n");
	assert_string_equal(run("$FUZZSTAT run --dry-run plan.ini | sed -n 's/.* \\([0-9]*\\)  # .*/\\1/p' | uniq -c | awk "
	                        "'{ print $1 }' | xargs")
	                        .out,
	                    "2 2\n");
	assert_string_equal(run("ls").out, "plan.ini\n");
}

TEST(a_plan_means_the_same_however_it_is_saved)
{
	write_file("plan.ini", CAMPAIGN CONFIG TARGET);
	const char *clean = commands();
	assert_contains(clean, "echo x /");
	static const char *const changes[] = {"sed 's/$/\\r/'",
	                                      "sed 's/^/    /'",
	                                      "sed 's/$/  # why/'",
	                                      "sed 's/$/\t; why\\n/'",
	                                      "sed 's/ /\\xc2\\xa0/g'",
	                                      "iconv -t UTF-16",
	                                      "sed '1s/^/\\xef\\xbb\\xbf/'",
	                                      "sed 's/ = /=/; s/^word/WORD/; s/^.config/[Config/; s/30m/30 Minutes/'",
	                                      "sed 's/{word} /{word} \\\\\\n/'",
	                                      "sed 's/{word} /{word}\\n    /'",
	                                      "sed 's/= x/= \"x\"/; s/config a/config \"a\"/'",
	                                      "tr '\\n' '\\r'"};
	shell("cp plan.ini clean");
	EACH (change, changes, COUNT_OF(changes)) {
		shell("%s < clean > plan.ini", *change);
		assert_string_equal(commands(), clean);
	}
	write_file("plan.ini", CAMPAIGN "[config a]\ncommand = echo %0300d end\n" TARGET, 0);
	assert_contains(commands(), "000 end  #");
}

TEST(a_mistake_is_refused_with_its_line_and_a_remedy)
{
	static const char *const cases[][2] = {
	    {CAMPAIGN "trails = 3\n" CONFIG TARGET, "plan.ini:6: [campaign] has no key 'trails'; it takes"},
	    {CAMPAIGN "trials = 3\n" CONFIG TARGET, "plan.ini:6: trials is given twice"},
	    {CAMPAIGN "batch = 3\n" CONFIG TARGET, "plan.ini:6: the 2 trials must be 1 to 50 whole batches"},
	    {CAMPAIGN "baseline = b\n" CONFIG TARGET, "plan.ini:6: the baseline 'b' is no config; choose from a"},
	    {CAMPAIGN "cpus = 1023-1023\n" CONFIG TARGET, "plan.ini:6: CPU 1023 is not one of"},
	    {"[campaign]\nduration = 24\n", "plan.ini:2: the duration needs a unit"},
	    {"[campaign]\nduration = 1h\ntrials = 1\n" CONFIG TARGET,
	     "plan.ini:1: [campaign] lacks a line such as `output = runs`"},
	    {CAMPAIGN CONFIG "[target t]\n", "plan.ini:7: nothing fills in {word} for the target t"},
	    {CAMPAIGN CONFIG TARGET TARGET, "plan.ini:10: [target t] is there already, in line 8"},
	    {CAMPAIGN CONFIG "[target ../t]\n", "plan.ini:8: [target ../t] needs a name that a folder can have"},
	    {CAMPAIGN CONFIG "[taget t]\n", "plan.ini:8: [taget t] is unknown"},
	    {CAMPAIGN CONFIG "[target t\n", "plan.ini:8: write KEY = VALUE"},
	    {CAMPAIGN "[config a]\n" TARGET, "plan.ini:6: [config a] lacks a line"},
	    {CAMPAIGN "[config a]\ncommand = echo 2>&1\n" TARGET, "plan.ini:7: '2>&1' would need a shell"},
	    {CAMPAIGN "[config a]\ncommand = echo 'x\n" TARGET, "plan.ini:7: a ' is not closed"},
	    {CAMPAIGN "[config a]\ncommand = no-such-fuzzer\n" TARGET, "plan.ini:7: 'no-such-fuzzer' is no program"},
	    {CAMPAIGN "[config a]\ncommand = echo {seeds}\n[target t]\nseeds = in\n",
	     "plan.ini:8: the seeds of [target t], 'in', is not there"},
	};
	EACH (each, cases, COUNT_OF(cases)) {
		write_file("plan.ini", "%s", (*each)[0]);
		assert_refused((*each)[1], "$FUZZSTAT run plan.ini");
	}
	assert_string_equal(run("ls").out, "plan.ini\n");
	write_file("plan.ini", CAMPAIGN CONFIG TARGET);
	assert_refused("the trials 1 to 2", "$FUZZSTAT run --only 3 plan.ini");
	assert_refused("run takes no --alpha", "$FUZZSTAT run --alpha 0.1 plan.ini");
	write_file("runs/thesis.tex", "mine");
	assert_refused("not fuzzstat's to write in", "$FUZZSTAT run plan.ini");
}

TEST(a_folder_called_run_is_still_a_source)
{
	write_afl_trial("run/baseline/t/1", 100, 1200, 10, NULL);
	assert_contains(run("$FUZZSTAT --format csv run").out, "t,final,baseline");
}
