#pragma once

#include "exporters/report/draft.h"

/* A part for each target, with its own curve and its tests. */
void draft_add_targets(ReportDraft *draft);
