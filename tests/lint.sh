#!/bin/sh
# clang-format and clang-tidy on all C, shellcheck on the scripts, and the rules on what may include what.
# Usage: lint.sh SOURCE_FOLDER COMPILER_FLAGS...
set -eu
source=$1
shift
folders='cli core exporters importers runner themes tui workspace'
c_files() {
	for folder in $folders tests; do find "$source/$folder" -name "$1" -print0; done
}
sources_with() { # PATTERN
	# shellcheck disable=SC2086 # a list of names
	(cd "$source" && grep -rE --include='*.[ch]' "$1" $folders)
}
refuse() {
	echo "$1" >&2
	exit 1
}

c_files '*.[ch]' | xargs -0 clang-format --dry-run --Werror
shellcheck "$source/bootstrap" "$source"/tests/*.sh "$source"/tests/*/*.sh "$source"/tests/tools/* "$source"/packaging/*.sh \
	"$source/packaging/completion/fuzzstat"
[ ! -f "$source/.ci/run" ] || shellcheck "$source/.ci/run"
for page in "$source"/man/*.[15]; do
	if LC_ALL=C.UTF-8 MANWIDTH=80 man --warnings -l "$page" 2>&1 >/dev/null | grep .; then exit 1; fi
done
if grep -rnE '#include ("(cli|exporters|importers|runner|themes|tui|workspace)/|<(curses|archive|csv|unistd|fcntl))' \
	"$source/core"; then
	refuse "core must do no I/O and include none of the other folders"
fi
# A module is x.c with x.h. tsort names those in a circle.
includes=$(sources_with '^#include "' | sed 's/\.[ch]:#include "/ /; s/\.h".*//')
echo "$includes" | tsort >/dev/null ||
	refuse "modules include each other in a circle: move what they share into a header below them"
# Each include joins the two folders at which its paths part. A folder's own files count as one more folder in it.
echo "$includes" | awk '{
	last_a = split($1, a, "/"); last_b = split($2, b, "/"); above = ""
	for (i = 1; i < last_a && i < last_b && a[i] == b[i]; i++) above = above a[i] "/"
	print above (i < last_a ? a[i] : "*"), above (i < last_b ? b[i] : "*")
}' | tsort >/dev/null || refuse "folders include each other in a circle: each may use only those below it"
if sources_with '^(typedef .*[^{]|\}) \**[A-Z][A-Za-z]*;$' | sed -E 's/\.[ch]:.*[ *]([A-Za-z]+);$/ \1/' | sort -u |
	cut -d' ' -f2 | sort | uniq -d | grep .; then
	refuse "these names stand for several types: give each one meaning"
fi
c_files '*.c' | xargs -0 -P "$(nproc)" -I '{}' clang-tidy --quiet '{}' -- "$@" 2>/dev/null
echo "The linters have no complaint."
