#include "exporters/report/report.h"

#include "core/analysis/paired.h"
#include "core/figures/figures.h"
#include "exporters/figure/figure_format.h"
#include "exporters/latex_text.h"
#include "exporters/markdown_text.h"
#include "exporters/report/document.h"
#include "exporters/report/macros.h"
#include "exporters/report/methods.h"

typedef struct Report {
	Arena arena;
	Analysis *analysis;
	const ReportRequest *request;
	ReportFiles files;
	Document document;
	Map tables; /* by name, in the shape for papers */
	NameList missing;
} Report;

static void step(const Report *report, const char *what)
{
	if (report->request->on_step)
		report->request->on_step(what);
}

static Buffer *new_file(Report *report, const char *stem, const char *extension)
{
	return report_file(&report->arena, &report->files, arena_printf(&report->arena, "%s.%s", stem, extension));
}

/* False only for columns that the table does not have; a table that the data cannot support is named and passed over.
 */
static bool add_table_files(Report *report, const TableSpec *spec, Buffer *macros, Error *error)
{
	Error cause;
	if (spec->build == build_sequential && !report->analysis->settings->trial_budget)
		return true;
	step(report, spec->name);
	Table *table = table_build(&report->arena, spec, report->analysis, &cause);
	if (!table) {
		VEC_PUSH(&report->arena, report->missing, arena_printf(&report->arena, "%s: %s.", spec->name, cause.message));
		return true;
	}
	write_csv_table(new_file(report, spec->name, "csv"), table, (TableStyle){0});
	if (text_among(spec->name, "summary overall coverage ranking paired ratio power bugs"))
		macros_add_table(macros, table);
	if (text_among(spec->name, "sources horizons union"))
		return true;
	table = table_arrange(table, report->analysis, &(TableRequest){.spec = spec, .format = table_format_named("latex")},
	                      error);
	if (!table)
		return false;
	/* In the report, the trials left out have a section of their own, beside the main table's list. */
	if (!text_among(spec->name, "summary bugs") && table->left_out.count) {
		table_add_note(table, "Trials left out: %zu; the table of that name lists them.", table->left_out.count);
		table->left_out.count = 0;
	}
	write_latex_table(new_file(report, spec->name, "tex"), table, (TableStyle){0});
	map_put(&report->tables, spec->name, table);
	return true;
}

static void add_table_section(Report *report, const char *name)
{
	const Table *table = map_get(&report->tables, name);
	if (!table)
		return;
	document_section(&report->document, table->title);
	document_table(&report->document, table);
}

static void add_picture(Report *report, const Figure *figure, const char *stem)
{
	write_svg_figure(new_file(report, stem, "svg"), figure, (FigureStyle){0}, NULL);
	Buffer pdf = {0};
	if (write_pdf_figure(&pdf, figure, (FigureStyle){0}, NULL))
		*new_file(report, stem, "pdf") = pdf;
	else
		buffer_free(&pdf);
}

/* A grid of all targets for the documents, and with `each_target` a picture of each too. */
static void add_figure(Report *report, const char *kind, MetricId metric, bool each_target)
{
	Arena *arena = &report->arena;
	const FigureSpec *spec = figure_named(kind);
	const char *stem = arena_printf(arena, "figures/%s%s%s", kind, spec->legend == MARK_BOX && each_target ? "-" : "",
	                                spec->legend == MARK_BOX && each_target ? metrics[metric].name : "");
	step(report, stem);
	const Figure *figure = figure_build(arena, spec, report->analysis, (Subject){.metric = metric}, NULL);
	if (!figure)
		return;
	add_picture(report, figure, stem);
	write_pgf_figure(new_file(report, stem, "tex"), figure, (FigureStyle){0}, NULL);
	buffer_printf(report->document.latex, "\\input{%s}\n\n", stem);
	buffer_printf(report->document.markdown, "![%s](%s.svg)\n\n", spec->title, stem);
	markdown_add_paragraph(report->document.markdown, figure->caption);
	EACH (scope, report->analysis->scopes.at, each_target ? report->analysis->scopes.count : 0) {
		figure =
		    figure_build(arena, spec, report->analysis, (Subject){.target = scope->target, .metric = metric}, NULL);
		if (figure)
			add_picture(report, figure, arena_printf(arena, "%s-%s", stem, file_safe_name(arena, scope->target)));
	}
}

