/* What `measure` and `crashes` share: COMMAND -o FILE SOURCE... -- BINARY [ARGS] */
#pragma once

#include "cli/dataset.h"
#include "runner/replay/replay.h"

typedef struct ReplayCommand {
	ReplayOptions replaying;
	Dataset dataset;
	ReplayedTrials trials;
	Settings *naming; /* of bugs */
} ReplayCommand;

/* Checks the use and reads the sources. From then on a signal only cancels. Close it even on failure. */
bool replay_command_open(ReplayCommand *command, const char *name, Options *options, Error *error);
void replay_command_close(ReplayCommand *command);
/* Prints a warning. False under --strict. */
bool replay_warn(const Options *options, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);

bool replay_timeout(const Options *options, int *timeout_ms, Error *error);
