#!/bin/sh
# Speed and memory, as ratios within one run. The campaigns take 8 GB under BUILD_FOLDER/work/bench and are kept.
# Usage: run.sh BUILD_FOLDER
set -eu
fuzzstat=$1/fuzzstat synth=$1/tests/synth-campaign tool=$1/tests/bench-tool shapes=$(cd "$(dirname "$0")" && pwd)/shapes.awk
mkdir -p "$1/work/bench"
cd "$1/work/bench"
export TERM=xterm-256color LC_ALL=C.UTF-8 XDG_STATE_HOME="$PWD/state"

make_campaigns() {
	echo "Writing the campaigns..."
	"$synth" standard 2 4 30 24
	"$synth" queues 2 4 30 24 2000 &
	"$synth" tenfold 5 16 30 24
	wait
	"$synth" large 9 20 60 1
	tar -czf standard.tar.gz standard
	touch ready
}

write() { # SHAPE SIZE FILE
	awk -v shape="$1" -v size="$2" -f "$shapes" >"$3"
}

write_folder() { # SHAPE SIZE FOLDER
	mkdir -p "$3"
	awk -v shape="$1" -v size="$2" -v folder="$3" -f "$shapes"
}

write_workbook() { # CSV FILE
	mkdir -p xl/_rels
	echo '<workbook><sheet name="results" id="1"/></workbook>' >xl/workbook.xml
	echo '<Relationships><Relationship Id="1" Target="sheet.xml"/></Relationships>' >xl/_rels/workbook.xml.rels
	{
		echo '<worksheet>'
		sed 's|,|</v></c><c t="str"><v>|g; s|.*|<row><c t="str"><v>&</v></c></row>|' "$1"
		echo '</worksheet>'
	} >xl/sheet.xml
	bsdtar --format zip -cf "$2" xl
	rm -r xl
}

make_shapes() {
	echo "Writing the other formats..."
	write fuzzbench 20 fuzzbench.csv
	write_folder libfuzzer 25 libfuzzer
	write paired 300 paired.csv
	for times in 1 10; do
		mkdir -p x$times
		write long $((20 * times)) x$times/long.csv
		write columns $((20 * times)) x$times/columns.csv
		write wide $((50 * times)) x$times/wide.csv
		write lines $((10 * times)) x$times/lines.jsonl
		write nested $((20 * times)) x$times/nested.json
		write coverage $((20 * times)) x$times/source.coverage
		write bugs $((500 * times)) x$times/bugs.csv
		write crashes $((200 * times)) x$times/crashes.csv
		write_folder labelled $((10 * times)) x$times/logs
		write_workbook x$times/columns.csv x$times/workbook.xlsx
	done
	# One trial whose rows are whole, and one in which all but each hundredth are damaged, in three ways.
	"$synth" whole 1 1 1 1000
	mkdir -p damaged
	awk 'NR > 1 && NR % 100 { if (NR % 3 == 0) sub(/, [0-9]*$/, ""); else if (NR % 3 == 1) $0 = $0 "x"; else $0 = "x" $0 } 1' \
		whole/*/*/*/*/*/plot_data >damaged/plot_data
	touch ready-shapes
}

