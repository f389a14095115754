#include "importers/guess/outputs.h"

#include "core/run/run_provenance.h"
#include "importers/guess/sift.h"
#include "importers/source/locks.h"

#include <unistd.h>

#define LOG_SUFFIX ".log"

typedef struct RecordedTrial {
	const RunTrial *record;
	const Manifest *manifest;
	const InputFile *manifest_file;
	const char *path; /* of its folder */
	bool is_running, has_own_files, has_any_file;
	Home *home;
	Provenance provenance;
} RecordedTrial;

/* By the folder around the file, or by the name of its log. */
static RecordedTrial *trial_of(const RecordedTrials *outputs, const char *path)
{
	size_t length = strlen(path);
	RecordedTrial *trial =
	    text_ends(path, LOG_SUFFIX) ? map_find(&outputs->by_home, (Span){path, length - strlen(LOG_SUFFIX)}) : NULL;
	for (size_t end = 1; end <= length && !trial; end++)
		if (path[end] == '/' || !path[end])
			trial = map_find(&outputs->by_home, (Span){path, end});
	return trial;
}

static bool is_log_of(const RecordedTrial *trial, const InputFile *file)
{
	return file->path[strlen(trial->path)] == '.';
}

static void note_progress(Reading *reading, const InputFile *file, const RunOutput *run)
{
	const Manifest *manifest = run->manifest;
	size_t planned = plan_trial_count(&manifest->plan), broken = manifest_count(manifest, RUN_RUNNING) - run->running;
	if (broken)
		notice_add(reading->arena, &reading->notices, SEVERITY_WARNING,
		           "%s: %zu trial%s had not ended when the runner was stopped, or when this copy was made; `fuzzstat "
		           "run` starts such trials anew",
		           file->path, broken, plural(broken));
	if (!run->is_active && manifest->trials.count < planned)
		notice_add(reading->arena, &reading->notices, SEVERITY_NOTE,
		           "%s: %zu of the plan's %zu trials have not run here", file->path, planned - manifest->trials.count,
		           planned);
}

static void add_manifest(Reading *reading, const InputFile *file, RecordedTrials *outputs)
{
	Arena *arena = reading->arena;
	const Manifest *manifest = file->records->manifest;
	const char *folder = path_folder(arena, file->path),
	           *on_disk = file->disk_path ? path_folder(arena, file->disk_path) : NULL;
	int locks = on_disk ? locks_open(*on_disk ? on_disk : ".", false) : -1;
	RunOutput run = {manifest, lock_is_held(locks, (Lock){LOCK_OUTPUT})};
	VEC_EACH (record, manifest->trials) {
		const char *id = run_trial_id(arena, record->config, record->target, record->number);
		RecordedTrial trial = {record, manifest, file, arena_printf(arena, "%s%s%s", folder, *folder ? "/" : "", id),
		                       record->state == RUN_RUNNING && lock_is_held(locks, (Lock){LOCK_TRIAL, id})};
		if (record->state == RUN_SPARED || map_get(&outputs->by_home, trial.path))
			continue;
		run.running += trial.is_running;
		trial.provenance = run_provenance(arena, manifest, record);
		VEC_PUSH(arena, outputs->trials, ARENA_COPY(arena, &trial, 1));
		map_put(&outputs->by_home, trial.path, VEC_LAST(outputs->trials));
	}
	if (locks >= 0)
		close(locks);
	VEC_PUSH(arena, reading->runs, run);
	VEC_PUSH(arena, reading->described_by, (FileOutcome){file->path, "the record of a run"});

	note_progress(reading, file, &run);
}

static const InputFile *stand_in(Arena *arena, const RecordedTrial *trial)
{
	static const Format log_format = {.name = "log", .kind = KIND_TRIAL};
	const RunTrial *record = trial->record;
	Record nothing = {.problem = trial->is_running ? "it has written no values yet"
	                             : record->ending  ? arena_printf(arena, "it died after %s with %s, and left no values",
	                                                              number_duration(arena, record->ran_s), record->ending)
	                                               : "its log and its folder hold no values that fuzzstat can read"};
	InputFile file = {.path = arena_printf(arena, "%s" LOG_SUFFIX, trial->path),
	                  .source = trial->manifest_file->source,
	                  .root = trial->manifest_file->root,
	                  .format = &log_format,
	                  .producer = log_format.name,
	                  .kind = KIND_TRIAL,
	                  .records = ARENA_COPY(arena, &nothing, 1),
	                  .record_count = 1};
	return ARENA_COPY(arena, &file, 1);
}

