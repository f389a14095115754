#include "cli/usage.h"

/* The lists hold names of settings, and single values as name=value. */
typedef struct Usage {
	const char *output, *takes, *refuses;
	bool is_figure;
} Usage;

bool usage_refuse(const Options *options, const char *option, const char *where, Error *error)
{
	if (!options->is_stored || options->value[OPTION_STRICT])
		return error_set(error, "--%s has no effect %s; leave it out", option, where);
	say("warning: the study's --%s has no effect %s", option, where);
	return true;
}

static bool suits_entry(Arena *arena, const Options *options, const SettingEntry *entry, Usage usage, Error *error)
{
	const SettingSpec *spec = &setting_specs[entry->id];
	/* Where one metric is shown, it is the first. */
	const char *value = entry->id == SETTING_METRIC ? metric_names[options->settings->metrics.at[0]] : entry->value;
	const char *choice = arena_printf(arena, "%s=%s", spec->name, value);
	if (text_among(choice, usage.refuses))
		return error_set(error, "%s cannot show --%s %s", usage.output, spec->name, value);
	bool decides_status = options->failing && text_among(spec->name, VERDICT_SETTINGS);
	if (!spec->is_particular || decides_status || text_equal(entry->value, spec->fallback) ||
	    text_among(spec->name, usage.takes) || text_among(choice, usage.takes))
		return true;
	if (usage.is_figure && text_among(spec->name, "metric axis band"))
		return error_set(error, "%s cannot show --%s %s", usage.output, spec->name, value);
	return usage_refuse(options, spec->name, arena_printf(arena, "on %s", usage.output), error);
}

static bool suits(const Options *options, Usage usage, Error *error)
{
	Arena arena = {0};
	bool suited = true;
	VEC_EACH (entry, options->settings->entries)
		suited = suited && suits_entry(&arena, options, entry, usage, error);
	arena_free(&arena);
	return suited;
}

static const char *table_takes(Arena *arena, const TableSpec *spec)
{
	return arena_printf(arena, "columns %s %s", spec->takes ? spec->takes : "",
	                    spec->lists_left_out_itself ? "" : VERDICT_SETTINGS);
}

bool usage_suits_table(const Options *options, const TableSpec *spec, Error *error)
{
	Arena arena = {0};
	bool suited = true;
	/* --columns without a table's name is stored as the summary's. */
	VEC_EACH (entry, options->settings->entries)
		if (suited && entry->id == SETTING_COLUMNS && !text_equal(entry->key, spec->name) &&
		    !text_equal(entry->value, settings_given(options->settings, SETTING_COLUMNS, spec->name)))
			suited = usage_refuse(options, arena_printf(&arena, "columns %s:", entry->key),
			                      arena_printf(&arena, "on table %s", spec->name), error);
	suited =
	    suited &&
	    suits(options, (Usage){arena_printf(&arena, "table %s", spec->name), table_takes(&arena, spec), ""}, error);
	arena_free(&arena);
	return suited;
}

bool usage_suits_figure(const Options *options, const FigureSpec *spec, Error *error)
{
	if (options->value[OPTION_BUG] && spec->build != build_survival_figure)
		return error_set(error, "--bug has no effect on plot %s; it is for plot survival", spec->name);
	Arena arena = {0};
	bool suited =
	    suits(options, (Usage){arena_printf(&arena, "plot %s", spec->name), spec->takes, spec->refuses, true}, error);
	arena_free(&arena);
	return suited;
}

bool usage_read_zoom(const char *text, const FigureSpec *spec, Interval *stretch, Error *error)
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

/* `traits` are the words of SettingSpec.shown_by that are true of the output. */
static bool is_shown(Arena *arena, const SettingSpec *spec, const char *traits)
{
	NameList words = names_split(arena, traits, ' ');
	bool shown = !spec->shown_by;
	VEC_EACH (word, words)
		shown = shown || text_among(*word, spec->shown_by);
	return shown;
}

static bool suits_looks(Arena *arena, const Options *options, const char *traits, const char *where, Error *error)
{
	VEC_EACH (entry, options->settings->entries) {
		const SettingSpec *spec = &setting_specs[entry->id];
		if (!is_shown(arena, spec, traits) && !text_equal(entry->value, spec->fallback) &&
		    !usage_refuse(options, spec->name, where, error))
			return false;
	}
	return true;
}

bool usage_suits_table_looks(const Options *options, const char *name, const TableFormat *format, Error *error)
{
	Arena arena = {0};
	const Settings *settings = options->settings;
	bool suited =
	    suits_looks(&arena, options,
	                arena_printf(&arena, "table table:%s %s%s", name, format->name, format->is_data ? "" : " prose"),
	                arena_printf(&arena, "on table %s as %s", name, format->name), error);
	arena_free(&arena);
	if (suited && settings->tabular &&
	    (settings_given(settings, SETTING_CAPTION, NULL) || settings_given(settings, SETTING_LABEL, NULL)))
		return usage_refuse(options, settings_given(settings, SETTING_CAPTION, NULL) ? "caption" : "label",
		                    "beside --tabular", error);
	if (suited && settings_given(settings, SETTING_COLUMNS, name) && text_equal(name, "main") &&
	    (settings_given(settings, SETTING_CELLS, NULL) || settings_given(settings, SETTING_FOOTERS, NULL)))
		return usage_refuse(options, settings_given(settings, SETTING_CELLS, NULL) ? "cells" : "footers",
		                    "beside --columns", error);
	return suited;
}

