/* Exit statuses, from claims. */
#pragma once

#include "cli/dataset.h"

/* What --fail-on makes of the table's own claims, or else of the summary's. `table` may be NULL. */
ExitStatus judge_verdicts(Analysis *analysis, const Options *options, const Table *table);
/* The same of how the latest versions stand. */
ExitStatus judge_history(Analysis *analysis, const Options *options);
ExitStatus judge_gate(ClaimList claims);
