#include "config.h"

#include "exporters/report/parts.h"

#include "core/analysis/flags.h"
#include "core/claims/overall.h"
#include "core/present/method.h"
#include "core/tables/report_tables.h"
#include "exporters/figure/figure_format.h"
#include "exporters/figure/grid.h"
#include "exporters/markup/safe_name.h"
#include "exporters/report/macros.h"
#include "exporters/table/latex.h"
#include "exporters/table/table_format.h"

#include <stdatomic.h>

typedef struct PartQueue {
	PartList parts;
	const Analysis *analysis;
	Part *made_first;
	StepListener *on_step;
	atomic_size_t next;
	atomic_flag reporting;
} PartQueue;

static Buffer *new_file(Part *part, const char *stem, const char *extension)
{
	return report_file(&part->arena, &part->files, arena_printf(&part->arena, "%s.%s", stem, extension));
}

/* One caption or label cannot serve them all. */
static void drop_captions(Print *print)
{
	print->caption = print->label = NULL;
	print->bare = false;
}

static void make_table(Part *part, Analysis *analysis)
{
	const TableSpec *spec = part->table_spec;
	Error cause;
	Table *data = table_build(&part->arena, spec, analysis, &cause);
	if (!data) {
		part->problem = arena_string(&part->arena, cause.message);
		return;
	}
	drop_captions(&data->print);
	if (!part->is_of_report)
		write_csv_table(new_file(part, spec->name, "csv"), data, (TableStyle){0});
	if (table_has_macros(spec->name))
		macros_add_table(&part->macros, data, spec->name);
	part->data = table_borrow(&part->arena, data);
	part->table = data;
	if (text_among(spec->name, "sources horizons union"))
		return;
	part->table =
	    table_arrange(data, analysis, &(TableRequest){.spec = spec, .format = table_format_named("latex")}, &cause);
	if (!part->table) {
		part->problem = arena_string(&part->arena, cause.message);
		part->is_refused = true;
		return;
	}
	if (part->table->rows.count || !part->is_of_report)
		part->unprinted = latex_add_report_table(new_file(part, spec->name, "tex"), part->table);
	part->latex_file = spec->name;
	bool of_bugs = spec->build == build_bugs || (spec->build == build_main && main_is_of_bugs(analysis));
	if (of_bugs && !part->table->columns_chosen)
		name_missing_times(part->table, part->data, analysis);
}

static bool add_pdf(Part *part, const Figure *figure, const char *stem, bool paged)
{
	Buffer pdf = {0};
	bool written = write_pdf_figure(&pdf, figure, (FigureStyle){.paged = paged}, NULL);
	if (written)
		*new_file(part, stem, "pdf") = pdf;
	else
		buffer_free(&pdf);
	return written;
}

static void make_figure(Part *part, Analysis *analysis)
{
	Arena *arena = &part->arena;
	Figure *figure = figure_build(arena, part->figure_spec, analysis, part->subject, NULL);
	if (!figure)
		return;
	drop_captions(&figure->print);
	Buffer *svg = new_file(part, part->stem, "svg");
	buffer_add(svg, SVG_PROLOG);
	SvgLayout layout = svg_add_element(svg, figure, part->title);
	part->figure = figure;
	part->picture = (Picture){part->title, arena_string(arena, svg->bytes + strlen(SVG_PROLOG)), layout};
	bool has_pdf = add_pdf(part, figure, part->stem, false);
	if (part->subject.target)
		return;
	write_pgf_figure(new_file(part, part->stem, "tex"), figure, (FigureStyle){0}, NULL);
	PanelGrid paged = figure_grid(arena, figure, true);
	part->pages = paged.pages.count;
	part->needs_pgfplots = !has_pdf;
	part->latex_file = has_pdf ? arena_printf(arena, "figures/float-%s", path_base(part->stem)) : part->stem;
	if (!has_pdf)
		return;
	const char *picture = part->stem;
	if (paged.pages.at->size.y < figure_grid(arena, figure, false).pages.at->size.y) {
		picture = arena_printf(arena, "figures/pages-%s", path_base(part->stem));
		add_pdf(part, figure, picture, true);
	}
	write_figure_float(new_file(part, part->latex_file, "tex"), figure, arena_printf(arena, "%s.pdf", picture), false);
}

/* A settled analysis changes only in its arena and its cache, so each part takes a copy with its own. */
static void make_part(PartQueue *queue, Part *part, RankCache *cache)
{
	if (!atomic_flag_test_and_set(&queue->reporting)) {
		queue->on_step(part->stem);
		atomic_flag_clear(&queue->reporting);
	}
	Analysis *own = ARENA_COPY(&part->arena, queue->analysis, 1);
	own->arena = (Arena){0};
	own->cache = cache;
	(part->table_spec ? make_table : make_figure)(part, own);
	part->analysis_arena = own->arena;
}

