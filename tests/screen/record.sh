#!/bin/sh
# Records tests/fixtures/screens anew from the program in the build folder. Read the diff before keeping it.
set -eu
SOURCE=$(cd "$(dirname "$0")/../.." && pwd)
cd "${1:-$SOURCE/build}"
make -s fuzzstat tests/screen-test
RECORD_SCREENS=1 FUZZSTAT=$PWD/fuzzstat SOURCE=$SOURCE tests/screen-test
