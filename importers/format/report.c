#include "importers/format/report.h"

Unit counted_unit(Counted kind)
{
	static const Unit units[COUNTED_KINDS] = {UNIT_BRANCHES, UNIT_LINES, UNIT_REGIONS, UNIT_FUNCTIONS};
	return units[kind];
}

void output_report(Output *output, Parse *parse, const ReportSums *sums)
{
	for (Counted kind = 0; kind < COUNTED_KINDS; kind++) {
		if (!(sums->found[kind] > 0 && sums->covered[kind] >= 0 && sums->covered[kind] <= 1e15))
			continue;
		Totals totals = totals_unknown();
		totals.value[QUANTITY_COVERAGE] = sums->covered[kind];
		VEC_PUSH(output->arena, output->records,
		         (Record){.measurement = counted_unit(kind),
		                  .totals = OUTPUT_KEEP(output, totals),
		                  .unit = counted_unit(kind),
		                  .preference = output->records.count ? PREFER_NONE : PREFER_FIRST,
		                  .is_report = true,
		                  .neutral = true});
	}
	if (!output->records.count && !parse_refused(parse))
		error_set(&parse->refusal, "the report has no totals; is it cut short?");
}
