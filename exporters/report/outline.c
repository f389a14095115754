#include "config.h"

#include "exporters/report/outline.h"

#include "core/analysis/paired.h"
#include "core/present/left_out_groups.h"
#include "exporters/report/answer.h"
#include "exporters/report/targets.h"

/* What is longer is folded, or stays a file where the format cannot fold. */
enum { MOST_ROWS_UNFOLDED = 20, MOST_ROWS_SHOWN = 48, MOST_TARGETS_IN_LEAD = 10, MOST_CHECKSUMS = 4 };

static bool is_placed(const ReportDraft *draft, const Part *part)
{
	VEC_EACH (placed, draft->placed)
		if (*placed == part)
			return true;
	return false;
}

static void add_table(ReportDraft *draft, const Part *part, const Table *table, const char *fold)
{
	VEC_PUSH(draft->arena, draft->placed, part);
	document_add(&draft->document,
	             (Block){.kind = BLOCK_TABLE, .table = table, .latex_file = part->latex_file, .fold = fold});
}

static bool is_long(const ReportDraft *draft, const Table *table)
{
	return table->rows.count > (draft->format->holds_all ? MOST_ROWS_UNFOLDED : MOST_ROWS_SHOWN);
}

/* `in_brief` stands before a table that is not shown at once. */
static void add_section(ReportDraft *draft, const Part *part, NameList in_brief)
{
	if (!part || is_placed(draft, part))
		return;
	Arena *arena = draft->arena;
	Document *document = &draft->document;
	const char *name = part->stem;
	size_t rows = part->table->rows.count;
	bool stays_file = is_long(draft, part->table) && !draft->format->holds_all;
	const char *files = arena_printf(arena, "%s.tex", name);
	if (!part->is_of_report)
		files = arena_printf(arena, "%s.csv and %s", name, files);
	if (stays_file)
		VEC_PUSH(arena, draft->in_files, arena_printf(arena, "%s: %s.", files, part->table->title));
	if (stays_file && !part->table->findings.count)
		return;
	document_add_text(document, BLOCK_HEADING, part->table->title);
	if (!rows) {
		VEC_EACH (finding, part->table->findings)
			document_add_text(document, BLOCK_PARAGRAPH, *finding);
		return;
	}
	if (is_long(draft, part->table)) {
		draft_add_list(draft, draft_unsaid(draft, part->table->findings), "findings");
		draft_add_list(draft, in_brief, "checks");
	}
	if (stays_file)
		document_add_text(document, BLOCK_PARAGRAPH, arena_printf(arena, "Its %zu rows are in %s.", rows, files));
	else
		add_table(draft, part, draft_copy_table(draft, part->table),
		          is_long(draft, part->table) ? arena_printf(arena, "The table, of %zu rows", rows) : NULL);
}

static void add_named_section(ReportDraft *draft, const char *name)
{
	add_section(draft, draft_table(draft, name), (NameList){0});
}

static const char *text_in(const Table *table, const Row *row, const char *key)
{
	return row_entry(table, row, key)->shown;
}

/* One line for the rows of a check that have one status, from the first of them. */
static const char *check_in_brief(Arena *arena, const Table *checks, const Row *first)
{
	const char *check = text_in(checks, first, "check"), *status = text_in(checks, first, "status"),
	           *detail = text_in(checks, first, "detail");
	NameList targets = {0};
	bool alike = true;
	VEC_EACH (row, checks->rows) {
		if (!text_equal(text_in(checks, row, "check"), check) || !text_equal(text_in(checks, row, "status"), status))
			continue;
		if (row < first)
			return NULL;
		alike &= text_equal(text_in(checks, row, "detail"), detail);
		if (row->target)
			VEC_PUSH(arena, targets, row->target);
	}
	return arena_printf(arena, "%s: %s%s%s (%s%s).", check, status, targets.count ? " on " : "",
	                    names_in_words(arena, targets, 3), alike ? "" : "the first: ", detail);
}

/* The warnings first. */
static void add_checks(ReportDraft *draft)
{
	const Part *part = draft_table(draft, "checks");
	if (!part)
		return;
	NameList lines = {0};
	for (int warns = 1; warns >= 0 && !part->table->columns_chosen; warns--)
		VEC_EACH (row, part->table->rows) {
			if (text_equal(text_in(part->table, row, "status"), "warn") != warns)
				continue;
			const char *line = check_in_brief(draft->arena, part->table, row);
			if (line)
				VEC_PUSH(draft->arena, lines, line);
		}
	add_section(draft, part, lines);
}

