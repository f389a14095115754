#include "config.h"

#include "exporters/report/report.h"

#include "core/present/name_order.h"
#include "exporters/report/macros.h"
#include "exporters/report/outline.h"
#include "exporters/table/table_format.h"

static void add_smite_files(Arena *arena, ReportFiles *files, Analysis *analysis, PartList parts)
{
	const Table *table = table_build(arena, &smite_spec, analysis, NULL);
	if (!table || !part_named(parts, "summary")->table)
		return;
	write_csv_table(report_file(arena, files, "evaluation_metrics.csv"), table, (TableStyle){0});
	Buffer *out = report_file(arena, files, "evaluation_report.md");
	buffer_add(out, "# Fuzzing evaluation report\n\n");
	write_markdown_table(out, table, (TableStyle){0});
	VEC_EACH (file, *files)
		if (text_among((*file)->name, "figures/curve.svg figures/box-final.svg figures/box-auc.svg"))
			buffer_printf(out, "\n![%s](%s)\n", path_base((*file)->name), (*file)->name);
}

/* NULL where there is nothing to report, or the user asked for what cannot be. */
static const Part *lead_of(PartList parts, const Settings *settings, Error *error)
{
	static const char *const names[] = {"main", "summary", "bugs"};
	VEC_EACH (part, parts)
		if (part->is_refused ||
		    (part->problem && text_equal(part->stem, "main") && names_find(settings->cells, "time") >= 0)) {
			error_set(error, "%s", part->problem);
			return NULL;
		}
	/* Unless a baseline is named, a history asks when results changed. */
	const Part *trend = part_named(parts, "trend");
	if (trend && trend->table && !settings_given(settings, SETTING_BASELINE, NULL) && !settings->compare.count)
		return trend;
	EACH (name, names, COUNT_OF(names))
		if (part_named(parts, *name)->table)
			return part_named(parts, *name);
	error_set(error, "there is nothing to report: %s", part_named(parts, "main")->problem);
	return NULL;
}

static void take_files(Arena *arena, ReportFiles *files, PartList parts, Buffer *macros)
{
	VEC_EACH (part, parts) {
		buffer_add(macros, buffer_text(&part->macros));
		VEC_EACH (file, part->files) {
			*report_file(arena, files, arena_string(arena, (*file)->name)) = (*file)->content;
			(*file)->content = (Buffer){0};
		}
	}
}

static void compose(Arena *arena, ReportFiles *files, Analysis *analysis, const ReportRequest *request, PartList parts,
                    const Part *lead)
{
	Buffer *macros = report_file(arena, files, "macros.tex"), *sums = report_file(arena, files, "inputs.sha256");
	macros_begin(macros, analysis);
	take_files(arena, files, parts, macros);
	buffer_add(macros, request->macros);
	VEC_EACH (line, request->checksums)
		buffer_printf(sums, "%s\n", *line);
	const Table *summary = part_named(parts, "summary")->table, *bugs = part_named(parts, "bugs")->table;
	Methods methods = methods_of(arena, analysis, summary != NULL, bugs && (!bugs->is_blank || !summary));
	methods_add_files(arena, files, "methods", methods, analysis->settings);
	write_bibliography(report_file(arena, files, "references.bib"));
	EACH (format, document_formats, document_format_count) {
		ReportDraft draft = {.arena = arena, .analysis = analysis, .parts = parts, .lead = lead, .format = format};
		report_outline(&draft, request, methods);
		format->write(report_file(arena, files, arena_printf(arena, "report.%s", format->extension)), &draft.document);
		map_free(&draft.said);
	}
	if (analysis->settings->preset.has_script_files)
		add_smite_files(arena, files, analysis, parts);
}

bool report_compose(Arena *arena, ReportFiles *files, Analysis *analysis, const ReportRequest *request, Error *error)
{
	if ((metrics_asked_for(analysis->settings) && !analysis_check_metrics(analysis, error)) ||
	    !shown_names_exist(analysis, error))
		return false;
	PartList parts = parts_make(arena, analysis, request->workers, request->on_step);
	const Part *lead = lead_of(parts, analysis->settings, error);
	if (lead)
		compose(arena, files, analysis, request, parts, lead);
	parts_free(parts);
	return lead != NULL;
}
