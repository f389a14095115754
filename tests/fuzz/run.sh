#!/bin/sh
# Fuzzes each reader in turn, starting from its sample. Findings are left in WORK_FOLDER/findings.
# Usage: run.sh WORK_FOLDER SAMPLES SECONDS
set -eu
work=$1 samples=$2 seconds=$3
mkdir -p "$work/findings"
for sample in "$samples"/*; do
	name=$(basename "$sample")
	mkdir -p "$work/corpus/$name"
	cp -f "$sample" "$work/corpus/$name/sample"
done

# shellcheck disable=SC2016 # for the inner shell
find "$samples" -type f -exec basename {} \; | sort | xargs -P "$(nproc)" -I '{}' sh -c '
	work=$1 name=$2
	if FUZZ_AS=$name "$work/fuzz-reader" -max_total_time="$3" -max_len=6000 -timeout=20 -malloc_limit_mb=2100 \
		-artifact_prefix="$work/findings/$name-" "$work/corpus/$name" >"$work/$name.log" 2>&1; then
		echo "$name: $(tail -n 1 "$work/$name.log")"
	else
		tail -n 40 "$work/$name.log"
		exit 1
	fi' sh "$work" '{}' "$seconds"
