#include "config.h"

#include "exporters/report/targets.h"

#include "core/present/name_order.h"

enum { MOST_UNFOLDED_TARGETS = 4 };

/* Its curve, or for want of one its box plots. */
static const Part *figure_of(const ReportDraft *draft, const char *target)
{
	VEC_EACH (part, draft->parts)
		if (part->figure && text_equal(part->subject.target, target))
			return part;
	return NULL;
}

static void add_tests(ReportDraft *draft, const Part *part, const char *target)
{
	if (!part || part->data->is_blank)
		return;
	const Table *all = part->data;
	Table *table =
	    table_new(draft->arena, all->name, arena_printf(draft->arena, "%s, on %s", all->title, target), all->alpha);
	table_add_columns(table, all->columns.at, all->columns.count);
	table_column(table, "target")->priority = DATA_ONLY;
	VEC_EACH (row, all->rows)
		if (text_equal(row->target, target))
			VEC_PUSH(draft->arena, table->rows, *row);
	if (table->rows.count)
		document_add(&draft->document, (Block){.kind = BLOCK_TABLE, .table = table});
}

void draft_add_targets(ReportDraft *draft)
{
	const Analysis *analysis = draft->analysis;
	Document *document = &draft->document;
	const Part *const tests[] = {draft_table(draft, "summary"), draft_table(draft, "bugs")};
	document_add_text(document, BLOCK_HEADING, "Each target");
	NameList targets = {0};
	VEC_EACH (scope, analysis->scopes)
		VEC_PUSH(draft->arena, targets, scope->target);
	order_by_name(analysis->settings, targets.at, targets.count, sizeof *targets.at, 0);
	VEC_EACH (target, targets) {
		document_add(document, (Block){.kind = BLOCK_TARGET,
		                               .text = *target,
		                               .fold = targets.count > MOST_UNFOLDED_TARGETS ? *target : NULL});
		draft_add_figure(draft, figure_of(draft, *target), SIZE_MAX);
		EACH (part, tests, COUNT_OF(tests))
			add_tests(draft, *part, *target);
	}
}
