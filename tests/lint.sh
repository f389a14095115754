#!/bin/sh
# clang-format and clang-tidy on all C, shellcheck on the scripts, and the rules on what may include what.
# Usage: lint.sh SOURCE_FOLDER COMPILER_FLAGS...
set -eu
source=$1
shift
c_files() {
	find "$source/core" "$source/importers" "$source/exporters" "$source/themes" "$source/tui" "$source/tests" -name "$1" -print0
}

c_files '*.[ch]' | xargs -0 clang-format --dry-run --Werror
shellcheck "$source/bootstrap" "$source"/tests/*.sh "$source"/tests/*/*.sh "$source"/packaging/*.sh \
	"$source/packaging/completion/fuzzstat"
[ ! -f "$source/.ci/run" ] || shellcheck "$source/.ci/run"
for page in "$source"/man/*.[15]; do
	if LC_ALL=C.UTF-8 MANWIDTH=80 man --warnings -l "$page" 2>&1 >/dev/null | grep .; then exit 1; fi
done
if grep -rnE '#include ("(importers|exporters|themes|tui)/|<(curses|archive|csv|unistd|fcntl))' "$source/core"; then
	echo "core must do no I/O and include none of the other folders" >&2
	exit 1
fi
# A module is x.c with x.h. tsort names those in a circle.
if ! (cd "$source" && grep -r --include='*.[ch]' '^#include "' core importers exporters themes tui) |
	sed 's/\.[ch]:#include "/ /; s/\.h".*//' | tsort >/dev/null; then
	echo "modules include each other in a circle: move what they share into a header below them" >&2
	exit 1
fi
c_files '*.c' | xargs -0 -P "$(nproc)" -I '{}' clang-tidy --quiet '{}' -- "$@" 2>/dev/null
echo "The linters have no complaint."
