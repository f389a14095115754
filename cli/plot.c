/* fuzzstat plot KIND */
#include "cli/commands.h"
#include "cli/judge.h"
#include "cli/usage.h"
#include "core/base/suggest.h"
#include "core/figures/figures.h"
#include "exporters/atomic_file.h"
#include "exporters/figure/figure_format.h"

static bool can_be_included(const Options *options, const FigureFormat *format)
{
	const char *path = options->value[OPTION_OUTPUT];
	return format->write == write_pdf_figure && path && text_ends(path, ".pdf") && !strpbrk(path, "\\{}%#\n") &&
	       !text_equal(path, options->value[OPTION_FLOAT]);
}

static bool draw(Dataset *dataset, const FigureSpec *spec, const FigureFormat *format, const Options *options,
                 Error *error)
{
	int width = output_width(options);
	const char *float_file = options->value[OPTION_FLOAT];
	Error warning = {""};
	FigureStyle style = {options->glyphs, width ? width - 1 : 80, options->value[OPTION_STANDALONE] != NULL,
	                     float_file || dataset->analysis->settings->paper != PAPER_ARTICLE, &warning};
	const char *target = options->value[OPTION_TARGET];
	if (target && !analysis_scope(dataset->analysis, target))
		target = settings_printed_name(dataset->analysis->settings, target);
	Interval stretch = {0};
	if (!usage_read_zoom(options->value[OPTION_ZOOM], spec, &stretch, error))
		return false;
	Arena arena = {0};
	Buffer out = {0};
	bool usable = !metrics_asked_for(dataset->analysis->settings) || analysis_check_metrics(dataset->analysis, error);
	const Figure *figure =
	    usable ? figure_build(&arena, spec, dataset->analysis,
	                          (Subject){target, options->value[OPTION_BUG], NULL, METRIC_COUNT, stretch}, error)
	           : NULL;
	bool done = figure && format->write(&out, figure, style, error) && write_output(options, &out, error);
	buffer_free(&out);
	if (done && float_file) {
		write_figure_float(&out, figure, options->value[OPTION_OUTPUT], style.standalone);
		done = file_replace(float_file, span_of_buffer(&out), error);
	} else if (done && warning.message[0]) {
		say("warning: %s", warning.message);
	}
	buffer_free(&out);
	arena_free(&arena);
	return done;
}

static bool is_figure_format(const char *name)
{
	return figure_format_named(name);
}

/* Checks every output's format, and gives the one that shows the most of the settings for looks. */
static const FigureFormat *choose_formats(OptionsList outputs, Error *error)
{
	const FigureFormat *richest = NULL;
	size_t included = 0;
	bool has_float = outputs.at->value[OPTION_FLOAT];
	VEC_EACH (options, outputs) {
		const FigureFormat *format = figure_format_named(chosen_format(options));
		if (!format || (format->binary && goes_to_terminal(options))) {
			if (format)
				error_set(error, "%s is not for a terminal; name a file with -o", format->name);
			else
				error_set(error, "a plot has no format '%s'; use --format with text, svg, pdf, png, pgf or csv",
				          chosen_format(options));
			return NULL;
		}
		if (has_float && !can_be_included(options, format))
			options->value[OPTION_FLOAT] = NULL;
		included += options->value[OPTION_FLOAT] != NULL;
		if (!richest || richest->write == write_text_figure || richest->write == write_csv_figure ||
		    format->write == write_pgf_figure || options->value[OPTION_FLOAT])
			richest = format;
	}
	if (has_float && included != 1)
		error_set(error, "--float needs a PDF that LaTeX can name, as in -o curve.pdf --float curve.tex");
	return has_float && included != 1 ? NULL : richest;
}

NameList figure_names(Arena *arena)
{
	NameList names = {0};
	EACH (spec, figure_specs, figure_spec_count)
		VEC_PUSH(arena, names, spec->name);
	return names;
}

const FigureSpec *figure_chosen(Arena *arena, const char *name, Error *error)
{
	if (!name || !figure_named(name))
		error_set(error, "there is no plot '%s'; %s", name ? name : "",
		          names_suggest(arena, figure_names(arena), name ? name : ""));
	return name ? figure_named(name) : NULL;
}

ExitStatus run_plot(Options *options, Error *error)
{
	const FigureSpec *spec = figure_chosen(&options->arena, options_take_operand(options), error);
	if (!spec)
		return STATUS_TROUBLE;
	OptionsList outputs;
	const FigureFormat *format =
	    options_for_outputs(options, is_figure_format, &outputs, error) ? choose_formats(outputs, error) : NULL;
	Dataset dataset = {0};
	bool is_trend = spec->build == build_trend_figure;
	bool done =
	    format &&
	    (!options->value[OPTION_STANDALONE] || options->value[OPTION_FLOAT] || format->write == write_pgf_figure ||
	     usage_refuse(options, "standalone", "without --format pgf", error)) &&
	    usage_suits_figure(options, spec, error) &&
	    usage_suits_figure_looks(options, spec, format, options->value[OPTION_FLOAT] != NULL, error) &&
	    (is_trend ? dataset_open_history(&dataset, options, error)
	              : dataset_open(&dataset, options, (ReadOptions){0}, error));
	VEC_EACH (one, outputs)
		done = done && draw(&dataset, spec, figure_format_named(chosen_format(one)), one, error);
	ExitStatus status = STATUS_TROUBLE;
	if (done)
		status = is_trend ? judge_history(dataset.analysis, options) : judge_verdicts(dataset.analysis, options, NULL);
	dataset_close(&dataset);
	return status;
}
