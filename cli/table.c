/* fuzzstat table NAME */
#include "cli/commands.h"
#include "cli/judge.h"
#include "cli/usage.h"
#include "core/analysis/bugs.h"
#include "exporters/atomic_file.h"
#include "workspace/row_filter.h"

const char *chosen_format(const Options *options)
{
	const char *output = options->value[OPTION_OUTPUT], *dot = output ? strrchr(path_base(output), '.') : NULL;
	return options->value[OPTION_FORMAT] ? options->value[OPTION_FORMAT] : dot ? dot + 1 : "text";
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

static ExitStatus write_from(Dataset *dataset, TableRequest *request, const Options *options, bool gates, Error *error)
{
	Analysis *analysis = dataset->analysis;
	if (!request->spec)
		request->spec = table_named(!analysis->has_metric[METRIC_FINAL] && analysis_has_bugs(analysis) &&
		                                    !metrics_asked_for(analysis->settings)
		                                ? "bugs"
		                                : "summary");
	if (!usage_suits_table(options, request->spec, error))
		return STATUS_TROUBLE;
	Arena arena = {0};
	Buffer out = {0};
	const Table *table = table_prepare(&arena, analysis, request, error);
	if (table)
		request->format->write(&out, table, (TableStyle){options->glyphs, options->value[OPTION_STANDALONE] != NULL});
	if (table && request->format->write == write_csv_table)
		warn_beside_csv(table);
	ExitStatus status = !table || !write_output(options, &out, error) ? STATUS_TROUBLE
	                    : gates                                       ? judge_gate(table->claims)
	                                                                  : judge_verdicts(analysis, options, table);
	buffer_free(&out);
	arena_free(&arena);
	return status;
}

static ExitStatus write_and_judge(const char *name, Options *options, bool gates, Error *error)
{
	TableRequest request = {name ? table_named(name) : NULL, table_format_named(chosen_format(options)),
	                        options->value[OPTION_SORT]};
	if (!table_format_suits(request.format, chosen_format(options), request.spec, error) ||
	    !usage_suits_table_looks(options, name ? name : "summary", request.format, error))
		return STATUS_TROUBLE;
	if (options->value[OPTION_STANDALONE] && request.format->write != write_latex_table &&
	    !usage_pass_over(options, "standalone", "without --format latex", error))
		return STATUS_TROUBLE;
	/* --columns without a table's name is meant for the table at hand. */
	const char *columns = name ? settings_given(options->settings, SETTING_COLUMNS, "summary") : NULL;
	if (columns && !settings_given(options->settings, SETTING_COLUMNS, name))
		settings_put(options->settings, (SettingEntry){SETTING_COLUMNS, name, columns}, NULL);
	Dataset dataset = {0};
	bool ready = columns_name_tables(options->settings, error) &&
	             (!request.spec || usage_suits_table(options, request.spec, error)) &&
	             request_filter(&request, options->value[OPTION_FILTER], error) &&
	             dataset_open(&dataset, options, (ReadOptions){0}, error);
	ExitStatus status = ready ? write_from(&dataset, &request, options, gates, error) : STATUS_TROUBLE;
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
	return options_suit(options, "gate", error) ? write_and_judge("gate", options, true, error) : STATUS_TROUBLE;
}

ExitStatus run_table(Options *options, Error *error)
{
	const char *name = options_take_operand(options);
	if (name && table_named(name))
		return options_suit(options, "table", error) ? write_table(name, options, error) : STATUS_TROUBLE;
	NameList names = {0};
	EACH (spec, table_specs, table_spec_count)
		VEC_PUSH(&options->arena, names, spec->name);
	error_set(error, "there is no table '%s'; name one of %s", name ? name : "",
	          names_join(&options->arena, names, ", "));
	return STATUS_TROUBLE;
}
