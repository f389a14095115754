#include "config.h"

#include "exporters/report/outline.h"

#include "core/analysis/paired.h"

/* What is longer stays a file. */
enum { MOST_ROWS_SHOWN = 48, MOST_TARGETS_IN_LEAD = 10, MOST_NOTICES = 20, MOST_CHECKSUMS = 4 };

typedef struct Outline {
	Document document;
	Arena *arena;
	Analysis *analysis;
	PartList parts;
	NameList in_files; /* the tables and figures that are too long to show */
} Outline;

static Table *table_of(const Outline *outline, const char *name)
{
	const Part *part = part_named(outline->parts, name);
	return part ? part->table : NULL;
}

static void add_table(Outline *outline, const Table *table)
{
	document_add(&outline->document, (Block){.kind = BLOCK_TABLE, .table = table, .latex_file = table->name});
}

static void add_table_section(Outline *outline, const char *name, size_t most_rows)
{
	const Table *table = table_of(outline, name);
	if (!table)
		return;
	if (table->rows.count > most_rows) {
		VEC_PUSH(outline->arena, outline->in_files,
		         arena_printf(outline->arena, "%s.csv and %s.tex: %s.", name, name, table->title));
		if (!table->findings.count && !text_equal(name, "checks"))
			return;
	}
	document_add_text(&outline->document, BLOCK_HEADING, table->title);
	if (table->rows.count <= most_rows) {
		add_table(outline, table);
		return;
	}
	document_add_list(&outline->document, table->findings);
	document_add_text(
	    &outline->document, BLOCK_PARAGRAPH,
	    arena_printf(outline->arena, "Its %zu rows are in %s.csv and %s.tex.", table->rows.count, name, name));
}

static void add_figure(Outline *outline, const Part *part, size_t most_pages)
{
	if (!part || !part->figure)
		return;
	const char *svg = arena_printf(outline->arena, "%s.svg", part->stem);
	if (part->pages > most_pages) {
		VEC_PUSH(outline->arena, outline->in_files,
		         arena_printf(outline->arena, "%s: %s.", svg, part->figure_spec->title));
		return;
	}
	outline->document.needs_pgfplots |= part->needs_pgfplots;
	document_add(&outline->document,
	             (Block){.kind = BLOCK_FIGURE, .text = svg, .figure = part->figure, .latex_file = part->latex_file});
}

static NameList caveat_subjects(const Outline *outline, Caveat caveat)
{
	Arena *arena = outline->arena;
	ComparisonList rows = analysis_summary(outline->analysis);
	NameList subjects = {0};
	VEC_EACH (row, rows)
		if (row->claim.caveats & BIT(caveat) && row->config.config)
			VEC_PUSH(arena, subjects,
			         arena_printf(arena, "%s on %s (%s%s%s)", row->config.config, row->scope->target,
			                      metric_names[row->reading.metric], caveat == CAVEAT_FRAGILE ? ", without " : "",
			                      caveat == CAVEAT_FRAGILE ? row->claim.fragile_on->trial->id : ""));
	return subjects;
}

static const char *caveats_in_brief(const Outline *outline)
{
	Arena *arena = outline->arena;
	NameList parts = {0};
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++) {
		size_t count = caveat_subjects(outline, caveat).count;
		if (count)
			VEC_PUSH(arena, parts, arena_printf(arena, "%s (%zu)", caveat_specs[caveat].name, count));
	}
	Buffer text = {0};
	if (parts.count)
		buffer_printf(&text, "Caveats, of %zu comparisons: %s. ", analysis_summary(outline->analysis).count,
		              names_join(arena, parts, ", "));
	size_t warnings = notices_count(analysis_notices(arena, outline->analysis), SEVERITY_WARNING);
	if (warnings)
		buffer_printf(&text, "The input gave %zu warning%s. ", warnings, plural(warnings));
	buffer_add(&text, text.length ? "The section Caveats explains them."
	                              : "No comparison of a metric has a caveat, and the input gave no warning.");
	return buffer_finish(&text, arena);
}

static void add_caveats(Outline *outline)
{
	Arena *arena = outline->arena;
	NameList sentences = {0};
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++) {
		NameList subjects = caveat_subjects(outline, caveat);
		if (subjects.count)
			VEC_PUSH(arena, sentences,
			         arena_printf(arena, "%s: %s. It applies to %s.", caveat_specs[caveat].name,
			                      caveat_specs[caveat].meaning, names_in_words(arena, subjects, 8)));
	}
	NoticeList notices = analysis_notices(arena, outline->analysis);
	EACH (notice, notices.at, MIN(notices.count, MOST_NOTICES))
		VEC_PUSH(arena, sentences, notice->text);
	if (notices.count > MOST_NOTICES)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "sources.csv lists %zu more warnings and notes.", notices.count - MOST_NOTICES));
	document_add_text(&outline->document, BLOCK_HEADING, "Caveats");
	document_add_list(&outline->document, sentences);
	if (!sentences.count)
		document_add_text(&outline->document, BLOCK_PARAGRAPH, "None applies.");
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

