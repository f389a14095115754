#!/bin/sh
# Runs each command of a packaged program, copied to an empty folder and given no home.
# Usage: smoke.sh PROGRAM FIXTURES
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/bin"
cp "$1" "$work/bin/fuzzstat"
cp "$2/targets/fuzzer.sh" "$work"
tar -xf "$2/recorded/kv.tar.xz" -C "$work" --wildcards kv/src 'kv/afl/base/kv/t[34]' 'kv/afl/dict/kv/t[34]'
cd "$work"

says() { # PATTERN COMMAND...
	pattern=$1
	shift
	env -i PATH="$work/bin:$PATH" HOME="$work" TERM=xterm "$@" >out 2>err &&
		{ [ -z "$pattern" ] || grep -q -e "$pattern" out err; } && return
	cat out err >&2
	echo "smoke.sh: \`$*\` fails, or does not say '$pattern'" >&2
	exit 1
}

says 'dict beats baseline' fuzzstat demo
{ until grep -qs quit screen || [ $((waits = ${waits:-0} + 1)) -gt 300 ]; do sleep 0.1; done; printf q; } |
	says 'This result again' script -qefc 'stty rows 24 cols 80; fuzzstat demo' screen
for table in overall main gate 'sequential --budget 10'; do
	# shellcheck disable=SC2086 # a name with its options
	says mopt fuzzstat table $table @demo
done
says pass fuzzstat gate --configs baseline,dict --margin 0.5 @demo
says '' fuzzstat report -o report --targets lua @demo
says '<svg ' cat report/report.html
says '' fuzzstat pack -o pack.tar.gz kv/afl
says dict fuzzstat pack.tar.gz
says '' fuzzstat bundle -o artifact.tar.gz pack.tar.gz
tar -xf artifact.tar.gz
says 'Every file is the same' sh artifact/rebuild.sh

cat >plan.ini <<'PLAN'
[campaign]
output = runs
min_free = 1M
duration = 0.5s
trials = 1
[config a]
command = ./fuzzer.sh {out} 77
[target t]
PLAN
says '1 finished' fuzzstat run --jobs 1 plan.ini
says '' fuzzstat run --cancel plan.ini
says '--margin' fuzzstat gate --help
says 'config,target,trial,time,value' fuzzstat table curves --format csv --targets lua @demo
says dict fuzzstat table best @demo
awk 'BEGIN { print "config,target,trial,edges"; for (i = 0; i < 90; i++) print "v" int(i / 3) ",t," i % 3 "," (i < 45 ? 900 : 700) + i * 7 % 11 }' >history.csv
says v15 fuzzstat trend history.csv
awk 'BEGIN { print "dict,cmplog,trial,edges"; for (i = 0; i < 32; i++) print (i % 2 ? "on," : "off,") (i % 4 < 2 ? "on," : "off,") int(i / 4) "," 900 + 99 * (i % 2) + i }' >factors.csv
says 'dict adds' fuzzstat table factors --column factor=dict --column factor=cmplog factors.csv

if command -v clang >/dev/null; then
	clang -fprofile-instr-generate -fcoverage-mapping -DMAIN kv/src/kv.c -o kv.cov
	clang -g -fsanitize=address -DMAIN kv/src/kv.c -o kv.asan
	says replayed fuzzstat measure -o cov.tar.gz kv/afl -- ./kv.cov @@
	says do_select fuzzstat table code kv/afl cov.tar.gz
	says bug_div fuzzstat crashes -o bugs.csv kv/afl -- ./kv.asan @@
else
	echo "There is no clang, so measure, table code and crashes are not run."
fi
echo "$1 runs on its own."
