#include "config.h"

#include "cli/outputs.h"

#include "cli/commands.h"
#include "cli/usage.h"
#include "core/base/map.h"
#include "exporters/report/macros.h"
#include "exporters/report/methods.h"
#include "workspace/order.h"

typedef struct Maker {
	const Dataset *dataset;
	Arena *arena;
	ReportFiles *files;
	Buffer *macros;
	Map labels;
	RankCache cache;
	/* Of the output at hand. */
	const StudyOutput *output;
	const char *stem;
	Options options; /* its own settings, as if they had been typed */
} Maker;

static Buffer *new_file(Maker *maker, const char *name)
{
	return report_file(maker->arena, maker->files, arena_printf(maker->arena, OUTPUTS_FOLDER "%s", name));
}

static bool choose_table(Maker *maker, const char *format, Order *order, Error *error)
{
	order->table = table_chosen(maker->arena, maker->output->table, error);
	order->table_format = table_format_named(format);
	if (!order->table)
		return false;
	return table_format_suits(order->table_format, format, order->table, error) &&
	       usage_suits_table(&maker->options, order->table, error) &&
	       usage_suits_table_looks(&maker->options, order->table->name, order->table_format, error);
}

static bool choose_figure(Maker *maker, const char *format, Order *order, Error *error)
{
	order->figure = figure_chosen(maker->arena, maker->output->plot, error);
	order->figure_format = figure_format_named(format);
	if (!order->figure)
		return false;
	if (!order->figure_format)
		return error_set(error, "a plot has no format '%s'; use text, svg, pdf, png or pgf", format);
	maker->options.value[OPTION_BUG] = order->bug;
	return usage_read_zoom(maker->output->zoom, order->figure, &order->stretch, error) &&
	       usage_suits_figure(&maker->options, order->figure, error) &&
	       usage_suits_figure_looks(&maker->options, order->figure, order->figure_format,
	                                order->figure_format->write == write_pdf_figure, error);
}

static bool has_label(Order order)
{
	const FigureFormat *figure = order.figure_format;
	return (order.table_format && order.table_format->write == write_latex_table) ||
	       (figure && (figure->write == write_pdf_figure || figure->write == write_pgf_figure));
}

/* The study's settings with the output's on top. Its label is its file's name unless it has its own. */
static Study *study_for(const Maker *maker, Order order)
{
	Study *study = study_copy(maker->dataset->study);
	settings_set(study->settings, SETTING_CAPTION, "", NULL);
	settings_set(study->settings, SETTING_LABEL,
	             arena_printf(maker->arena, "%s:%s", order.table ? "tab" : "fig", maker->stem), NULL);
	if (settings_given(maker->options.settings, SETTING_BASELINE, NULL))
		settings_set(study->settings, SETTING_COMPARE, "", NULL);
	VEC_EACH (entry, maker->options.settings->entries)
		settings_put(study->settings, *entry, NULL);
	return study;
}

/* The report has said the others. */
static bool report_own_notices(Maker *maker, const Analysis *analysis, Error *error)
{
	NoticeList known_notices = analysis_notices(maker->arena, maker->dataset->analysis),
	           notices = analysis_notices(maker->arena, analysis);
	Map said = {0};
	VEC_EACH (notice, known_notices)
		map_add(&said, notice->text);
	NoticeList own = {0};
	VEC_EACH (notice, notices)
		if (map_add(&said, notice->text))
			VEC_PUSH(maker->arena, own,
			         (Notice){notice->severity, arena_printf(maker->arena, "%s: %s", maker->output->file, notice->text),
			                  .kind = notice->kind});
	say_notices(own, 1, "`fuzzstat table sources`, with that output's settings,");
	map_free(&said);
	return notices_permit(notices, maker->options.tolerance, error);
}

static bool write_table_output(Maker *maker, Order order, Analysis *analysis, Error *error)
{
	if (!order_write(new_file(maker, maker->output->file), order, analysis, error))
		return false;
	Arena arena = {0};
	const Table *table = table_build(&arena, order.table, analysis, error);
	if (table && table_has_macros(table->name))
		macros_add_table(maker->macros, table, arena_printf(&arena, OUTPUTS_FOLDER "%s", maker->stem));
	if (table && order.table_format->write == write_csv_table)
		warn_beside_csv(table);
	arena_free(&arena);
	return true;
}

