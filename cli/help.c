/* fuzzstat --help, from the tables that define what it lists. */
#include "cli/commands.h"
#include "core/base/unicode.h"
#include "core/figures/figures.h"
#include "core/tables/tables.h"
#include "exporters/atomic_file.h"

enum { TERM_WIDTH = 28, HELP_WIDTH = 79 - TERM_WIDTH - 2 };

static const char usage[] = "fuzzstat tells whether a change to a fuzzer really helped.\n\n"
                            "Usage:\n"
                            "  fuzzstat [OPTIONS] SOURCE...        the workbench; without a terminal, text\n"
                            "  fuzzstat demo [OPTIONS]             the same, on the campaign that ships\n"
                            "  fuzzstat table NAME [OPTIONS] SOURCE...\n"
                            "  fuzzstat plot KIND [OPTIONS] SOURCE...\n"
                            "  fuzzstat gate [OPTIONS] SOURCE...   exit 0 to pass, 1 to fail, 3 if undecided\n"
                            "  fuzzstat report -o DIR [OPTIONS] SOURCE...\n"
                            "  fuzzstat pack -o FILE SOURCE...     a small tarball of the statistics alone\n"
                            "  fuzzstat bundle -o FILE [OPTIONS] SOURCE...\n"
                            "                                      data, study and report, for an artifact\n"
                            "  fuzzstat run [OPTIONS] PLAN         launch the trials that a plan describes\n"
                            "  fuzzstat measure -o FILE [--name NAME] SOURCE... -- BINARY [ARGS]\n"
                            "                                      coverage, from replaying the queues\n"
                            "  fuzzstat crashes -o FILE SOURCE... -- BINARY [ARGS]\n"
                            "                                      distinct bugs, from replaying the crashes\n\n"
                            "A source is a directory, an archive, a file, - for standard input, or " DEMO_SOURCE ".\n";

static void add_item(Buffer *out, Arena *arena, const char *term, const char *help)
{
	NameList lines = text_wrap(arena, help, HELP_WIDTH);
	bool own_line = strlen(term) >= TERM_WIDTH;
	if (own_line)
		buffer_printf(out, "  %s\n", term);
	for (size_t i = 0; i < lines.count; i++)
		buffer_printf(out, "  %-*s%s\n", TERM_WIDTH, i || own_line ? "" : term, lines.at[i]);
}

ExitStatus run_help(Options *options, Error *error)
{
	Arena *arena = &options->arena;
	Buffer out = {0};
	buffer_printf(&out, "%s\nTables:\n", usage);
	EACH (spec, table_specs, table_spec_count)
		add_item(&out, arena, spec->name, arena_printf(arena, "%c%s", to_lower(spec->title[0]), spec->title + 1));
	buffer_add(&out, "\nPlots:\n");
	EACH (spec, figure_specs, figure_spec_count)
		add_item(&out, arena, spec->name, spec->title);
	buffer_add(&out, "\nSettings, which a study stores:\n");
	EACH (spec, setting_specs, SETTING_COUNT) {
		const char *argument = spec->is_switch ? ""
		                       : spec->choices ? names_join(arena, names_split(arena, spec->choices, ' '), "|")
		                                       : spec->argument;
		add_item(&out, arena, arena_printf(arena, "--%s %s", spec->name, argument),
		         arena_printf(arena,
		                      *spec->fallback ? "%s (%s)"
		                      : spec->keyed   ? "%s; may repeat%s"
		                                      : "%s%s",
		                      spec->help, spec->fallback));
	}
	buffer_add(&out, "\nOther options:\n");
	EACH (spec, option_specs, OPTION_COUNT)
		add_item(&out, arena, arena_printf(arena, "--%s %s", spec->name, spec->argument ? spec->argument : ""),
		         spec->help);
	buffer_add(&out, "\nExit status: 0 done; 1 a verdict of --fail-on occurred, or the gate failed;\n2 wrong use, or "
	                 "input that cannot be "
	                 "trusted; 3 the gate is undecided.\nThe manual is `man fuzzstat`.\n");
	bool written = file_replace("-", span_of_buffer(&out), error);
	buffer_free(&out);
	return written ? STATUS_DONE : STATUS_TROUBLE;
}