static void add_figures(Report *report)
{
	Analysis *analysis = report->analysis;
	document_section(&report->document, "Figures");
	if (analysis->metrics.count) {
		add_figure(report, "curve", analysis->has_metric[METRIC_FINAL] ? METRIC_FINAL : analysis->metrics.at[0], true);
		for (MetricId metric = 0; metric < METRIC_COUNT; metric++) {
			bool wanted = metric <= METRIC_AUC && analysis->has_metric[metric];
			EACH (chosen, analysis->metrics.at, analysis->metrics.count)
				wanted |= *chosen == metric;
			if (wanted)
				add_figure(report, "box", metric, true);
		}
	}
	static const char *const others[] = {"overall", "overall-curve", "throughput", "survival", "ranking", "union"};
	EACH (kind, others, COUNT_OF(others))
		add_figure(report, *kind, METRIC_COUNT, false);
}

static void add_caveats(Report *report)
{
	Arena *arena = &report->arena;
	NameList sentences = {0};
	ComparisonList rows = analysis_summary(report->analysis);
	for (Caveat caveat = 0; caveat < CAVEAT_COUNT; caveat++) {
		NameList subjects = {0};
		VEC_EACH (row, rows)
			if (row->claim.caveats & BIT(caveat) && row->config.config)
				VEC_PUSH(arena, subjects,
				         arena_printf(arena, "%s on %s (%s%s%s)", row->config.config, row->scope->target,
				                      metrics[row->reading.metric].name, caveat == CAVEAT_FRAGILE ? ", without " : "",
				                      caveat == CAVEAT_FRAGILE ? row->claim.fragile_on->trial->id : ""));
		if (subjects.count)
			VEC_PUSH(arena, sentences,
			         arena_printf(arena, "%s: %s. It applies to %s.", caveat_specs[caveat].name,
			                      caveat_specs[caveat].meaning, names_in_words(arena, subjects, 8)));
	}
	NoticeList notices = analysis_notices(arena, report->analysis);
	EACH (notice, notices.at, MIN(notices.count, 40))
		VEC_PUSH(arena, sentences, notice->text);
	if (notices.count > 40)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "sources.csv lists %zu more warnings and notes.", notices.count - 40));
	document_section(&report->document, "Caveats");
	document_list(&report->document, sentences);
	if (!sentences.count)
		document_paragraph(&report->document, "None applies.");
}

static void add_reproduction(Report *report, const char *methods)
{
	const ReportRequest *request = report->request;
	Document *document = &report->document;
	document_section(document, "Method");
	document_paragraph(document, methods);
	markdown_add_paragraph(new_file(report, "methods", "md"), methods);
	Buffer *latex = new_file(report, "methods", "tex"), *sums = new_file(report, "inputs", "sha256");
	latex_add_breakable(latex, methods);
	buffer_add_char(latex, '\n');
	VEC_EACH (line, request->checksums)
		buffer_printf(sums, "%s\n", *line);
	document_section(document, "Reproduction");
	document_paragraph(document, "fuzzstat " PACKAGE_VERSION " wrote this report, by the command:");
	document_code(document, request->command);
	size_t count = request->checksums.count;
	document_paragraph(document, arena_printf(&report->arena, "inputs.sha256 has the SHA-256 of the %zu input file%s%s",
	                                          count, plural(count), count && count <= 4 ? ":" : "."));
	EACH (line, request->checksums.at, count <= 4 ? count : 0)
		document_code(document, *line);
	if (report->missing.count)
		document_paragraph(document, "The data do not support these tables:");
	document_list(document, report->missing);
}