static void add_checks(Outline *outline)
{
	const Table *checks = table_of(outline, "checks");
	add_table_section(outline, "checks", MOST_ROWS_SHOWN);
	if (!checks || checks->rows.count <= MOST_ROWS_SHOWN)
		return;
	NameList lines = {0};
	VEC_EACH (row, checks->rows) {
		const char *line = check_in_brief(outline->arena, checks, row);
		if (line)
			VEC_PUSH(outline->arena, lines, line);
	}
	document_add_list(&outline->document, lines);
}

/* So that they are not said twice. */
static void drop_findings(Arena *arena, Table *table, NameList said)
{
	NameList rest = {0};
	VEC_EACH (finding, table->findings)
		if (names_find(said, *finding) < 0)
			VEC_PUSH(arena, rest, *finding);
	table->findings = rest;
}

static void add_answer(Outline *outline, const Table *lead, NameList notes)
{
	Document *document = &outline->document;
	const Table *summary = table_of(outline, "summary");
	NameList findings = lead->findings.count || !summary ? lead->findings : summary->findings;
	VEC_EACH (part, outline->parts)
		if (part->table)
			drop_findings(outline->arena, part->table, findings);
	document_add_text(document, BLOCK_HEADING, "Conclusion");
	document_add_list(document, findings);
	document_add_text(document, BLOCK_PARAGRAPH, caveats_in_brief(outline));
	VEC_EACH (note, notes)
		document_add_text(document, BLOCK_PARAGRAPH, *note);
	add_table(outline, lead);
}

static void add_reproduction(Outline *outline, const ReportRequest *request)
{
	Document *document = &outline->document;
	Arena *arena = outline->arena;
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
	if (outline->in_files.count)
		document_add_text(document, BLOCK_PARAGRAPH, "These are too long to show here:");
	document_add_list(document, outline->in_files);
	NameList missing = {0};
	VEC_EACH (part, outline->parts)
		if (part->problem)
			VEC_PUSH(arena, missing, arena_printf(arena, "%s: %s.", part->stem, part->problem));
	if (missing.count)
		document_add_text(document, BLOCK_PARAGRAPH, "The data do not support these tables:");
	document_add_list(document, missing);
}

static void add_details(Outline *outline, const Table *lead)
{
	const Table *bugs = table_of(outline, "bugs");
	const struct {
		const char *name;
		bool wanted;
	} sections[] = {{"overall", outline->analysis->scopes.count > 1},
	                {"summary", true},
	                {"code", true},
	                {"ranking", true},
	                {"bugs", bugs && !bugs->is_blank && !main_is_of_bugs(outline->analysis)},
	                {"paired", analysis_has_seeds(outline->analysis)},
	                {"sequential", true},
	                {"measurements", true},
	                {"power", true},
	                {"groups", true}};
	EACH (section, sections, COUNT_OF(sections))
		if (section->wanted && !text_equal(section->name, lead->name))
			add_table_section(outline, section->name, MOST_ROWS_SHOWN);
}

Document report_outline(Arena *arena, Analysis *analysis, const ReportRequest *request, PartList parts,
                        const Part *lead, Methods methods)
{
	Outline outline = {
	    {arena, arena_printf(arena, "Fuzzing evaluation: %s", analysis->campaign->title), lead->table->print},
	    arena,
	    analysis,
	    parts};
	Document *document = &outline.document;
	const Part *forest = part_named(parts, "figures/overall"), *totals = part_named(parts, "figures/overall-totals"),
	           *curve = part_named(parts, "figures/curve");
	const Part *first = analysis->scopes.count <= MOST_TARGETS_IN_LEAD && analysis->pairs.count <= 4 ? forest : totals;
	add_answer(&outline, lead->table, request->notes);
	add_figure(&outline, first, 1);

	document_add_text(document, BLOCK_HEADING, "Figures");
	add_figure(&outline, curve, SIZE_MAX);
	VEC_EACH (part, parts)
		if (part != curve && part != first && part != totals)
			add_figure(&outline, part, 1);
	add_checks(&outline);
	add_caveats(&outline);
	if (table_of(&outline, "left-out")->rows.count) {
		add_table_section(&outline, "left-out", SIZE_MAX);
	} else {
		document_add_text(document, BLOCK_HEADING, "Trials left out");
		document_add_text(document, BLOCK_PARAGRAPH, "No trial is short, excluded or unreadable.");
	}
	add_details(&outline, lead->table);

	document_add_text(document, BLOCK_HEADING, "Method");
	NameList paragraphs = methods_paragraphs(arena, methods);
	VEC_EACH (paragraph, paragraphs)
		document_add_text(document, BLOCK_PARAGRAPH, *paragraph);
	document_add_list(document, methods_references(arena, methods));
	add_reproduction(&outline, request);
	return outline.document;
}
