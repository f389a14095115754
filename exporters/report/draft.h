/* A report in one format, while it is put together. Each sentence is said once. */
#pragma once

#include "core/base/map.h"
#include "exporters/report/parts.h"

typedef struct ReportDraft {
	Arena *arena;
	Analysis *analysis;
	PartList parts;
	const Part *lead; /* it has the table that the conclusion rests on */
	const DocumentFormat *format;
	Document document;
	Map said;
	VEC(const Part *) placed; /* the tables that have their place */
	NameList unwanted;        /* those that do not apply, or are there in another form */
	NameList in_files;        /* the tables and figures that are too long to show */
} ReportDraft;

/* NULL where there is no such table. */
const Part *draft_table(const ReportDraft *draft, const char *name);
/* Those of the sentences that were not said before. */
NameList draft_unsaid(ReportDraft *draft, NameList sentences);
/* A copy without the words that were said before. The trials left out have a section of their own. */
Table *draft_copy_table(ReportDraft *draft, const Table *table);
/* Where the format can fold, all but the first few are folded. `what` names the items. */
void draft_add_list(ReportDraft *draft, NameList items, const char *what);
/* Nothing for a part that is NULL or has no figure. */
void draft_add_figure(ReportDraft *draft, const Part *part, size_t most_pages);
