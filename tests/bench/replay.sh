#!/bin/sh
# measure on a libFuzzer harness beside the loops that people write, as ratios within one run. It takes some minutes.
# Usage: replay.sh BUILD_FOLDER
set -eu
fuzzstat=$1/fuzzstat fixtures=$(cd "$(dirname "$0")/../fixtures" && pwd)
rm -rf "$1/work/replay"
mkdir -p "$1/work/replay"
cd "$1/work/replay"

tar -xf "$fixtures/recorded/kv.tar.xz" kv/afl kv/src
clang -w -fprofile-instr-generate -fcoverage-mapping -fsanitize=fuzzer kv/src/kv.c -o kv.cov

# kv's queues have under 100 inputs. These two have the size of an hour's fuzzing: 800, found ever more rarely.
for config in base dict; do
	trial=long/$config/kv/t1
	mkdir -p "$trial/queue"
	printf 'start_time : 1700000000\nlast_update : 1700003600\nrun_time : 3600\nexecs_done : 9000000\n' >"$trial/fuzzer_stats"
	number=0
	for input in kv/afl/"$config"/kv/*/default/queue/id* kv/afl/laf/kv/*/default/queue/id*; do
		[ "$number" -lt 800 ] || break
		{ cat "$input" && echo " $number"; } >"$trial/queue/id:$((100000 + number)),time:$((number * number * number / 143))"
		number=$((number + 1))
	done
done
mkdir short
for config in base dict; do
	mkdir -p "short/$config/kv"
	cp -r kv/afl/"$config"/kv/t[13] "short/$config/kv"
done

# With "each", it merges after every input, as a curve needs; else once for each trial, for final values.
# shellcheck disable=SC2317 # called through milliseconds
loop() { # CAMPAIGN each|once
	find "$1" -name queue | while read -r queue; do
		rm -f ./*.profraw
		: >sum.profdata
		for input in "$queue"/id*; do
			LLVM_PROFILE_FILE=%m.profraw ./kv.cov "$input" 2>/dev/null
			if [ "$2" = each ]; then
				llvm-profdata merge -sparse ./*.profraw -o sum.profdata
			fi
		done
		llvm-profdata merge -sparse ./*.profraw -o sum.profdata
		llvm-cov export -summary-only -instr-profile sum.profdata kv.cov >totals.json
	done
}

milliseconds() {
	start=$(date +%s%N)
	"$@" >log 2>&1
	echo $((($(date +%s%N) - start) / 1000000))
}

status=0
printf '%-8s %-28s %9s %9s %7s\n' queues 'the loop merges' loop measure ratio
for campaign in long short; do
	ours=$(milliseconds "$fuzzstat" measure -o cov.tar.gz "$campaign" -- ./kv.cov)
	for merging in each once; do
		theirs=$(milliseconds loop "$campaign" "$merging")
		awk -v campaign="$campaign" -v merging="$merging" -v ours="$ours" -v theirs="$theirs" 'BEGIN {
			words = merging == "each" ? "after each input" : "once, for final values"
			printf "%-8s %-28s %7.1f s %7.1f s %6.1fx\n", campaign, words, theirs / 1000, ours / 1000, theirs / ours
		}'
		if [ "$merging" = each ] && [ "$theirs" -lt $((5 * ours)) ]; then status=1; fi
	done
done
[ "$status" -eq 0 ] || echo "measure is to be at least 5 times as fast as the loop that merges after each input." >&2
exit "$status"