static void add_smite_files(Report *report)
{
	const Table *table = table_build(&report->arena, &smite_spec, report->analysis, NULL),
	            *summary = map_get(&report->tables, "summary");
	if (!table || !summary)
		return;
	write_csv_table(new_file(report, "evaluation_metrics", "csv"), table, (TableStyle){0});
	Buffer *out = new_file(report, "evaluation_report", "md");
	buffer_add(out, "# Fuzzing evaluation report\n\n");
	write_markdown_table(out, table, (TableStyle){0});
	VEC_EACH (file, report->files)
		if (text_among((*file)->name, "figures/curve.svg figures/box-final.svg figures/box-auc.svg"))
			buffer_printf(out, "\n![%s](%s)\n", path_base((*file)->name), (*file)->name);
}

static bool compose(Report *report, Error *error)
{
	Document *document = &report->document;
	Buffer *macros = new_file(report, "macros", "tex");
	macros_begin(macros, report->analysis);
	EACH (spec, table_specs, table_spec_count)
		if (!add_table_files(report, spec, macros, error))
			return false;
	Table *summary = map_get(&report->tables, "summary"), *bugs = map_get(&report->tables, "bugs");
	if (!summary && !bugs)
		return error_set(error, "there is nothing to report. %s",
		                 names_join(&report->arena, (NameList){report->missing.at, 1, 1}, ""));

	*document = (Document){new_file(report, "report", "md"), new_file(report, "report", "tex")};
	document_begin(document, arena_printf(&report->arena, "Fuzzing evaluation: %s", report->analysis->campaign->title));
	document_section(document, "Conclusion");
	Table *const concluding[] = {summary, (bugs && !bugs->is_blank) || !summary ? bugs : NULL,
	                             map_get(&report->tables, "ranking")};
	EACH (table, concluding, COUNT_OF(concluding))
		if (*table) {
			document_list(document, (*table)->findings);
			(*table)->findings.count = 0; /* they are not said twice */
		}
	Table *overall = map_get(&report->tables, "overall");
	if (overall)
		overall->findings.count = 0; /* the summary's begin with them */
	VEC_EACH (note, (summary ? summary : bugs)->notes)
		document_paragraph(document, *note);
	VEC_EACH (note, report->request->notes)
		document_paragraph(document, *note);
	const char *const sections[] = {report->analysis->scopes.count > 1 ? "overall" : "",
	                                "summary",
	                                "coverage",
	                                "code",
	                                "ranking",
	                                concluding[1] ? "bugs" : "",
	                                summary && analysis_has_seeds(report->analysis) ? "paired" : "",
	                                "sequential",
	                                "measurements",
	                                "power",
	                                "groups"};
	EACH (name, sections, COUNT_OF(sections))
		add_table_section(report, *name);
	add_figures(report);
	add_caveats(report);
	add_table_section(report, "checks");
	const Table *left_out = map_get(&report->tables, "left-out");
	if (left_out->rows.count) {
		add_table_section(report, "left-out");
	} else {
		document_section(document, left_out->title);
		document_paragraph(document, "No trial is short, excluded or unreadable.");
	}
	add_reproduction(report, methods_paragraph(&report->arena, report->analysis, summary ? summary : bugs));
	document_end(document);
	if (report->analysis->settings->preset == PRESET_SMITE)
		add_smite_files(report);
	return true;
}

bool report_write(Analysis *analysis, const ReportRequest *request, Error *error)
{
	Report report = {.analysis = analysis, .request = request};
	bool asked_for = metrics_asked_for(analysis->settings);
	bool done = (!asked_for || analysis_check_metrics(analysis, error)) && compose(&report, error) &&
	            report_files_write(report.files, request->folder, error);
	VEC_EACH (file, report.files)
		buffer_free(&(*file)->content);
	map_free(&report.tables);
	arena_free(&report.arena);
	return done;
}
