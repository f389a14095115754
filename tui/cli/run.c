/* fuzzstat run PLAN */
#include "tui/cli/commands.h"

ExitStatus run_plan(Options *options, Error *error)
{
	(void)options;
	error_set(error, "this build cannot run a plan");
	return STATUS_TROUBLE;
}
