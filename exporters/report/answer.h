/* The report's conclusion, and the caveats. */
#pragma once

#include "exporters/report/draft.h"

/* Each headline with its own caveats beside it. */
void draft_add_answer(ReportDraft *draft);
/* The caveats of single comparisons, and the input's warnings. */
void draft_add_caveats(ReportDraft *draft);
