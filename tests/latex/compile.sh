#!/bin/sh
# Compiles every LaTeX table, every pgfplots figure and report.tex, and fails on an error or an overfull box.
# Usage: compile.sh FUZZSTAT SYNTH_CAMPAIGN FIXTURES WORK_FOLDER
set -eu
fuzzstat=$1 synth=$2 fixtures=$3 work=$4
passed=0 failed=0

compile() { # FOLDER NAME
	if (cd "$1" && pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape "$2.tex" >/dev/null 2>&1) &&
		! grep -E -A2 '^Overfull|Float too large|Missing character' "$1/$2.log"; then
		passed=$((passed + 1))
	else
		echo "FAIL: $1/$2.tex"
		grep -A4 '^!' "$1/$2.log" || true
		failed=$((failed + 1))
	fi
}

# The report holds the figures. The tables are also compiled alone, in two columns.
check_campaign() { # NAME FUZZSTAT_ARGUMENTS...
	folder=$work/$1
	shift
	"$fuzzstat" report -o "$folder" "$@" 2>/dev/null
	compile "$folder" report
	for file in "$folder"/*.csv; do
		table=$(basename "$file" .csv)
		"$fuzzstat" table "$table" --standalone -o "$folder/alone-$table.tex" "$@" 2>/dev/null
		compile "$folder" "alone-$table"
	done
}

rm -rf "$work"
mkdir -p "$work"
"$synth" "$work/runs" 12 20 4 0.05
check_campaign demo @demo "$fixtures/recorded/troubled.tar.xz" "$fixtures/recorded/crashes.tar.xz" \
	--exclude 'dict/cjson/trial-13=another build'
check_campaign large "$work/runs"
check_campaign awkward "$fixtures/awkward-names.csv" --exclude '<b>/目标/2=50% of a core & \more'
check_campaign bugs "$fixtures/examples/time-to-bug.tar.xz" --layout 'num{trial}/*/{target}/out{config}' \
	--value time --hours 24 --baseline 8
# Chosen columns are never dropped, so a heading's last column may start a new sheet alone.
"$fuzzstat" table summary --standalone -o "$work/demo/alone-wide.tex" @demo --rename dict=WWWWWWWWWWWWWW --configs \
	baseline,WWWWWWWWWWWWWW --columns "$("$fuzzstat" table summary --format csv @demo | head -n 1 | tr -d '\r')"
compile "$work/demo" alone-wide
for kind in curve box throughput survival ranking union; do
	"$fuzzstat" plot $kind --standalone -o "$work/demo/alone-$kind-plot.tex" @demo "$fixtures/recorded/crashes.tar.xz"
	compile "$work/demo" "alone-$kind-plot"
done
"$fuzzstat" plot curve --target lua --axis log-time --standalone -o "$work/demo/alone-lua.tex" @demo
compile "$work/demo" alone-lua

echo "LaTeX: $passed passed, $failed failed"
[ "$failed" -eq 0 ]