static int by_path(const void *a, const void *b)
{
	return strcmp((*(const InputFile *const *)a)->path, (*(const InputFile *const *)b)->path);
}

static bool has_values(const InputFile *file)
{
	EACH (record, file->records, file->record_count)
		if (record->timeline || record->totals)
			return true;
	return false;
}

static const InputFile *vouched_for(Arena *arena, const InputFile *file)
{
	InputFile *sure = ARENA_COPY(arena, file, 1);
	sure->guessed = false;
	return sure;
}

/* What a fuzzer prints is its log, and counts only where it writes no files of statistics. */
FileList outputs_gather(Reading *reading, FileList files, RecordedTrials *outputs)
{
	Arena *arena = reading->arena;
	FileList kept = {0};
	VEC_EACH (file, files)
		if ((*file)->record_count && (*file)->records->manifest)
			add_manifest(reading, *file, outputs);
	if (!reading->runs.count)
		return files;
	VEC_EACH (file, files) {
		RecordedTrial *trial = trial_of(outputs, (*file)->path);
		if (trial && !is_log_of(trial, *file) && has_values(*file) && (*file)->kind != KIND_REPORT)
			trial->has_own_files = true;
	}
	VEC_EACH (file, files) {
		RecordedTrial *trial = trial_of(outputs, (*file)->path);
		if (((*file)->record_count && (*file)->records->manifest) || (trial && (*file)->kind == KIND_FOLDER))
			continue;
		if (trial && trial->has_own_files && is_log_of(trial, *file) && (*file)->format != &libfuzzer_format) {
			reading_skip(reading, (*file)->path, "it is the log of a fuzzer whose own files say the same");
			continue;
		}
		if (trial)
			trial->has_any_file |= has_values(*file);
		VEC_PUSH(arena, kept, trial && (*file)->guessed && !trial->has_own_files ? vouched_for(arena, *file) : *file);
	}
	VEC_EACH (trial, outputs->trials)
		if (!(*trial)->has_any_file)
			VEC_PUSH(arena, kept, stand_in(arena, *trial));
	VEC_SORT(kept, by_path);
	return kept;
}

static Home *home_of(Arena *arena, const RecordedTrial *trial, const Home *found)
{
	const RunTrial *record = trial->record;
	const Key keys[] = {{"config", record->config, ROLE_CONFIG, FORCE_DEFINES},
	                    {"target", record->target, ROLE_TARGET, FORCE_DEFINES},
	                    {"trial", run_trial_name(arena, record->number), ROLE_TRIAL, FORCE_DEFINES}};
	Home home = {trial->path, names_split(arena, trial->path, '/'),
	             .keys = {ARENA_COPY(arena, &keys[0], COUNT_OF(keys)), COUNT_OF(keys)}};
	home.defined = home.parts.count;
	home.outer = MIN(found->outer, home.parts.count - MIN(home.parts.count, ID_ROLES));
	return ARENA_COPY(arena, &home, 1);
}

HomeList outputs_rehome(Reading *reading, const RecordedTrials *outputs, HomeList homes)
{
	Arena *arena = reading->arena;
	HomeList all = {0};
	VEC_EACH (home, homes) {
		RecordedTrial *trial = trial_of(outputs, (*home)->files.at->file->path);
		if (!trial) {
			VEC_PUSH(arena, all, *home);
			continue;
		}
		if (!trial->home)
			VEC_PUSH(arena, all, trial->home = home_of(arena, trial, *home));
		VEC_EACH (resident, (*home)->files)
			VEC_PUSH(arena, trial->home->files, *resident);
	}
	return all;
}

void outputs_annotate(Reading *reading, const RecordedTrials *outputs)
{
	if (!outputs->trials.count)
		return;
	VEC_EACH (series, reading->series) {
		const RecordedTrial *trial = trial_of(outputs, series->file->path);
		if (!trial)
			continue;
		series->run_record = trial->record;
		series->plan = &trial->manifest->plan;
		series->provenance = &trial->provenance;
		series->running = trial->is_running;
		series->home = trial->path;
	}
}

void outputs_free(RecordedTrials *outputs)
{
	map_free(&outputs->by_home);
}
