/* fuzzstat SOURCE..., and fuzzstat demo. */
#include "tui/cli/commands.h"
#include "tui/workbench/terminal/terminal.h"
#include "tui/workbench/workbench.h"

ExitStatus run_open(Options *options, Error *error)
{
	bool wants_table = options->value[OPTION_OUTPUT] || options->value[OPTION_FORMAT] ||
	                   options->value[OPTION_FAIL_ON] || options->value[OPTION_SORT];
	if (!options_suit(options, "summary", error))
		return STATUS_TROUBLE;
	if (wants_table || !terminal_is_usable())
		return write_table(NULL, options, error);
	return workbench_run(options, NULL, error) ? STATUS_DONE : STATUS_TROUBLE;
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