static void *work(void *argument)
{
	PartQueue *queue = argument;
	RankCache cache = {0};
	for (size_t index; (index = queue->next++) < queue->parts.count;)
		if (&queue->parts.at[index] != queue->made_first)
			make_part(queue, &queue->parts.at[index], &cache);
	rank_cache_free(&cache);
	return NULL;
}

static void add_figure(Arena *arena, PartList *parts, const char *kind, const char *name, const char *title,
                       Subject subject)
{
	VEC_PUSH(arena, *parts,
	         (Part){.figure_spec = figure_named(kind),
	                .subject = subject,
	                .stem = arena_printf(arena, "figures/%s", name),
	                .title = title});
}

/* The grid, and a picture of each target. */
static void add_figures(Arena *arena, PartList *parts, const Analysis *analysis, const char *kind, MetricId metric)
{
	bool is_curve = text_equal(kind, "curve");
	const char *name = is_curve ? kind : arena_printf(arena, "%s-%s", kind, metric_names[metric]);
	const char *title =
	    is_curve ? "Curves"
	             : arena_printf(arena, "Box plots of %s", words_metrics(arena, analysis, one_metric(metric)));
	add_figure(arena, parts, kind, name, arena_printf(arena, "%s on every target", title), (Subject){.metric = metric});
	VEC_EACH (scope, analysis->scopes)
		add_figure(arena, parts, kind, arena_printf(arena, "%s-%s", name, file_safe_name(arena, scope->target)),
		           arena_printf(arena, "%s on %s", title, scope->target),
		           (Subject){.target = scope->target, .metric = metric, .with_readouts = is_curve});
}

static void add_metric_figures(Arena *arena, PartList *parts, const Analysis *analysis)
{
	add_figures(arena, parts, analysis, "curve",
	            analysis->has_metric[METRIC_FINAL] ? METRIC_FINAL : analysis->metrics.at[0]);
	for (MetricId metric = 0; metric < METRIC_COUNT; metric++) {
		bool wanted = metrics[metric].is_of_curve && analysis->has_metric[metric];
		EACH (chosen, analysis->metrics.at, analysis->metrics.count)
			wanted |= *chosen == metric;
		if (wanted)
			add_figures(arena, parts, analysis, "box", metric);
	}
}

PartList parts_make(Arena *arena, Analysis *analysis, Workers workers, StepListener *on_step)
{
	static const TableSpec *const own_tables[] = {&bug_counts_spec, &flagged_spec, &left_out_reasons_spec};
	PartQueue queue = {.analysis = analysis, .on_step = on_step, .reporting = ATOMIC_FLAG_INIT};
	EACH (spec, table_specs, table_spec_count)
		if (!spec->applies || spec->applies(analysis))
			VEC_PUSH(arena, queue.parts, (Part){.table_spec = spec, .stem = spec->name});
	EACH (spec, own_tables, COUNT_OF(own_tables))
		if (!(*spec)->applies || (*spec)->applies(analysis))
			VEC_PUSH(arena, queue.parts, (Part){.table_spec = *spec, .stem = (*spec)->name, .is_of_report = true});
	/* A figure that the data do not support is not missed. One that is named as a table applies where that does. */
	EACH (spec, figure_specs, figure_spec_count)
		if (!text_among(spec->name, "curve box") && (!table_named(spec->name) || part_named(queue.parts, spec->name)))
			add_figure(arena, &queue.parts, spec->name, spec->name, words_capital(arena, spec->title),
			           (Subject){.metric = METRIC_COUNT});
	add_figure(arena, &queue.parts, "overall", "overall-totals", "Each config's change over all targets",
	           (Subject){.metric = METRIC_COUNT, .totals_only = true});
	if (analysis->metrics.count)
		add_metric_figures(arena, &queue.parts, analysis);
	analysis_flag(analysis);
	analysis_summary(analysis);
	analysis_overall(analysis);
	/* Power takes as long as all the rest, so it has every worker to itself. */
	queue.made_first = part_named(queue.parts, "power");
	if (queue.made_first)
		make_part(&queue, queue.made_first, analysis->cache);
	workers.run(workers.count, work, &queue);
	return queue.parts;
}

Part *part_named(PartList parts, const char *stem)
{
	VEC_EACH (part, parts)
		if (text_equal(part->stem, stem))
			return part;
	return NULL;
}

void parts_free(PartList parts)
{
	VEC_EACH (part, parts) {
		report_files_free(part->files);
		buffer_free(&part->macros);
		arena_free(&part->analysis_arena);
		arena_free(&part->arena);
	}
}