/* A page has their names here, and the other formats in the methods. */
static void add_left_out(ReportDraft *draft)
{
	VEC_PUSH(draft->arena, draft->unwanted, "left-out");
	Part part = *draft_table(draft, "left-out-reasons");
	part.table = table_borrow(draft->arena, part.table);
	if (draft->format->holds_all)
		table_column(part.table, "ids")->priority = ESSENTIAL;
	add_section(draft, ARENA_COPY(draft->arena, &part, 1), (NameList){0});
}

static void add_lead(ReportDraft *draft, NameList notes)
{
	VEC_EACH (note, notes)
		document_add_text(&draft->document, BLOCK_PARAGRAPH, *note);
	const Part *counts = draft_table(draft, "bug-counts");
	if (counts && main_is_of_bugs(draft->analysis))
		add_table(draft, counts, draft_copy_table(draft, counts->table), NULL);
	Table *table = draft_copy_table(draft, draft->lead->table);
	size_t left_out = draft->lead->table->left_out.count;
	if (left_out)
		table_add_note(table, "Trials left out of this table: %zu; the section Trials left out says why.", left_out);
	if (table->rows.count)
		add_table(draft, draft->lead, table, NULL);
	else
		VEC_PUSH(draft->arena, draft->placed, draft->lead);
}

/* Where it belongs to a table, and not among the others. */
static void place_figure(ReportDraft *draft, const char *stem)
{
	const Part *part = part_named(draft->parts, stem);
	if (!part || !part->figure)
		return;
	VEC_PUSH(draft->arena, draft->placed, part);
	draft_add_figure(draft, part, SIZE_MAX);
}

/* What a history, an ablation or a tuning was run for. */
static void add_design(ReportDraft *draft)
{
	add_named_section(draft, "trend");
	place_figure(draft, "figures/trend");
	add_named_section(draft, "experiments");
	add_named_section(draft, "factors");
	place_figure(draft, "figures/factors");
	add_named_section(draft, "best");
	place_figure(draft, "figures/sweep");
}

static void add_figures(ReportDraft *draft)
{
	const Analysis *analysis = draft->analysis;
	const Part *forest = part_named(draft->parts, "figures/overall"),
	           *totals = part_named(draft->parts, "figures/overall-totals"),
	           *curve = part_named(draft->parts, "figures/curve");
	const Part *first = analysis->scopes.count <= MOST_TARGETS_IN_LEAD && analysis->pairs.count <= 4 ? forest : totals;
	if (VEC_LAST(draft->placed) == draft->lead)
		draft_add_figure(draft, first, 1);
	else
		first = NULL;
	if (draft->format->holds_all)
		draft_add_targets(draft);
	document_add_text(&draft->document, BLOCK_HEADING, "Figures");
	size_t before = draft->document.blocks.count;
	if (!draft->format->holds_all || analysis->scopes.count > 1)
		draft_add_figure(draft, curve, SIZE_MAX);
	VEC_EACH (part, draft->parts)
		if (part != curve && part != first && part != totals && !part->subject.target && !is_placed(draft, part))
			draft_add_figure(draft, part, 1);
	if (draft->document.blocks.count == before)
		draft->document.blocks.count--;
}

static void add_details(ReportDraft *draft)
{
	const Part *bugs = draft_table(draft, "bugs");
	const struct {
		const char *name;
		bool wanted;
	} sections[] = {{"overall", draft->analysis->scopes.count > 1},
	                {"summary", true},
	                {"code", true},
	                {"ranking", true},
	                {"bug-counts", true},
	                {"bugs", bugs && !bugs->table->is_blank && !main_is_of_bugs(draft->analysis)},
	                {"paired", analysis_has_seeds(draft->analysis)},
	                {"sequential", true},
	                {"measurements", true},
	                {"power", true},
	                {"groups", true}};
	EACH (section, sections, COUNT_OF(sections))
		if (section->wanted)
			add_named_section(draft, section->name);
		else
			VEC_PUSH(draft->arena, draft->unwanted, section->name);
}

