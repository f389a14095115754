#include "runner/plan/examples.h"

#include "core/base/text.h"

#define CAMPAIGN \
	"; Check it with `fuzzstat run --dry-run`; `man fuzzstat-plan` has every key.\n" \
	"[campaign]\n" \
	"output = runs       ; paths are relative to this file\n" \
	"duration = 24h      ; also 30m, 2s\n" \
	"trials = 30\n" \
	"batch = 2           ; look after every 2 a side,\n" \
	"stop = overall      ; and stop a config once its answer is settled\n" \
	"baseline = plain\n" \
	"; executor = slurm  ; else this machine\n\n"

#define TARGET(args) \
	"[target cjson]\n" \
	"binary = build/cjson\n" \
	"seeds = seeds/json\n" \
	"dict = json.dict\n" \
	"; Each trial is measured and triaged on these, so that all fuzzers are counted alike. Either is optional.\n" \
	"coverage = build/cov/cjson" args "     ; clang -fprofile-instr-generate -fcoverage-mapping\n" \
	"sanitizer = build/asan/cjson" args "   ; clang -g -fsanitize=address\n"

static const char afl[] = CAMPAIGN "[config plain]\n"
                                   "command = afl-fuzz -i {seeds} -o {out} -s {seed} -- {binary} @@\n"
                                   "env = AFL_SKIP_CPUFREQ=1\n\n"
                                   "[config dict]\n"
                                   "command = afl-fuzz -i {seeds} -o {out} -s {seed} -x {dict} -- {binary} @@\n"
                                   "env = AFL_SKIP_CPUFREQ=1\n\n"
                                   "; Build the binary with afl-clang-fast.\n" TARGET(" @@");

static const char libfuzzer[] = CAMPAIGN
    "; After a crash, libFuzzer is started again on its corpus.\n"
    "[config plain]\n"
    "command = {binary} -seed={seed} -print_final_stats=1 -artifact_prefix={out}/ {corpus} {seeds}\n\n"
    "[config dict]\n"
    "command = {binary} -seed={seed} -print_final_stats=1 -artifact_prefix={out}/ -dict={dict} {corpus} {seeds}\n\n"
    "; Build all three with clang -fsanitize=fuzzer.\n" TARGET("");

const char *example_plan(const char *name)
{
	return text_among(name, "afl afl++ aflplusplus") ? afl : text_among(name, "libfuzzer") ? libfuzzer : NULL;
}