static bool write_figure_output(Maker *maker, Order order, Analysis *analysis, Error *error)
{
	enum { TEXT_COLUMNS = 80 };
	if (metrics_asked_for(analysis->settings) && !analysis_check_metrics(analysis, error))
		return false;
	if (order.target && !analysis_scope(analysis, order.target))
		order.target = settings_printed_name(analysis->settings, order.target);
	Arena arena = {0};
	Error warning = {""};
	const Figure *figure = order_figure(&arena, order, analysis, error);
	bool done = figure && order.figure_format->write(
	                          new_file(maker, maker->output->file), figure,
	                          (FigureStyle){order.glyphs, TEXT_COLUMNS, .paged = true, .warning = &warning}, error);
	if (done && order.figure_format->write == write_pdf_figure)
		write_figure_float(new_file(maker, arena_printf(&arena, "%s.tex", maker->stem)), figure, maker->output->file,
		                   false);
	else if (warning.message[0])
		say("warning: %s: %s", maker->output->file, warning.message);
	arena_free(&arena);
	return done;
}

static bool has_own_analysis(const Settings *settings)
{
	VEC_EACH (entry, settings->entries)
		if (!setting_specs[entry->id].shown_by && !text_among(setting_specs[entry->id].name, "columns band axis"))
			return true;
	return false;
}

static bool write_from(Maker *maker, Order order, Analysis *analysis, Error *error)
{
	const char *label = settings_text(analysis->settings, SETTING_LABEL);
	if (has_label(order) && !map_add(&maker->labels, label))
		return error_set(error, "an earlier one has the label %s too", label);
	if (!report_own_notices(maker, analysis, error) ||
	    !(order.table ? write_table_output : write_figure_output)(maker, order, analysis, error))
		return false;
	if (!has_own_analysis(maker->options.settings))
		return true;
	const char *name = order_name(order);
	bool of_bugs = text_among(name, "bugs survival") || (text_equal(name, "main") && main_is_of_bugs(analysis));
	methods_add_files(maker->arena, maker->files, arena_printf(maker->arena, OUTPUTS_FOLDER "%s-methods", maker->stem),
	                  methods_of(maker->arena, analysis, !of_bugs, of_bugs), analysis->settings);
	return true;
}

static bool make(Maker *maker, Error *error)
{
	const StudyOutput *output = maker->output;
	const char *dot = strrchr(output->file, '.'), *format = output->format ? output->format : dot ? dot + 1 : "text";
	maker->stem = dot ? arena_span(maker->arena, output->file, (size_t)(dot - output->file)) : output->file;
	/* The same bytes in every locale. */
	Order order = {.sort = output->sort,
	               .filter = output->filter,
	               .target = output->target,
	               .bug = output->bug,
	               .glyphs = GLYPHS_BRAILLE};
	if (!usage_is_consistent(&maker->options, error) ||
	    !(output->table ? choose_table : choose_figure)(maker, format, &order, error))
		return false;
	Study *study = study_for(maker, order);
	Progress progress = {0};
	Data *data = data_for(study, maker->dataset->data, REREAD_NOTHING,
	                      (ReadOptions){.progress = &progress, .jobs = maker->options.jobs}, error);
	Snapshot *snapshot = data ? snapshot_new(study, data, &maker->cache, error) : NULL;
	if (snapshot)
		snapshot->analysis->names_no_host = true;
	bool done = snapshot && write_from(maker, order, snapshot->analysis, error);
	snapshot_release(snapshot);
	data_release(data);
	study_free(study);
	return done;
}

static Settings *own_settings(const StudyOutput *output)
{
	Settings *settings = settings_new();
	VEC_EACH (entry, output->settings)
		settings_put(settings, *entry, NULL);
	return settings;
}

static bool files_differ(ReportFiles files, Error *error)
{
	Map names = {0};
	bool differ = true;
	VEC_EACH (file, files)
		differ = differ &&
		         (map_add(&names, (*file)->name) ||
		          error_set(error, "two of the study's outputs would write %s; give one another name", (*file)->name));
	map_free(&names);
	return differ;
}

bool outputs_make(const Dataset *dataset, Options *options, ReportFiles *files, Buffer *macros, Error *error)
{
	Maker maker = {dataset, &options->arena, files, macros};
	bool done = true;
	for (size_t i = 0; done && i < dataset->study->outputs.count; i++) {
		Error cause;
		maker.output = &dataset->study->outputs.at[i];
		maker.options = (Options){.settings = own_settings(maker.output),
		                          .jobs = options->jobs,
		                          .is_stored = true,

		                          .value = {[OPTION_STRICT] = options->value[OPTION_STRICT],
		                                    [OPTION_KEEP_GOING] = options->value[OPTION_KEEP_GOING]}};
		done = make(&maker, &cause) || error_set(error, "the output %s: %s", maker.output->file, cause.message);
		options_free(&maker.options);
	}
	map_free(&maker.labels);
	rank_cache_free(&maker.cache);
	return done && files_differ(*files, error);
}
