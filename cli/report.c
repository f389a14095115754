/* fuzzstat report -o DIR */
#include "exporters/report/report.h"
#include "cli/commands.h"
#include "cli/judge.h"
#include "cli/outputs.h"
#include "cli/ticker.h"
#include "cli/usage.h"
#include "core/base/unicode.h"
#include "importers/source/threads.h"
#include "tui/command_line.h"

#include <stdio.h>

static void show_step(const char *what)
{
	char text[80];
	snprintf(text, sizeof text, "report: %s", what);
	show_progress(text);
}

/* The source that the inventory calls by that name: the last components of its path. */
static const char *source_named(Arena *arena, NameList sources, const char *name)
{
	const char *ending = arena_printf(arena, "/%s", name);
	VEC_EACH (source, sources) {
		if (!source_is_path(*source))
			continue;
		char *real = realpath(*source, NULL);
		const char *typed = names_join(arena, names_split(arena, *source, '/'), "/");
		bool matches = text_ends(arena_printf(arena, "/%s", typed), ending) || (real && text_ends(real, ending));
		free(real);
		if (matches)
			return arena_printf(arena, "%s%s", **source == '/' ? "/" : "", typed);
	}
	return NULL;
}

/* With paths as the sources were given, so that sha256sum finds them. What is no file becomes a comment. */
static NameList checksums_of(Arena *arena, const Dataset *dataset)
{
	NameList names = dataset->inventory->source_names, paths = {0}, lines = {0};
	VEC_EACH (name, names)
		VEC_PUSH(arena, paths, source_named(arena, dataset->study->sources, *name));
	VEC_EACH (batch, dataset->inventory->batches) {
		if (!(*batch)->checksum)
			continue;
		const char *key = (*batch)->key, *path = NULL;
		for (size_t i = 0; i < paths.count; i++)
			if (paths.at[i] && text_starts(key, names.at[i]) && strchr("/", key[strlen(names.at[i])]))
				path = arena_printf(arena, "%s%s", paths.at[i], key + strlen(names.at[i]));
		VEC_PUSH(arena, lines,
		         arena_printf(arena, "%s%s  %s", path ? "" : "# ", (*batch)->checksum,
		                      text_printable(arena, span_of(path ? path : key))));
	}
	return lines;
}

/* The folder's name is left out, so that two copies of one report are the same bytes. */
static const char *command_of(const Dataset *dataset, Options *options)
{
	Buffer command = {0};
	buffer_add(&command,
	           options->value[OPTION_KEEP_GOING] ? "fuzzstat report -o DIR --keep-going" : "fuzzstat report -o DIR");
	if (dataset->study->outputs.count) {
		buffer_add(&command, " --study");
		command_add_word(&command, options->value[OPTION_STUDY]);
	}
	command_add_study(&command, dataset->study);
	return buffer_finish(&command, &options->arena);
}

bool make_report(Dataset *dataset, Options *options, ReportFiles *files, Error *error)
{
	if (!dataset_open(dataset, options, (ReadOptions){.checksums = true}, error))
		return false;
	Buffer macros = {0};
	dataset->analysis->names_no_host = true;
	bool done = outputs_make(dataset, options, files, &macros, error);
	ReportRequest request = {command_of(dataset, options),    checksums_of(&options->arena, dataset),
	                         dataset->study->notes,           buffer_finish(&macros, &options->arena),
	                         {run_on_threads, options->jobs}, show_step};
	done = done && report_compose(&options->arena, files, dataset->analysis, &request, error);
	show_progress(NULL);
	return done;
}

ExitStatus run_report(Options *options, Error *error)
{
	const char *folder = options->value[OPTION_OUTPUT];
	Dataset dataset = {0};
	ReportFiles files = {0};
	NoticeList kept = {0};
	bool done = (folder && *folder && !text_equal(folder, "-")) ||
	            error_set(error, "a report needs a folder: fuzzstat report -o DIR SOURCE...");
	done = done && usage_suits_report(options, error) && make_report(&dataset, options, &files, error) &&
	       report_files_write(&options->arena, files, folder, &kept, error);
	if (done)
		VEC_EACH (notice, kept)
			say("note: %s", notice->text);
	ExitStatus status = done ? judge_verdicts(dataset.analysis, options, NULL) : STATUS_TROUBLE;
	report_files_free(files);
	dataset_close(&dataset);
	return status;
}
