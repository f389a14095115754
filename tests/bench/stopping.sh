#!/bin/sh
# What stopping on the overall answer saves on two published campaigns, which are not in the repository.
# Usage: stopping.sh BUILD_FOLDER DATA_FOLDER
set -eu
if [ ! -e "$2/fuzzbench-darwin.csv.gz" ]; then
	echo "Stopping is not measured: $2 lacks the published campaigns."
	exit
fi
"$1/tests/bench-stopping" "$2/fuzzbench-darwin.csv.gz" afl_2_55_b 0.6
"$1/tests/bench-stopping" "$2/fuzzbench-dissecting-afl.csv.gz" afl 0.35
