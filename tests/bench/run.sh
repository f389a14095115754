#!/bin/sh
# Speed and memory, as ratios within one run. The campaigns take 6 GB under BUILD_FOLDER/work/bench and are kept.
# Usage: run.sh BUILD_FOLDER
set -eu
fuzzstat=$1/fuzzstat synth=$1/tests/synth-campaign tool=$1/tests/bench-tool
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
	awk 'BEGIN {
		srand(1)
		print ",git_hash,experiment_filestore,experiment,fuzzer,benchmark,time_started,time_ended,trial_id,time,edges_covered,fuzzer_stats,crash_key,bugs_covered"
		for (trial = 0; trial < 4800; trial++) {
			top = 5000 + 40 * (trial % 12) + 400 * rand()
			for (time = 900; time <= 86400; time += 900)
				printf "%d,cfbeee00f22d790a9e1cfe9b47a0ab52062f42c8,/data,e,fuzzer%d,benchmark%d,2026-01-01 00:00:00,2026-01-02 00:00:00,%d,%d,%d,,,0\n",
					row++, trial % 12, int(trial / 240), trial, time, top * log(time) / log(86400)
		}
	}' >fuzzbench.csv
	touch ready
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

press() { # KEYS SOURCE; sets milliseconds, bytes and idle
	rm -rf state
	"$tool" keys "$1" "$fuzzstat" "$2" >keys.txt
	read -r milliseconds bytes idle <keys.txt
}

[ -f ready ] || make_campaigns
sync
echo "$(nproc) CPUs:$(sed -n 's/^model name[^:]*://p' /proc/cpuinfo | head -n 1)"

measure "$fuzzstat" table summary standard -- wc -l standard/*/*/*/*/*/plot_data
show "summary of the standard campaign" "$seconds" "$reference" "x wc -l" 3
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
measure "$fuzzstat" report -o report standard -- wc -l standard/*/*/*/*/*/plot_data
show "the whole report" "$seconds" "$reference" "x wc -l" 40
for name in trials groups coverage ranking paired ratio power bugs phases horizons checks; do
	measure "$fuzzstat" table $name standard
	show "table $name" "$seconds" 1 s 1
done

press 'jjjjkk 2jk 3jjjjjjjjjjjjjjjjjjjjjjjkk' standard
show "a key that moves" "$milliseconds" 1 ms 16
show "  what it sends" "$bytes" 1 bytes 1000
show "  what an idle workbench sends" "$idle" 1 bytes 0
press "$(printf 'mmccbb[[]]jjllv2lljj.+-aim3jjsS/lua\025flag:slow\025\rxwhy\ruU45678lllllll1e\t\t\t\t')" large
show "the slowest key on 9 x 20 x 60, typed fast" "$milliseconds" 1 ms 50
