#!/bin/bash
# Runs a test program. cmocka 1.1.5 reports a skipped test as "not ok", which TAP counts as a failure.
set -o pipefail
"$@" | sed 's/^not ok \([0-9]* # SKIP\)/ok \1/'
