/* fuzzstat report -o DIR */
#include "exporters/report/report.h"
#include "core/base/unicode.h"
#include "tui/cli/command_line.h"
#include "tui/cli/commands.h"
#include "tui/cli/judge.h"
#include "tui/cli/ticker.h"

#include <stdio.h>

static void show_step(const char *what)
{
	char text[80];
	snprintf(text, sizeof text, "report: %s", what);
	show_progress(text);
}

static bool write_report(Dataset *dataset, Options *options, Error *error)
{
	Arena *arena = &options->arena;
	/* The folder's name is left out, so that two copies of one report are the same bytes. */
	Buffer command = {0};
	buffer_add(&command,
	           options->value[OPTION_KEEP_GOING] ? "fuzzstat report -o DIR --keep-going" : "fuzzstat report -o DIR");
	command_add_study(&command, dataset->study);
	ReportRequest request = {options->value[OPTION_OUTPUT], buffer_finish(&command, arena),
	                         .notes = dataset->study->notes, .on_step = show_step};
	VEC_EACH (batch, dataset->inventory->batchs)
		if ((*batch)->checksum)
			VEC_PUSH(arena, request.checksums,
			         arena_printf(arena, "%s  %s", (*batch)->checksum, text_printable(arena, span_of((*batch)->key))));
	bool done = report_write(dataset->analysis, &request, error);
	show_progress(NULL);
	return done;
}

ExitStatus run_report(Options *options, Error *error)
{
	const char *folder = options->value[OPTION_OUTPUT];
	Dataset dataset = {0};
	bool done = (folder && *folder && !text_equal(folder, "-")) ||
	            error_set(error, "a report needs a folder: fuzzstat report -o DIR SOURCE...");
	done = done && options_suit(options, "report", error) &&
	       dataset_open(&dataset, options, (ReadOptions){.checksums = true}, error) &&
	       write_report(&dataset, options, error);
	ExitStatus status = done ? judge_verdicts(dataset.analysis, options, NULL) : STATUS_TROUBLE;
	dataset_close(&dataset);
	return status;
}
