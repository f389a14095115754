#include "cli/commands.h"

#define READS "study strict keep-going jobs"
#define WRITES_TABLE READS " watch output format standalone filter sort glyphs"
#define OPENS WRITES_TABLE " fail-on theme no-mouse"
#define REPLAYS READS " watch output timeout trust-command"
#define CHOOSES "reading configs targets hours"

const CommandSpec command_specs[] = {
    {"", "SOURCE...", run_open, OPENS, .task = "Open results, from a folder, an archive or a file",
     .title = "the workbench; in a pipe, the summary", .example = "--baseline main runs.tar.gz",
     .more = "`?` lists the workbench's keys. With `-o`, `--format`, `--sort` or `--fail-on` it writes the summary, or"
             " for a campaign without coverage the time to bug."},
    {"demo", "", run_demo, OPENS, .title = "the workbench, on a campaign that ships", .example = "",
     .more = "That is AFL++ with and without a dictionary and MOpt, on four parsers. Other commands read it as the "
             "source `@demo`."},
    {"table", "NAME SOURCE...", run_table, WRITES_TABLE " fail-on", .title = "a table, as text, CSV, LaTeX and more",
     .example = "main -o main.tex @demo",
     .more =
         "CSV has one header row, full precision, an empty cell for what is unknown, and semicolons within a list."},
    {"plot", "NAME SOURCE...", run_plot, READS " watch output format standalone float target bug zoom fail-on glyphs",
     .title = "a figure, as text, SVG, PDF and more", .example = "curve -o curve.svg @demo",
     .more = "`--format csv` gives its data: panel, series, mark, x, y, x_label and y_label."},
    {"report", "-o DIR SOURCE...", run_report, READS " watch output standalone fail-on",
     .title = "every table and figure, and a web page", .example = "-o report @demo",
     .more = "It writes report.html, report.md and report.tex, and the study's outputs to the subfolder paper."},
    {"bundle", "-o FILE SOURCE...", run_bundle, READS " output", .title = "an anonymous artifact for reviewers",
     .example = "-o artifact.tar.gz --study paper.study",
     .more = "It has the data that were used, the study, its report, and rebuild.sh, which makes the report again and "
             "compares the two."},
    {"pack", "-o FILE SOURCE...", run_pack, READS " watch output", "reading",
     .title = "a small tarball of the statistics alone", .example = "-o runs.tar.gz runs/",
     .more = "It gives the same tables as its sources, and has crash files by name only. The extension picks the "
             "compression: .tar, .xz, .zst or .bz2, else gzip."},
    {"run", "PLAN", run_plan, "example dry-run pilot only cancel trust-command strict jobs theme glyphs no-mouse", "",
     .task = "Run trials", .title = "run, measure and triage a plan's trials", .example = "--example afl > plan.ini",
     .more = "It goes on where an earlier run ended. On a terminal it shows the Live view, and the trials go on when "
             "that is closed. `man fuzzstat-plan` describes the plan and the output."},
    {"measure", "SOURCE... [-- CMD]", run_measure, REPLAYS " name", CHOOSES,
     .title = "coverage, by replaying the corpora", .example = "-o coverage.tar.gz runs/ -- cov/{target} @@",
     .more = "On the output of `run` it takes the plan's command, and keeps the results there. Otherwise it writes "
             "`-o`, to open beside the campaign. A build with clang's source coverage gives branches, regions, lines "
             "and functions; one for AFL gives afl-showmap's edges. `@@` is the input's file; without it the input is "
             "on standard input, or is a harness's argument. After an interruption the same command goes on."},
    {"crashes", "SOURCE... [-- CMD]", run_crashes, REPLAYS, CHOOSES, .title = "distinct bugs, by replaying the crashes",
     .example = "-o bugs.csv runs/ -- asan/{target} @@",
     .more = "It is used like `measure`, with a sanitizer's build. The table has each bug's first time, stack and "
             "smallest input, and the crashes that did not reproduce."},
    {"gate", "SOURCE...", run_gate, WRITES_TABLE, .table = "gate", .task = "Guard a repository",
     .title = "exit 0 to pass, 1 to fail, 3 if undecided", .example = "--baseline main --margin 5% -o comment.md runs/",
     .more = "It passes if every config is shown to keep `--margin` on every target, and fails if one is shown not to."
             " Markdown is a comment for a pull request; `junit`, or the extension .xml, suits a CI service."},
    {"trend", "SOURCE...", run_trend, WRITES_TABLE " fail-on", .table = "trend",
     .title = "the versions at which results changed", .example = "--order @commits.txt nightly/",
     .more = "Each folder, archive or file in the source is a version."},
};
const size_t command_spec_count = COUNT_OF(command_specs);

const CommandSpec *command_named(const char *name)
{
	EACH (command, command_specs + 1, command_spec_count - 1)
		if (text_equal(command->name, name))
			return command;
	return NULL;
}

NameList command_names(Arena *arena)
{
	NameList names = {0};
	EACH (command, command_specs + 1, command_spec_count - 1)
		VEC_PUSH(arena, names, command->name);
	VEC_PUSH(arena, names, "help");
	return names;
}
