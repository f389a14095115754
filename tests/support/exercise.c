#include "tests/support/exercise.h"

#include "core/analysis/code_map.h"
#include "core/figures/figures.h"
#include "exporters/figure/figure_format.h"
#include "exporters/table/table_format.h"
#include "importers/import.h"
#include "importers/intake/file_reader.h"
#include "importers/study_read.h"
#include "runner/plan/plan_read.h"

static void exercise_outputs(Analysis *analysis, size_t variety)
{
	static const char *const tables[] = {"summary", "trials", "bugs",   "checks", "coverage", "paired",
	                                     "phases",  "code",   "relcov", "main",   "live"};
	Arena arena = {0};
	Buffer out = {0};
	EACH (name, tables, COUNT_OF(tables)) {
		TableRequest request = {table_named(*name), &table_formats[variety++ % table_format_count]};
		const Table *table = table_prepare(&arena, analysis, &request, NULL);
		if (table)
			request.format->write(&out, table, (TableStyle){0});
	}
	code_map(&arena, analysis, analysis->scopes.at->target);
	const Figure *figure = figure_build(&arena, &figure_specs[variety % figure_spec_count], analysis,
	                                    (Subject){.metric = METRIC_COUNT}, NULL);
	if (figure)
		(variety / figure_spec_count % 2 ? write_text_figure : write_pgf_figure)(&out, figure,
		                                                                         (FigureStyle){.columns = 80}, NULL);
	buffer_free(&out);
	arena_free(&arena);
}

static void feed(Intake *intake, const char *name, Span bytes)
{
	Stream stream = {.pending = bytes, .ended = true};
	const char *inner = text_equal(name, "monitor")    ? "monitor/5"
	                    : text_equal(name, "fuzzilli") ? "stats/20260105101000.json"
	                                                   : name;
	const char *path = arena_printf(&intake->batch->arena, "runs/new/target/1/%s", inner);
	if (inner != name)
		intake_gather(intake, gatherer_for(path_folder(&intake->batch->arena, inner), path_base(inner)), path, &stream);
	else
		intake_stream(intake, path, &stream);
	intake_finish(intake);
	buffer_free(&stream.joined);
}

size_t exercise_reader(const char *name, Span bytes)
{
	if (text_ends(name, ".study")) {
		Study *study = study_parse(bytes, "paper/a.study", NULL);
		size_t sources = study ? study->sources.count : 0;
		study_free(study);
		return sources;
	}
	if (text_equal(name, "plan.ini")) {
		Arena arena = {0};
		Plan plan = {0};
		bool is_plan = plan_parse(&arena, name, arena_span(&arena, bytes.at, bytes.length), &plan, &(Error){""});
		arena_free(&arena);
		return is_plan;
	}
	Settings *settings = settings_new();
	if (text_equal(name, "one-number"))
		settings_set(settings, SETTING_VALUE, "time", NULL);
	if (text_among(name, "one-number magma.json bugs.csv"))
		settings_set(settings, SETTING_HOURS, "1", NULL);
	Progress progress = {0};
	Intake intake = {&(ReadOptions){settings, &progress, 1}, batch_new("runs"), "runs"};
	feed(&intake, name, bytes);

	Inventory *inventory = NEW(Inventory, 1);
	VEC_PUSH(&inventory->arena, inventory->batches, intake.batch);
	VEC_EACH (file, intake.batch->files)
		VEC_PUSH(&inventory->arena, inventory->files, file);
	Campaign *campaign = campaign_import(inventory, settings, false, NULL, NULL);
	RankCache cache = {0};
	Analysis *analysis = campaign ? analysis_new(campaign, settings, &cache, NULL) : NULL;
	size_t trials = analysis ? analysis->members.count : 0;
	if (analysis)
		exercise_outputs(analysis, bytes.length);
	analysis_free(analysis);
	rank_cache_free(&cache);
	campaign_free(campaign);
	inventory_free(inventory);
	settings_free(settings);
	return trials;
}
