/* fuzzstat bundle -o FILE: data, study and report in one archive, from which one command makes the report again. */
#include "config.h"

#include "cli/commands.h"
#include "cli/usage.h"
#include "exporters/pack.h"
#include "exporters/study_write.h"
#include "runner/process/scratch.h"
#include "workspace/shareable.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define TOP "artifact/"
#define DATA_FILE "data.tar.gz"
#define STUDY_FILE "paper.study"

static const char readme[] =
    "# Artifact\n\n"
    "| File | Holds |\n|---|---|\n"
    "| " DATA_FILE " | The fuzzers' statistics, with stand-ins for hosts, users and folders. |\n"
    "| " STUDY_FILE " | The settings, the exclusions with their reasons, and the paper's tables and figures. |\n"
    "| report/ | What fuzzstat " PACKAGE_VERSION " makes of them. Start with report.html. |\n\n"
    "With that version of fuzzstat installed, this makes the report again in rebuilt/, and compares the two:\n\n"
    "    sh rebuild.sh\n\n"
    "The bytes of PDF and PNG files also depend on the versions of Cairo and of the font DejaVu Sans, so a difference\n"
    "in those is named but is no failure.\n";

static const char script[] = "#!/bin/sh\n"
                             "set -eu\n"
                             "cd \"$(dirname \"$0\")\"\n"
                             "sha256sum -c --quiet report/inputs.sha256\n"
                             "\"${FUZZSTAT:-fuzzstat}\" report --study " STUDY_FILE " -o rebuilt\n"
                             "diff -rq -x '*.pdf' -x '*.png' -x .fuzzstat-report report rebuilt\n"
                             "if diff -rq -x .fuzzstat-report report rebuilt; then\n"
                             "\techo 'Every file is the same.'\n"
                             "else\n"
                             "\techo 'Every file is the same but for those pictures.'\n"
                             "fi\n";

/* A pack keeps neither the dates of files nor the folders above a source, on which a reading may depend. */
static bool results_agree(Shareable *shareable, Analysis *packed, Error *error)
{
	Analysis *original = shareable->snapshot->analysis;
	VEC_EACH (config, packed->campaign->configs)
		if (map_get(&shareable->hidden, *config))
			return error_set(error,
			                 "the config %s cannot be taken out of the files that it shares with others, so there is "
			                 "no bundle; remove it from them",
			                 *config);
	static const char *const names[] = {"main", "summary", "bugs", "factors"};
	bool agree = true;
	EACH (name, names, COUNT_OF(names)) {
		Arena arena = {0};
		Buffer texts[2] = {0};
		for (size_t i = 0; i < COUNT_OF(texts); i++) {
			const Table *table = table_build(&arena, table_named(*name), i ? packed : original, NULL);
			if (table)
				write_csv_table(&texts[i], table, (TableStyle){0});
		}
		agree = agree && (text_equal(disguised(&shareable->disguise, buffer_text(&texts[0])),
		                             disguised(&shareable->disguise, buffer_text(&texts[1]))) ||
		                  error_set(error,
		                            "the table %s comes out otherwise from a pack of these sources, so there is no "
		                            "bundle; see `fuzzstat table sources`",
		                            *name));
		EACH (text, texts, COUNT_OF(texts))
			buffer_free(text);
		arena_free(&arena);
	}
	return agree;
}

static bool add_disk_file(Pack *pack, const char *name, const char *path, Error *error)
{
	int descriptor = open(name, O_RDONLY | O_CLOEXEC);
	if (descriptor < 0)
		return error_set(error, "cannot read %s: %s", name, strerror(errno));
	pack_add_file(pack, path, descriptor);
	close(descriptor);
	return true;
}

/* In the folder of the data, and with no other option, just as rebuild.sh will. */
static bool add_contents(Pack *pack, Shareable *shareable, int jobs, Error *error)
{
	Study *study = shareable_study(shareable);
	study->sources = names_split(&study->arena, DATA_FILE, ' ');
	Options options = {.settings = settings_new(), .jobs = jobs, .value[OPTION_STUDY] = STUDY_FILE};
	Dataset packed = {0};
	ReportFiles files = {0};
	bool done = study_write(study, STUDY_FILE, error) && make_report(&packed, &options, &files, error) &&
	            results_agree(shareable, packed.analysis, error) &&
	            add_disk_file(pack, DATA_FILE, TOP DATA_FILE, error) &&
	            add_disk_file(pack, STUDY_FILE, TOP STUDY_FILE, error);
	pack_add(pack, TOP "README.md", &(Span){readme, strlen(readme)}, NULL);
	pack_add(pack, TOP "rebuild.sh", &(Span){script, strlen(script)}, NULL);
	VEC_EACH (file, files) {
		Span content = span_of_buffer(&(*file)->content);
		pack_add(pack, arena_printf(&options.arena, TOP "report/%s", (*file)->name), &content, NULL);
	}
	report_files_free(files);
	dataset_close(&packed);
	options_free(&options);
	study_free(study);
	return done;
}

static bool write_in(const char *folder, Shareable *shareable, Options *options, Error *error)
{
	int home = open(".", O_PATH | O_CLOEXEC);
	Pack *pack = pack_open(options->value[OPTION_OUTPUT], error);
	bool done = pack &&
	            ((home >= 0 && !chdir(folder)) || error_set(error, "cannot enter %s: %s", folder, strerror(errno))) &&
	            add_contents(pack, shareable, options->jobs, error);
	if (home >= 0) {
		done = (!fchdir(home) || error_set(error, "cannot return to the working folder: %s", strerror(errno))) && done;
		close(home);
	}
	return pack && pack_close(pack, done, error);
}

/* What may be shared is known only once all is read, and a pipe cannot be read twice. */
static bool write_bundle(Options *options, const char *folder, Error *error)
{
	Dataset dataset = {0};
	const char *whole = arena_printf(&options->arena, "%s/whole.tar.zst", folder);
	bool done = write_pack(&dataset, options, whole, error);
	if (done) {
		Shareable shareable = shareable_new(dataset.snapshot);
		Pack *data = pack_open(arena_printf(&options->arena, "%s/" DATA_FILE, folder), error);
		done = data && pack_close(data, shareable_copy(&shareable, whole, data, error), error) &&
		       write_in(folder, &shareable, options, error);
		shareable_free(&shareable);
	}
	dataset_close(&dataset);
	return done;
}

ExitStatus run_bundle(Options *options, Error *error)
{
	const char *output = options->value[OPTION_OUTPUT];
	if (!output || (text_equal(output, "-") && isatty(STDOUT_FILENO)))
		error_set(error, "a bundle needs a file or a pipe: fuzzstat bundle -o artifact.tar.gz --study paper.study");

	if (error->message[0] || !usage_suits_report(options, error))
		return STATUS_TROUBLE;
	Scratch *scratch = scratch_new(error);
	if (!scratch)
		return STATUS_TROUBLE;
	const char *folder = scratch_folder(&options->arena, scratch, error);
	bool done = folder && write_bundle(options, folder, error);
	scratch_free(scratch);
	return done ? STATUS_DONE : STATUS_TROUBLE;
}
