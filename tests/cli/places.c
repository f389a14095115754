/*
 * Where and beside what trials run. Those named real_ start Slurm, Podman and Apptainer themselves, which takes root,
 * so they run only under FUZZSTAT_TEST_CLUSTER.
 */
#include "tests/support/run.h"

#define TOOLS "$SOURCE/tests/tools/"
#define CAMPAIGN "[campaign]\noutput = runs\nmin_free = 1M\n"
#define AFL \
	"env = AFL_SKIP_CPUFREQ=1 AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES=1\ncommand = afl-fuzz -i {seeds} -o {out} -s " \
	"{seed} "
#define SERVED "[config a]\nbeside = ./server {port}\ncommand = ./server {port} {corpus}/answer\n[target t]\n"
#define AWAIT \
	"await() { for i in $(seq 900); do eval \"$1\" && return; kill -0 $! || break; sleep 0.1; done; eval \"$1\" && " \
	"return; echo \"never: $1\"; cat log; exit 1; " \
	"}\n"

static void build_afl_target(void)
{
	skip_unless("command -v afl-fuzz");
	unsetenv("LSAN_OPTIONS"); /* AFL++ refuses any but its own */
	shell("tar xf $FIXTURES/recorded/kv.tar.xz kv/src && AFL_QUIET=1 afl-clang-fast -DMAIN kv/src/kv.c -o toy");
}

static void run_script(const char *tool, const char *script)
{
	write_file("script", "set -e\n" AWAIT "%s\n", script);
	shell(TOOLS "%s sh script > output 2>&1 || { cat output log; false; }", tool);
}

TEST(a_trial_has_its_own_port_and_what_runs_around_it)
{
	shell("clang $FIXTURES/targets/server.c -o server");
	write_file(
	    "plan.ini", CAMPAIGN
	    "duration = 0.5s\ntrials = 2\nbefore = touch {out}/before\nafter = mv {out}/before {out}/after\n" SERVED);
	shell("$FUZZSTAT run plan.ini > log 2>&1 || { cat log; false; }; test -e runs/a/t/02/after");
	assert_string_not_equal(read_file("runs/a/t/01/corpus/answer"), read_file("runs/a/t/02/corpus/answer"));
	shell("rm -r runs; sed -i 's/^before.*/before = test {trial} = 1/; /^after/d; s/^beside = /&timeout 1 /; "
	      "s/0.5s/20s/' plan.ini; $FUZZSTAT run plan.ini > log 2>&1");
	assert_string_equal(column_of(table("trials runs"), "", "ending"),
	                    "status 124 of its `beside` status 1 of its `before`");
}

TEST(the_instances_of_a_trial_each_have_a_cpu)
{
	skip_unless("test $(nproc) -ge 2");
	build_afl_target();
	write_file("plan.ini",
	           CAMPAIGN "duration = 2s\ntrials = 1\ncores = 2\n[config pair]\n" AFL "-M main -T {cpu} -- ./toy @@\n"
	                    "command = afl-fuzz -i {seeds} -o {out} -s {seed} -S second -T {cpu} -- ./toy @@\n[target "
	                    "t]\nseeds = kv/src/seeds\n");
	assert_contains(run("sed 's/2s/1h/' plan.ini > long.ini; $FUZZSTAT run --dry-run long.ini").out, "2 CPU-hours");
	shell("$FUZZSTAT run plan.ini > log 2>&1 || { cat log; false; }");
	assert_string_equal(run("grep -h afl_banner runs/pair/t/01/*/fuzzer_stats | sort -u | wc -l").out, "2\n");
	assert_close(
	    number_at(table("trials runs"), "", "final"),
	    strtod(run("sed -n 's/^edges_found.*: //p' runs/pair/t/01/*/fuzzer_stats | sort -n | tail -n 1").out, NULL));
	assert_refused("write `cores = 2`", "sed -i /^cores/d plan.ini; $FUZZSTAT run plan.ini");
}

