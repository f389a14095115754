/* fuzzstat table NAME */
#include "cli/commands.h"
#include "cli/judge.h"
#include "cli/usage.h"
#include "core/analysis/bugs.h"
#include "core/base/suggest.h"
#include "exporters/atomic_file.h"
#include "workspace/row_filter.h"

#include <sys/ioctl.h>
#include <unistd.h>

const char *chosen_format(const Options *options)
{
	const char *output = options->value[OPTION_OUTPUT], *dot = output ? strrchr(path_base(output), '.') : NULL;
	return options->value[OPTION_FORMAT] ? options->value[OPTION_FORMAT] : dot ? dot + 1 : "text";
}

bool goes_to_terminal(const Options *options)
{
	return (!options->value[OPTION_OUTPUT] || text_equal(options->value[OPTION_OUTPUT], "-")) && isatty(STDOUT_FILENO);
}

int output_width(const Options *options)
{
	struct winsize size = {0};
	return goes_to_terminal(options) && !ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) ? size.ws_col : 0;
}

bool write_output(const Options *options, const Buffer *content, Error *error)
{
	return file_replace(options->value[OPTION_OUTPUT] ? options->value[OPTION_OUTPUT] : "-", span_of_buffer(content),
	                    error);
}

void warn_beside_csv(const Table *table)
{
	NameList left_out = left_out_lines(table);
	NoticeList notices = {0};
	VEC_EACH (line, left_out)
		notice_add(table->arena, &notices, SEVERITY_WARNING, "left out: %s", *line);
	VEC_EACH (note, table->notes)
		if (*note != table->baseline_note)
			VEC_PUSH(table->arena, notices, (Notice){SEVERITY_NOTE, *note});
	say_notices(notices, 1, "the table as text or JSON");
}

static bool columns_name_tables(const Settings *settings, Error *error)
{
	VEC_EACH (entry, settings->entries)
		if (entry->id == SETTING_COLUMNS && !table_named(entry->key))
			return error_set(error, "--columns: there is no table '%s'", entry->key);
	return true;
}

static bool is_table_format(const char *name)
{
	return table_format_named(name);
}

/* Gives the table, whose claims are the same in every format. */
static const Table *write_one(Arena *arena, Analysis *analysis, TableRequest request, const Options *options,
                              Error *error)
{
	Buffer out = {0};
	request.format = table_format_named(chosen_format(options));
	const Table *table = table_prepare(arena, analysis, &request, error);
	if (table)
		request.format->write(
		    &out, table,
		    (TableStyle){options->glyphs, options->value[OPTION_STANDALONE] != NULL, output_width(options)});
	if (table && request.format->write == write_csv_table)
		warn_beside_csv(table);
	bool written = table && write_output(options, &out, error);
	buffer_free(&out);
	return written ? table : NULL;
}

static ExitStatus write_from(Dataset *dataset, TableRequest *request, OptionsList outputs, bool gates, Error *error)
{
	Analysis *analysis = dataset->analysis;
	if (!request->spec)
		request->spec = table_named(!analysis->has_metric[METRIC_FINAL] && analysis_has_bugs(analysis) &&
		                                    !metrics_asked_for(analysis->settings)
		                                ? "bugs"
		                                : "summary");
	if (!usage_suits_table(outputs.at, request->spec, error))
		return STATUS_TROUBLE;
	Arena arena = {0};
	const Table *table = NULL;
	VEC_EACH (options, outputs)
		if (!(table = write_one(&arena, analysis, *request, options, error)))
			break;
	ExitStatus status = STATUS_TROUBLE;
	if (table)
		status = gates ? judge_gate(table->claims) : judge_verdicts(analysis, outputs.at, table);
	arena_free(&arena);
	return status;
}

/* Checks every output's format, and gives the request the one that shows the most of the settings for looks. */
static bool choose_formats(TableRequest *request, OptionsList outputs, Error *error)
{
	VEC_EACH (options, outputs) {
		const TableFormat *format = table_format_named(chosen_format(options));
		if (!table_format_suits(format, chosen_format(options), request->spec, error))
			return false;
		if (!request->format || request->format->is_data || format->write == write_latex_table)
			request->format = format;
	}
	return true;
}

static bool open_for(Dataset *dataset, const TableSpec *spec, Options *options, Error *error)
{
	if (spec && spec->is_of_history)
		return dataset_open_history(dataset, options, error);
	return dataset_open(dataset, options, (ReadOptions){0}, error);
}

static ExitStatus write_and_judge(const char *name, Options *options, bool gates, Error *error)
{
	TableRequest request = {name ? table_named(name) : NULL, NULL, options->value[OPTION_SORT]};
	OptionsList outputs;
	if (!options_for_outputs(options, is_table_format, &outputs, error) || !choose_formats(&request, outputs, error) ||
	    !request.format || !usage_suits_table_looks(options, name ? name : "summary", request.format, error))
		return STATUS_TROUBLE;
	if (options->value[OPTION_STANDALONE] && request.format->write != write_latex_table &&
	    !usage_refuse(options, "standalone", "without --format latex", error))
		return STATUS_TROUBLE;
	/* --columns without a table's name is meant for the table at hand. */
	const char *columns = name ? settings_given(options->settings, SETTING_COLUMNS, "summary") : NULL;
	if (columns && !settings_given(options->settings, SETTING_COLUMNS, name))
		settings_put(options->settings, (SettingEntry){SETTING_COLUMNS, name, columns}, NULL);
	Dataset dataset = {0};
	bool ready = columns_name_tables(options->settings, error) &&
	             (!request.spec || usage_suits_table(options, request.spec, error)) &&
	             request_filter(&request, options->value[OPTION_FILTER], error) &&
	             open_for(&dataset, request.spec, options, error);
	ExitStatus status = ready ? write_from(&dataset, &request, outputs, gates, error) : STATUS_TROUBLE;
	request_release_filter(&request);
	dataset_close(&dataset);
	return status;
}

ExitStatus write_table(const char *name, Options *options, Error *error)
{
	return write_and_judge(name, options, false, error);
}

ExitStatus run_gate(Options *options, Error *error)
{
	return write_and_judge("gate", options, true, error);
}

ExitStatus run_trend(Options *options, Error *error)
{
	return write_table("trend", options, error);
}

NameList table_names(Arena *arena)
{
	NameList names = {0};
	EACH (spec, table_specs, table_spec_count)
		VEC_PUSH(arena, names, spec->name);
	return names;
}

const TableSpec *table_chosen(Arena *arena, const char *name, Error *error)
{
	if (!name || !table_named(name))
		error_set(error, "there is no table '%s'; %s", name ? name : "",
		          names_suggest(arena, table_names(arena), name ? name : ""));
	return name ? table_named(name) : NULL;
}

ExitStatus run_table(Options *options, Error *error)
{
	const TableSpec *spec = table_chosen(&options->arena, options_take_operand(options), error);
	return spec ? write_table(spec->name, options, error) : STATUS_TROUBLE;
}
