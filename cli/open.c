/* fuzzstat SOURCE..., and fuzzstat demo. */
#include "cli/commands.h"
#include "tui/terminal/terminal.h"
#include "tui/workbench.h"

bool open_workbench(const Options *options, Companion *companion, Error *error)
{
	const char *const *value = options->value;
	WorkbenchSetup setup = {.study_path = value[OPTION_STUDY],
	                        .filter = value[OPTION_FILTER],
	                        .theme = value[OPTION_THEME],
	                        .glyphs = options->glyphs,
	                        .tolerance = options->tolerance,
	                        .jobs = options->jobs,
	                        .glyphs_chosen = value[OPTION_GLYPHS],
	                        .watches = value[OPTION_WATCH],
	                        .standalone = value[OPTION_STANDALONE],
	                        .takes_mouse = !value[OPTION_NO_MOUSE]};
	Study *study = options_study(options, true, error);
	return study && workbench_run(setup, study, companion, error);
}

ExitStatus run_open(Options *options, Error *error)
{
	bool wants_table = options->value[OPTION_OUTPUT] || options->value[OPTION_FORMAT] ||
	                   options->value[OPTION_FAIL_ON] || options->value[OPTION_SORT];

	if (wants_table || !terminal_is_usable())
		return write_table(NULL, options, error);
	return open_workbench(options, NULL, error) ? STATUS_DONE : STATUS_TROUBLE;
}

ExitStatus run_demo(Options *options, Error *error)
{
	if (options->operands.count) {
		error_set(error, "demo takes no source. Other commands read the demo as the source " DEMO_SOURCE
		                 ", as in `fuzzstat table trials " DEMO_SOURCE "`");
		return STATUS_TROUBLE;
	}
	options->operands = names_split(&options->arena, DEMO_SOURCE, ' ');
	return run_open(options, error);
}
