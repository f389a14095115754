#!/bin/sh
# Fuzzes each reader in turn, starting from its sample. Findings are left in WORK_FOLDER/findings.
# Usage: run.sh WORK_FOLDER SAMPLES SECONDS
# With FUZZ_RUNS set, it tries that many inputs on each, and the same ones every time.
set -eu
work=$1 samples=$2 seconds=$3
corpus=$work/corpus options=-max_total_time=$seconds
if [ -n "${FUZZ_RUNS:-}" ]; then
	# Comparisons and their operands would bring addresses, which differ from run to run, into the inputs.
	corpus=$work/fixed-corpus options="-seed=1 -runs=$FUZZ_RUNS -reload=0 -use_cmp=0 -use_memmem=0"
	rm -rf "$corpus"
fi
mkdir -p "$work/findings"
for sample in "$samples"/*; do
	name=$(basename "$sample")
	mkdir -p "$corpus/$name"
	cp -f "$sample" "$corpus/$name/sample"
done

# shellcheck disable=SC2016 # for the inner shell
find "$samples" -type f -exec basename {} \; | sort | xargs -P "$(nproc)" -I '{}' sh -c '
	work=$1 name=$2 corpus=$4
	if FUZZ_AS=$name "$work/fuzz-reader" $3 -max_len=6000 -timeout=20 -malloc_limit_mb=2100 \
		-artifact_prefix="$work/findings/$name-" "$corpus/$name" >"$work/$name.log" 2>&1; then
		echo "$name: $(tail -n 1 "$work/$name.log")"
	else
		tail -n 40 "$work/$name.log"
		exit 1
	fi' sh "$work" '{}' "$options" "$corpus"