TEST(cancel_ends_a_run_on_this_machine)
{
	write_file("plan.ini", CAMPAIGN
	           "duration = 1h\ntrials = 3\n[config a]\ncommand = sh -c 'echo $$ >> ids; exec sleep 600'\n[target t]\n");
	shell(AWAIT "$FUZZSTAT run plan.ini > log 2>&1 & await 'test -s ids'; $FUZZSTAT run --cancel plan.ini 2> /dev/null "
	            "&& ! wait $! && ! kill -0 $(cat ids) 2> /dev/null");
	assert_contains(read_file("log"), "the run is cancelled");
}

TEST(docker_is_told_what_its_reference_asks_for)
{
	write_file("bin/docker",
	           "#!/bin/sh\n[ \"$1 $6\" = 'image fuzz:1' ] && echo sha256:abc || { echo no such image >&2; exit 1; }\n");
	write_file("plan.ini", CAMPAIGN "duration = 1h\ntrials = 1\nengine = docker\n[config a]\nimage = fuzz:1\ncommand = "
	                                "fuzz '$(x) y' {out}\n[target t]\n");
	const char *shown = run("chmod +x bin/docker; PATH=$PWD/bin:$PATH $FUZZSTAT run --dry-run plan.ini").out;
	static const char *const parts[] = {"docker run ", "--network=none", "--cpuset-cpus ",
	                                    ",ro ",        "--pull=never",   "--entrypoint fuzz sha256:abc '$(x) y' /"};
	EACH (part, parts, COUNT_OF(parts))
		assert_contains(shown, *part);
	assert_refused("It says: no such image",
	               "sed -i s/fuzz:1/fuzz:2/ plan.ini; PATH=$PWD/bin:$PATH $FUZZSTAT run plan.ini");
	assert_refused("not in PATH", "PATH=/nowhere $FUZZSTAT run plan.ini");
}

TEST(real_slurm_runs_afl_to_a_verdict_though_a_job_and_a_node_fail)
{
	skip_unless("test -n \"$FUZZSTAT_TEST_CLUSTER\"");
	build_afl_target();
	shell("clang -fprofile-instr-generate -fcoverage-mapping -DMAIN kv/src/kv.c -o toy.cov");
	write_file("a %j's/plan.ini", "%s",
	           CAMPAIGN
	           "duration = 3s\ntrials = 4\nexecutor = slurm\nsbatch = --comment='a b'\n[config plain]\n" AFL
	           "-- ../toy @@\n[config $(dict)]\n" AFL
	           "-x ../kv/src/kv.dict -- ../toy @@\n[target t]\nseeds = ../kv/src/seeds\ncoverage = ../toy.cov @@\n");
	run_script(
	    "with-slurm",
	    "cd a*s; sed 's/--comment.*/--partition=nowhere/' plan.ini > bad.ini; if $FUZZSTAT run bad.ini 2> ../refusal; "
	    "then exit 1; fi\n"
	    "$FUZZSTAT run plan.ini > log 2>&1 & await 'grep -qs running runs/manifest.json'; kill $!; wait $! || true\n"
	    "$FUZZSTAT run plan.ini >> log 2>&1 & await 'grep -q \"submitted already\" log'\n"
	    "await 'job=$(squeue -h -t R -w n1 -o %i | head -n 1); [ -n \"$job\" ]'; scancel $job\n"
	    "kill -9 ${SLURM_PIDS#* }; scontrol update nodename=n2 state=down reason=test\n"
	    "await '! kill -0 $! 2> /dev/null || { scontrol update jobid=$(squeue -h -t PD -o %F | head -n 1) "
	    "starttime=now 2> /dev/null; false; }'; wait $!; cp log ..");
	assert_contains(read_file("refusal"), "nvalid partition");
	assert_string_equal(run("grep -c 'submitted 8 trials' log").out, "1\n");
	assert_contains(read_file("log"), "Of 8 trials: 8 finished.");
	assert_true(known(
	    number_at(table("summary --measurement branches a*s/runs"), "metric=final n_config=4 n_baseline=4", "p")));
	assert_contains(column_of(table("trials a*s/runs"), "", "machine"), "n1");
}