bool usage_suits_figure_looks(const Options *options, const FigureSpec *spec, const FigureFormat *format,
                              bool with_float, Error *error)
{
	Arena arena = {0};
	bool on_page = format->write != write_text_figure && format->write != write_csv_figure;
	bool suited =
	    suits_looks(&arena, options,
	                arena_printf(&arena, "plot plot:%s %s%s%s%s", spec->name, format->name, with_float ? " float" : "",
	                             on_page ? " page" : "", on_page && spec->legend != MARK_BOX ? " legend" : ""),
	                arena_printf(&arena, "on plot %s as %s%s", spec->name, format->name,
	                             format->write == write_pdf_figure && !with_float ? " without --float" : ""),
	                error);
	arena_free(&arena);
	return suited;
}

bool usage_suits_report(const Options *options, Error *error)
{
	Arena arena = {0};
	bool suited = suits_looks(&arena, options, "report", "on a report, only on one of a study's outputs", error);
	arena_free(&arena);
	return suited;
}

static bool command_takes(const CommandSpec *command, const SettingSpec *spec)
{
	return !command->settings || text_among(spec->name, command->settings) ||
	       (spec->reach != REACH_ANALYSIS && text_among("reading", command->settings));
}

static bool refuse_for(const CommandSpec *command, const char *option, Error *error)
{
	return error_set(error, "%s takes no --%s; %s`fuzzstat %s --help` lists what it takes",
	                 *command->name ? command->name : "the workbench", option,
	                 text_equal(option, "target") ? "--targets chooses targets, and " : "",
	                 *command->name ? command->name : "demo");
}

bool usage_suits_command(const Options *options, const CommandSpec *command, Error *error)
{
	if (options->outputs.count > 1 && !text_among("format", command->options))
		return error_set(error, "%s has one output, so it takes -o once", command->name);
	for (OptionId id = 0; id < OPTION_COUNT; id++)
		if (options->value[id] && !text_among(option_specs[id].name, command->options))
			return refuse_for(command, option_specs[id].name, error);
	VEC_EACH (entry, options->settings->entries)
		if (!command_takes(command, &setting_specs[entry->id]))
			return refuse_for(command, setting_specs[entry->id].name, error);
	return true;
}

bool use_takes_option(Use use, OptionId id)
{
	if (use.figure && (id == OPTION_BUG || id == OPTION_ZOOM))
		return use.figure->build == (id == OPTION_BUG ? build_survival_figure : build_curve_figure);
	return text_among(option_specs[id].name, use.command->options);
}

bool use_takes_setting(Arena *arena, Use use, SettingId id)
{
	const SettingSpec *spec = &setting_specs[id];
	bool is_report = use.command->run == run_report || use.command->run == run_bundle;
	if (use.command->settings)
		return command_takes(use.command, spec);
	if (spec->is_particular)
		return use.table ? text_among(spec->name, table_takes(arena, use.table))
		                 : !use.figure || text_among(spec->name, use.figure->takes);
	if (is_report || !spec->shown_by)
		return is_shown(arena, spec, "report");
	if (use.command->run != run_plot)
		return is_shown(arena, spec,
		                arena_printf(arena, "table table:%s prose latex html", use.table ? use.table->name : ""));
	return is_shown(arena, spec,
	                arena_printf(arena, "plot plot:%s pgf float page%s", use.figure ? use.figure->name : "",
	                             use.figure && use.figure->legend == MARK_BOX ? "" : " legend"));
}

static bool has_its_metric(const Settings *settings, SettingId id, MetricId metric, Error *error)
{
	bool listed = !settings_given(settings, id, NULL) || !settings_given(settings, SETTING_METRIC, NULL);
	EACH (chosen, settings->metrics.at, settings->metrics.count)
		listed |= *chosen == metric;
	return listed ||
	       error_set(error, "--%s has no effect without %s in --metric", setting_specs[id].name, metric_names[metric]);
}

bool usage_is_consistent(const Options *options, Error *error)
{
	const Settings *settings = options->settings;
	if (settings_given(settings, SETTING_BASELINE, NULL) && settings->compare.count &&
	    !usage_refuse(options, "baseline", "beside --compare, whose pairs name their own", error))
		return false;
	return has_its_metric(settings, SETTING_GOAL, METRIC_TIME_TO_GOAL, error) &&
	       (settings->seed_line || has_its_metric(settings, SETTING_SEED_COVERAGE, METRIC_GAIN, error));
}
