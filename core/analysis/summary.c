/* The comparisons and their caveats, put together. */
#include "core/analysis/caveats.h"
#include "core/analysis/comparison.h"

ComparisonList analysis_summary(Analysis *analysis)
{
	if (!analysis->summarised) {
		analysis->summary = compare(&analysis->arena, analysis, (Question){0});
		caveats_add(analysis, (Question){0}, analysis->summary);
		analysis->summarised = true;
	}
	return analysis->summary;
}