/* Those that have no section. */
static void add_other_tables(ReportDraft *draft)
{
	document_add_text(&draft->document, BLOCK_HEADING, "More tables");
	document_add_text(&draft->document, BLOCK_PARAGRAPH, "Of these, only those that you open are printed.");
	VEC_EACH (part, draft->parts)
		if (part->table && part->table->rows.count && !part->is_of_report && !is_placed(draft, part) &&
		    !part->table->is_blank && names_find(draft->unwanted, part->stem) < 0) {
			add_table(draft, part, draft_copy_table(draft, part->table), part->table->title);
			VEC_LAST(draft->document.blocks).is_extra = true;
		}
}

static void add_unprinted_notes(ReportDraft *draft, NameList paragraphs)
{
	Arena *arena = draft->arena;
	const char *methods = names_join(arena, paragraphs, " ");
	NameList items = {0};
	VEC_EACH (part, draft->placed) {
		NameList unsaid = draft_unsaid(draft, (*part)->unprinted), rest = {0};
		VEC_EACH (note, unsaid)
			if (!strstr(methods, *note))
				VEC_PUSH(arena, rest, *note);
		if (rest.count)
			VEC_PUSH(arena, items, arena_printf(arena, "%s. %s", (*part)->table->title, names_join(arena, rest, " ")));
	}
	if (items.count)
		document_add_text(&draft->document, BLOCK_HEADING, "More on the tables");
	document_add_list(&draft->document, items);
}

static void add_method(ReportDraft *draft, Methods methods)
{
	Arena *arena = draft->arena;
	const char *listed = draft->format->holds_all ? words_left_out(arena, draft->analysis, true) : NULL;
	document_add_text(&draft->document, BLOCK_HEADING, "Method");
	NameList paragraphs = methods_paragraphs(arena, methods);
	VEC_EACH (paragraph, paragraphs)
		if (!text_equal(*paragraph, listed))
			document_add_text(&draft->document, BLOCK_PARAGRAPH, *paragraph);
	document_add_list(&draft->document, methods_references(arena, methods));
	if (draft->format->has_short_notes)
		add_unprinted_notes(draft, paragraphs);
}

static void add_reproduction(ReportDraft *draft, const ReportRequest *request)
{
	Document *document = &draft->document;
	Arena *arena = draft->arena;
	size_t count = request->checksums.count;
	document_add_text(document, BLOCK_HEADING, "Reproduction");
	document_add_text(document, BLOCK_PARAGRAPH, "fuzzstat " PACKAGE_VERSION " wrote this report, by the command:");
	document_add_text(document, BLOCK_CODE, request->command);
	document_add_text(document, BLOCK_PARAGRAPH,
	                  arena_printf(arena, "inputs.sha256 has the SHA-256 of the %zu input file%s%s", count,
	                               plural(count), count && count <= MOST_CHECKSUMS ? ":" : "."));
	if (count <= MOST_CHECKSUMS)
		VEC_EACH (line, request->checksums)
			document_add_text(document, BLOCK_CODE, *line);
	if (draft->in_files.count)
		document_add_text(document, BLOCK_PARAGRAPH, "These are too long to show here:");
	document_add_list(document, draft->in_files);
	NameList missing = {0};
	VEC_EACH (part, draft->parts)
		if (part->problem)
			VEC_PUSH(arena, missing, arena_printf(arena, "%s: %s.", part->stem, part->problem));
	if (missing.count)
		document_add_text(document, BLOCK_PARAGRAPH, "The data do not support these tables:");
	document_add_list(document, missing);
}

void report_outline(ReportDraft *draft, const ReportRequest *request, Methods methods)
{
	Arena *arena = draft->arena;
	draft->document = (Document){arena, arena_printf(arena, "Fuzzing evaluation: %s", draft->analysis->campaign->title),
	                             draft->lead->table->print};
	draft_add_answer(draft);
	add_lead(draft, request->notes);
	add_design(draft);
	add_figures(draft);
	add_checks(draft);
	draft_add_caveats(draft);
	add_named_section(draft, "flagged");
	add_left_out(draft);
	add_details(draft);
	if (draft->format->holds_all)
		add_other_tables(draft);
	add_method(draft, methods);
	add_reproduction(draft, request);
}
