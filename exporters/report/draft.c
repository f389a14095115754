#include "config.h"

#include "exporters/report/draft.h"

enum { MOST_UNFOLDED = 12, UNFOLDED_OF_MANY = 6 };

const Part *draft_table(const ReportDraft *draft, const char *name)
{
	const Part *part = part_named(draft->parts, name);
	return part && part->table ? part : NULL;
}

NameList draft_unsaid(ReportDraft *draft, NameList sentences)
{
	NameList rest = {0};
	VEC_EACH (sentence, sentences)
		if (map_add(&draft->said, *sentence))
			VEC_PUSH(draft->arena, rest, *sentence);
	return rest;
}

Table *draft_copy_table(ReportDraft *draft, const Table *table)
{
	Table *copy = table_borrow(draft->arena, table);
	copy->columns_chosen = table->columns_chosen;
	copy->left_out.count = 0;
	copy->findings = draft_unsaid(draft, table->findings);
	if (table->baseline_note)
		map_add(&draft->said, table->baseline_note);
	/* Short notes are in the table's own file, and what they lack is yet to be said. */
	if (!draft->format->has_short_notes)
		copy->notes = draft_unsaid(draft, table->notes);
	return copy;
}

void draft_add_list(ReportDraft *draft, NameList items, const char *what)
{
	size_t shown = draft->format->holds_all && items.count > MOST_UNFOLDED ? UNFOLDED_OF_MANY : items.count;
	document_add_list(&draft->document, (NameList){items.at, shown});
	if (shown < items.count)
		document_add(&draft->document,
		             (Block){.kind = BLOCK_LIST,
		                     .items = {items.at + shown, items.count - shown},
		                     .fold = arena_printf(draft->arena, "%zu more %s", items.count - shown, what)});
}

void draft_add_figure(ReportDraft *draft, const Part *part, size_t most_pages)
{
	if (!part || !part->figure)
		return;
	const char *svg = arena_printf(draft->arena, "%s.svg", part->stem);
	bool is_long = part->pages > most_pages;
	if (is_long && !draft->format->holds_all) {
		VEC_PUSH(draft->arena, draft->in_files, arena_printf(draft->arena, "%s: %s.", svg, part->title));
		return;
	}
	draft->document.needs_pgfplots |= part->needs_pgfplots;
	document_add(&draft->document, (Block){.kind = BLOCK_FIGURE,
	                                       .text = svg,
	                                       .figure = part->figure,
	                                       .picture = part->picture,
	                                       .latex_file = part->latex_file,
	                                       .fold = is_long ? part->title : NULL});
}
