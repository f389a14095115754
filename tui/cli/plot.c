/* fuzzstat plot KIND */
#include "core/figures/figures.h"
#include "exporters/figure/figure_format.h"
#include "tui/cli/commands.h"
#include "tui/cli/judge.h"
#include "tui/cli/usage.h"

#include <sys/ioctl.h>
#include <unistd.h>

static bool goes_to_terminal(const Options *options)
{
	return (!options->value[OPTION_OUTPUT] || text_equal(options->value[OPTION_OUTPUT], "-")) && isatty(STDOUT_FILENO);
}

/* Executions are bare numbers, and so are seconds. */
static bool read_zoom(const char *text, const FigureSpec *spec, Interval *stretch, Error *error)
{
	if (!text)
		return true;
	if (spec->build != build_curve_figure)
		return error_set(error, "--zoom has no effect on plot %s; it is for plot curve", spec->name);
	Arena arena = {0};
	NameList ends = names_split(&arena, text, ':');
	if (ends.count == 2)
		*stretch = (Interval){duration_from_text(ends.at[0]), duration_from_text(ends.at[1])};
	arena_free(&arena);
	return stretch->high > stretch->low ||
	       error_set(error, "--zoom cannot be '%s': give two rising times, as in 30m:2h, or numbers of executions",
	                 text);
}

static bool draw(Dataset *dataset, const FigureSpec *spec, const FigureFormat *format, const Options *options,
                 Error *error)
{
	struct winsize size = {0};
	bool sized = goes_to_terminal(options) && !ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) && size.ws_col;
	FigureStyle style = {options->glyphs, sized ? size.ws_col - 1 : 80, options->value[OPTION_STANDALONE] != NULL};
	const char *target = options->value[OPTION_TARGET];
	if (target && !analysis_scope(dataset->analysis, target))
		target = settings_printed_name(dataset->analysis->settings, target);
	Interval stretch = {0};
	if (!read_zoom(options->value[OPTION_ZOOM], spec, &stretch, error))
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
	arena_free(&arena);
	return done;
}

ExitStatus run_plot(Options *options, Error *error)
{
	const char *kind = options_take_operand(options);
	const FigureSpec *spec = kind ? figure_named(kind) : NULL;
	const FigureFormat *format = figure_format_named(chosen_format(options));
	NameList kinds = {0};
	EACH (each, figure_specs, figure_spec_count)
		VEC_PUSH(&options->arena, kinds, each->name);
	Dataset dataset = {0};
	bool done = false;
	if (!spec)
		error_set(error, "there is no plot '%s'; name one of %s", kind ? kind : "",
		          names_join(&options->arena, kinds, ", "));
	else if (!format)
		error_set(error, "a plot has no format '%s'; use --format with text, svg, pdf, png or pgf",
		          chosen_format(options));
	else if (format->binary && goes_to_terminal(options))
		error_set(error, "%s is not for a terminal; name a file with -o", format->name);
	else if (!options->value[OPTION_STANDALONE] || format->write == write_pgf_figure ||
	         usage_pass_over(options, "standalone", "without --format pgf", error))
		done = options_suit(options, "plot", error) && usage_suits_figure(options, spec, error) &&
		       dataset_open(&dataset, options, (ReadOptions){0}, error) && draw(&dataset, spec, format, options, error);
	ExitStatus status = done ? judge_verdicts(dataset.analysis, options, NULL) : STATUS_TROUBLE;
	dataset_close(&dataset);
	return status;
}