make_large_files() {
	mkdir -p single
	write long 1000 single/long.csv
	write lines 250 single/lines.jsonl
	"$synth" single/afl 1 1 1 5000
	cat libfuzzer/*-target0-* >single/libfuzzer.log
	seq 600000 | awk '{ printf "[t=%d] [edges=%d] [execs=%d]\n", $1, 500 * log($1), 900 * $1 }' >single/named.log
	touch ready-single
}

# What lies around on any machine, beside a small table.
make_unrelated() {
	mkdir -p unrelated
	cp -R /usr/share/doc /usr/share/perl /usr/include unrelated 2>/dev/null || true
	write paired 10 unrelated/results.csv
	touch ready-unrelated
}

# Prints a figure, or its ratio to another, beside its target.
show() { # WHAT FIGURE REFERENCE UNIT MOST
	awk -v what="$1" -v a="$2" -v b="$3" -v unit="$4" -v most="$5" 'BEGIN {
		verdict = most == "" ? "reported" : sprintf("at most %-5s %s", most, a / b <= most ? "met" : "MISSED")
		printf "%-46s %8.2f %-14s %-21s %s\n", what, a / b, unit, verdict, b == 1 ? "" : "(" a " / " b ")"
	}'
}

measure() { # COMMAND... [-- REFERENCE...]; sets seconds and megabytes, and reference and reference_megabytes
	"$tool" time "$@" >time.txt
	read -r seconds megabytes reference reference_megabytes <time.txt
}

tenfold() { # WHAT FILE ARGUMENTS...; the same command on x10/FILE and on x1/FILE
	what=$1 file=$2
	shift 2
	"$tool" time-briefly "$fuzzstat" "$@" "x10/$file" -- "$fuzzstat" "$@" "x1/$file" >time.txt
	read -r seconds megabytes reference reference_megabytes <time.txt
	show "ten times: $what" "$seconds" "$reference" "x usual" 12
}

# The CPU seconds of a run and of all that it starts, whose trials end at once.
runner_cpu() { # TRIALS
	rm -rf runs
	printf '[campaign]\noutput = runs\nduration = 1h\ntrials = %d\n[config a]\ncommand = echo edges=1\n[target t]\n' "$1" >plan.ini
	("$fuzzstat" run plan.ini >/dev/null 2>&1 || true; times) | awk -F '[ms ]+' 'NR == 2 { print 60 * ($1 + $3) + $2 + $4 }'
}

# Each key counts with its median of three sessions.
press() { # keys|answers KEYS SOURCE; sets the highest milliseconds, bytes and idle
	for session in 1 2 3; do
		rm -rf state
		"$tool" "$1" "$2" "$fuzzstat" "$3" >keys-$session.txt
	done
	paste keys-[123].txt | awk '
		function max(a, b) { return a > b ? a : b }
		function median(a, b, c) { return a + b + c - max(a, max(b, c)) + max(-a, max(-b, -c)) }
		NF == 6 { milliseconds = max(milliseconds, median($1, $3, $5)); bytes = max(bytes, median($2, $4, $6)) }
		NF == 3 { print milliseconds, bytes, max($1, max($2, $3)) }' >keys.txt
	read -r milliseconds bytes idle <keys.txt
}

[ -f ready ] || make_campaigns
[ -f ready-shapes ] || make_shapes
[ -f ready-single ] || make_large_files
[ -f ready-unrelated ] || make_unrelated
sync
echo "$(nproc) CPUs:$(sed -n 's/^model name[^:]*://p' /proc/cpuinfo | head -n 1)"

measure "$fuzzstat" table summary standard -- wc -l standard/*/*/*/*/*/plot_data
show "summary of the standard campaign" "$seconds" "$reference" "x wc -l" 2
show "  its memory" "$megabytes" 1 MB 64
measure "$fuzzstat" table summary queues -- "$fuzzstat" table summary standard
show "with 2,000 files in every queue" "$seconds" "$reference" "x standard" 1.2
measure "$fuzzstat" table summary tenfold -- "$fuzzstat" table summary standard
show "ten times the trials" "$seconds" "$reference" "x standard" 12
show "  its memory" "$megabytes" "$reference_megabytes" "x standard" 10
measure "$fuzzstat" table summary standard.tar.gz -- bsdtar -xOf standard.tar.gz
show "its tar.gz" "$seconds" "$reference" "x bsdtar -xOf" 0.7
measure "$fuzzstat" table ranking fuzzbench.csv -- "$tool" csv fuzzbench.csv
show "ranking of 12 x 20 x 20 in a FuzzBench CSV" "$seconds" "$reference" "x libcsv" 1.5
measure "$fuzzstat" table summary fuzzbench.csv -- wc -l fuzzbench.csv
show "  its summary" "$seconds" "$reference" "x wc -l" 10
measure "$fuzzstat" report -o report-fuzzbench fuzzbench.csv -- wc -l fuzzbench.csv
show "  its report" "$seconds" "$reference" "x wc -l" 200
measure "$fuzzstat" table summary libfuzzer -- wc -l libfuzzer/*
show "summary of 200 libFuzzer logs" "$seconds" "$reference" "x wc -l" 5
measure "$fuzzstat" table trials damaged -- "$fuzzstat" table trials whole
show "a damaged row" "$seconds" "$reference" "x a whole one" 5
measure "$fuzzstat" table trials --jobs 1 unrelated -- grep -r -l config,trial,seed unrelated
show "a tree of unrelated files, on one CPU" "$seconds" "$reference" "x grep -r" 10
measure "$fuzzstat" table power paired.csv -- "$fuzzstat" table power --jobs 1 paired.csv
show "table power of 300 pairs" "$seconds" 1 s 1
show "  on all CPUs" "$seconds" "$reference" "x --jobs 1" ""
for file in fuzzbench.csv single/*; do
	measure "$fuzzstat" table trials "$file" -- "$fuzzstat" table trials --jobs 1 "$file"
	show "one file on all CPUs: ${file#single/}" "$seconds" "$reference" "x --jobs 1" ""
done
[ -f history.csv ] || write history 200 history.csv
measure "$fuzzstat" trend history.csv -- "$fuzzstat" table trials history.csv
show "trend of 200 x 20 x 3" "$seconds" "$reference" "x table trials" 20
tenfold "a long table" long.csv table summary
tenfold "curves in columns" columns.csv table summary
tenfold "a wide sheet" wide.csv table summary
tenfold "a workbook" workbook.xlsx table summary
tenfold "JSON lines" lines.jsonl table summary
tenfold "nested JSON" nested.json table summary
tenfold "name=value logs" logs table summary
tenfold "table bugs" bugs.csv table bugs --hours 24
tenfold "table bugs of replayed crashes" crashes.csv table bugs
tenfold "table code" source.coverage table code
tenfold "table relcov" source.coverage table relcov
tenfold "table overall" wide.csv table overall
tenfold "table gate" wide.csv table gate --margin 0.95
tenfold "table sequential" long.csv table sequential --budget 200
tenfold "pack" logs pack -o logs.pack
tenfold "bundle" long.csv bundle -o bundle.tar.gz
tenfold "table main" wide.csv table main --paper ieee --format latex
show "run of 5,000 trials, in CPU time" "$(runner_cpu 5000)" "$(runner_cpu 500)" "x 500" 12
measure "$fuzzstat" report -o report standard -- wc -l standard/*/*/*/*/*/plot_data
show "the whole report" "$seconds" "$reference" "x wc -l" 40
for name in trials groups coverage ranking paired ratio power bugs phases horizons checks; do
	measure "$fuzzstat" table $name standard
	show "table $name" "$seconds" 1 s 1
done

press keys 'jjjjkk 2jk 3jjjjjjjjjjjjjjjjjjjjjjjkk' standard
show "a key that moves" "$milliseconds" 1 ms 16
show "  what it sends" "$bytes" 1 bytes 1000
show "  what an idle workbench sends" "$idle" 1 bytes 0
press answers "$(printf 'mmccbb[[]]jjllv2lljj.+-aim3jjsS/lua\025flag:slow\025\rxwhy\ruU45678lllllll1e\t\t\t\t')" large
show "the slowest key on 9 x 20 x 60, typed fast" "$milliseconds" 1 ms 50
