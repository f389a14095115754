#include "runner/plan/examples.h"

#include "core/base/text.h"

#define CAMPAIGN \
	"[campaign]\n" \
	"output = runs       ; paths are relative to this file\n" \
	"duration = 24h      ; also 30m, 2s\n" \
	"trials = 30\n" \
	"batch = 5           ; optional: look after every 5 a side, and stop once it is decided\n" \
	"baseline = plain\n" \
	"; cpus = 2-9        ; else one thread of each physical core\n\n"

#define TARGET \
	"[target cjson]\n" \
	"binary = build/cjson\n" \
	"seeds = seeds/json\n" \
	"dict = json.dict\n"

static const char afl[] =
    "; Check it with `fuzzstat run --dry-run`; `man fuzzstat-plan` has every key.\n" CAMPAIGN "[config plain]\n"
    "command = afl-fuzz -i {seeds} -o {out} -s {seed} -- {binary} @@\n"
    "env = AFL_SKIP_CPUFREQ=1\n\n"
    "[config dict]\n"
    "command = afl-fuzz -i {seeds} -o {out} -s {seed} -x {dict} -- {binary} @@\n"
    "env = AFL_SKIP_CPUFREQ=1\n\n"
    "; Build the binary with afl-clang-fast.\n" TARGET;

static const char libfuzzer[] =
    "; Check it with `fuzzstat run --dry-run`; `man fuzzstat-plan` has every key.\n" CAMPAIGN
    "; libFuzzer ends at its first crash. -fork=1 -ignore_crashes=1 makes it go on.\n"
    "[config plain]\n"
    "command = {binary} -seed={seed} -print_final_stats=1 -artifact_prefix={out}/ {corpus} {seeds}\n\n"
    "[config dict]\n"
    "command = {binary} -seed={seed} -print_final_stats=1 -artifact_prefix={out}/ -dict={dict} {corpus} {seeds}\n\n"
    "; Build the binary with clang -fsanitize=fuzzer.\n" TARGET;

const char *example_plan(const char *name)
{
	return text_among(name, "afl afl++ aflplusplus") ? afl : text_among(name, "libfuzzer") ? libfuzzer : NULL;
}
