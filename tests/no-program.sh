#!/bin/sh
# A test of the command line that passes on a program that does nothing checks nothing.
# Usage: no-program.sh TEST_PROGRAM SOURCE_FOLDER
set -eu
for program in true false; do
	results=$(FUZZSTAT=/bin/$program SOURCE=$2 "$1" 2>/dev/null || true)
	planned=$(echo "$results" | sed -n 's/^1\.\.//p')
	failed=$(echo "$results" | grep -c '^not ok' || true)
	if [ "$failed" != "$planned" ]; then
		echo "With /bin/$program for fuzzstat, only $failed of $planned tests fail. These pass:" >&2
		echo "$results" | grep '^ok' >&2
		exit 1
	fi
done
echo "All $planned tests of the command line fail on a program that does nothing."