TEST(real_podman_leaves_no_container_even_after_a_kill)
{
	skip_unless("test -n \"$FUZZSTAT_TEST_CLUSTER\"");
	shell("clang -static $FIXTURES/targets/server.c -o server; echo kv > seed; clang -static -fprofile-instr-generate "
	      "-fcoverage-mapping -DMAIN -DLIBRARY -c $FIXTURES/targets/library.c;"
	      "clang -static -fprofile-instr-generate -fcoverage-mapping -DMAIN $FIXTURES/targets/library.c library.o -o "
	      "cov");
	write_file("fuzzer", "trap exit TERM; grep Cpus_allowed_list /proc/self/status > $1/.cpus; ls /sys/class/net > "
	                     "$1/.net; touch here 2> $1/.refusal\n"
	                     "echo \"$WORD\" > $1/.word; echo zz > $1/corpus/x; while :; do sleep 0.1; done\n");
	write_file("plan.ini",
	           CAMPAIGN "duration = 2s\ntrials = 2\n[config b]\ncommand = sh fuzzer {out} {corpus} {seeds}\nenv = "
	                    "WORD='$(a) b'\n" SERVED "image = localhost/tiny\nseeds = seed\ncoverage = ./cov @@\n");
	run_script(
	    "with-podman",
	    "$FUZZSTAT run --jobs 1 plan.ini > log 2>&1 & await 'test -s runs/a/t/01/corpus/answer'\n"
	    "kill -9 $! $(cat /proc/$!/task/*/children); $FUZZSTAT run plan.ini > log 2>&1; test -z \"$(podman ps -aq)\"\n"
	    "tar -cf - seed | podman import -q - localhost/tiny; if $FUZZSTAT run plan.ini 2> refusal; then exit 1; fi");
	assert_contains(read_file("log"), "a/t/01 was interrupted");
	assert_contains(read_file("log"), "Of 4 trials: 4 finished.");
	assert_contains(read_file("refusal"), "image localhost/tiny has changed");
	shell("cd runs/b/t/01; grep -Eq ':.[0-9]+$' .cpus && grep -q Read-only .refusal && test \"$(cat .net .word)\" = "
	      "'lo\n$(a) b'");
	Csv trials = table("trials runs");
	assert_string_equal(text_at(trials, "config=b trial=01", "memory"), "");
	assert_true(number_at(trials, "config=b trial=01", "final") > number_at(trials, "config=a trial=01", "final"));
}

TEST(real_apptainer_runs_within_slurm_and_cancel_empties_the_queue)
{
	skip_unless("test -n \"$FUZZSTAT_TEST_CLUSTER\" && command -v apptainer");
	shell("mkdir -p image/bin && cp /bin/busybox image/bin && for name in $(/bin/busybox --list); do [ -e "
	      "image/bin/$name ] || ln -s busybox image/bin/$name; done;"
	      "apptainer --silent build tiny.sif image > log 2>&1");
	write_file("fuzzer", "trap exit TERM; touch here 2> $1/.refusal; echo \"$WORD\" > $1/.word; while :; do echo "
	                     "edges=$((i += 1)); sleep 0.2; done\n");
	write_file("plan.ini", CAMPAIGN "duration = 4s\ntrials = 2\nexecutor = slurm\n[config a]\nimage = "
	                                "tiny.sif\ncommand = sh fuzzer {out}\nenv = WORD='$(a) b'\n[target t]\n");
	run_script("with-slurm", "$FUZZSTAT run plan.ini > log 2>&1\n"
	                         "sed 's/4s/1h/; s/= 2/= 9/; s/runs/long/' plan.ini > long.ini; $FUZZSTAT run long.ini >> "
	                         "log 2>&1 & await 'test -s long/a/t/01/.word'\n"
	                         "$FUZZSTAT run --cancel long.ini; if wait $!; then exit 1; fi; test -z \"$(squeue -h -t "
	                         "R,PD)\"; ! grep running long/manifest.json");
	assert_contains(read_file("log"), "Of 2 trials: 2 finished.");
	assert_contains(read_file("runs/a/t/01/.refusal"), "Read-only");
	assert_string_equal(read_file("runs/a/t/01/.word"), "$(a) b\n");
	assert_true(number_at(table("trials runs"), "trial=01", "final") > 1);
}
