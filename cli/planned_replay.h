/* `measure` and `crashes` with no command of their own, on outputs whose plan has one. */
#pragma once

#include "cli/dataset.h"
#include "core/model/manifest.h"

bool is_planned_replay(const Options *options);
/* Does what is missing, and keeps the results in each output. -o gets a copy of them. */
ExitStatus run_planned_replay(Options *options, ReplayKind kind, Error *error);
