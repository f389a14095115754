#!/bin/sh
# Compiles every LaTeX table, every pgfplots figure, report.tex and a paper of each class, and fails on an error or
# an overfull box, or on notes of over four lines.
# Usage: compile.sh FUZZSTAT SYNTH_CAMPAIGN FIXTURES WORK_FOLDER
set -eu
fuzzstat=$(realpath "$1") synth=$2 fixtures=$3 work=$(realpath -m "$4")
passed=0 failed=0

compile() { # FOLDER NAME
	sed -i 's/^\\end{minipage}$/\\par\\ifnum\\prevgraf>4 \\errmessage{Notes of \\the\\prevgraf\\space lines}\\fi&/' "$1"/*.tex
	if (cd "$1" && pdflatex -interaction=nonstopmode -halt-on-error -no-shell-escape "$2.tex" >/dev/null 2>&1) &&
		! grep -E -A2 '^Overfull|Float too large|Missing character' "$1/$2.log"; then
		passed=$((passed + 1))
	else
		echo "FAIL: $1/$2.tex"
		grep -A4 '^!' "$1/$2.log" || true
		failed=$((failed + 1))
	fi
}

check_pages() { # PATH_WITHOUT_EXTENSION MOST
	pages=$(sed -n 's/^Output written.*(\([0-9]*\) page.*/\1/p' "$1.log")
	if [ "${pages:-0}" -lt 1 ] || [ "$pages" -gt "$2" ]; then
		echo "FAIL: $1.pdf has ${pages:-no} pages, and may have $2"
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
check_campaign bugs "$fixtures/examples/time-to-bug" --layout 'num{trial}/*/{target}/out{config}' \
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

# A paper of each class, with text around the main table and the curves.
"$synth" "$work/many" 5 38 4 0.05
"$synth" "$work/few" 3 38 4 0.05
check_paper() { # CLASS DOCUMENTCLASS CAMPAIGN MOST_PAGES FUZZSTAT_ARGUMENTS...
	class=$1 preamble=$2 folder=$work/$1-$3 most=$4
	shift 4
	mkdir -p "$folder"
	"$fuzzstat" table main --paper "$class" -o "$folder/main.tex" "$@" 2>/dev/null
	(cd "$folder" && "$fuzzstat" plot curve --paper "$class" -o curve.pdf --float curve.tex "$@" 2>/dev/null)
	printf '%s\n' "$preamble" '\usepackage{booktabs,graphicx,lipsum}\begin{document}' \
		'\section{Evaluation}\input{main}\input{curve}\lipsum[1-3]\end{document}' >"$folder/paper.tex"
	compile "$folder" paper
	check_pages "$folder/paper" "$most"
}

check_class() { # CLASS DOCUMENTCLASS
	check_paper "$1" "$2" many 3 "$work/many"
	check_paper "$1" "$2" few 3 "$work/few"
	"$fuzzstat" table main --paper "$1" --cells center,spread,change,a12,p,mark --standalone \
		-o "$work/$1-few/awkward.tex" "$fixtures/awkward-names.csv" 2>/dev/null
	compile "$work/$1-few" awkward
}

check_class ieee '\documentclass[conference]{IEEEtran}'
check_class ieee-compsoc '\documentclass[conference,compsoc]{IEEEtran}'
check_class acm '\documentclass[sigconf,nonacm,balance=false]{acmart}\title{}'
check_class acm-small '\documentclass[acmsmall,nonacm]{acmart}\title{}'
check_class llncs '\documentclass{llncs}'
check_class usenix '\documentclass[twocolumn]{article}\usepackage{mathptmx}
\usepackage[textwidth=7in,textheight=9in,columnsep=0.33in]{geometry}'
for class in ieee acm llncs; do
	"$fuzzstat" report --paper $class --macro 'dict=\tool' -o "$work/report-$class" @demo
	compile "$work/report-$class" report
done
"$fuzzstat" report -o "$work/report-many" "$work/many" 2>/dev/null
compile "$work/report-many" report
check_pages "$work/report-many/report" 14

echo "LaTeX: $passed passed, $failed failed"
[ "$failed" -eq 0 ]
