/* The programs, files, folders and images that a plan names, which must stay as they are. */
#pragma once

#include "runner/record/runner.h"

/* False if something is missing. Else it gives the plan their hashes, from the manifest where size and date are the
 * same. */
bool named_files_examine(Runner *runner, Error *error);
/* False if one of that trial's is no longer what it was then. */
bool named_files_unchanged(const Runner *runner, const Recipe *recipe, Error *error);
