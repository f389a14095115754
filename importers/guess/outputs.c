#include "importers/guess/outputs.h"

#include "core/run/run_provenance.h"
#include "importers/guess/sift.h"
#include "importers/source/locks.h"

#include <unistd.h>

typedef struct RecordedTrial {
	const RunTrial *record;
	const Manifest *manifest;
	const InputFile *manifest_file;
	const char *path; /* of its folder */
	bool is_running, has_own_files, has_any_file;
	Home *home;
	Provenance provenance;
} RecordedTrial;

/* By the folder around the file, or by the name of a file beside that, such as its log. */
static RecordedTrial *trial_of(const RecordedTrials *outputs, const char *path)
{
	const char *name = path_base(path);
	RecordedTrial *trial = NULL;
	for (size_t end = 1; !trial && end <= strlen(path); end++)
		if (path[end] == '/' || !path[end] || (path[end] == '.' && path + end > name))
			trial = map_find(&outputs->by_home, (Span){path, end});
	return trial;
}

/* ".log", ".2.log" or "/default/plot_data" */
static const char *part_of(const RecordedTrial *trial, const InputFile *file)
{
	return file->path + strlen(trial->path);
}

static bool is_log_of(const RecordedTrial *trial, const InputFile *file)
{
	return *part_of(trial, file) == '.' && text_ends(file->path, LOG_SUFFIX);
}

static bool is_replayed(const InputFile *file)
{
	return file->format == &crash_table_format ||
	       (file->record_count && file->records->neutral && !file->records->is_report);
}

static const char *replay_key(Arena *arena, const Record *record)
{
	const Key *keys = record->keys.at;
	return record->keys.count < ID_ROLES ? ""
	                                     : arena_printf(arena, "%s/%s/%s %s", keys[0].value, keys[1].value,
	                                                    keys[2].value, record->measurement ? record->measurement : "");
}

/* With the changes that the journal beside it holds. */
static const Manifest *current_manifest(Arena *arena, const InputFile *file, FileList files)
{
	const Manifest *stored = file->records->manifest;
	const char *path = arena_printf(arena, "%.*s" JOURNAL_NAME, (int)(path_base(file->path) - file->path), file->path);
	Manifest *current = ARENA_COPY(arena, stored, 1);
	Map places = {0};
	current->trials.at = NULL;
	current->trials.count = 0;
	VEC_EACH (trial, stored->trials)
		manifest_put(arena, current, &places, *trial);
	VEC_EACH (other, files)
		if ((*other)->format == &manifest_format && (*other)->record_count && text_equal((*other)->path, path))
			VEC_EACH (trial, (*other)->records->manifest->trials)
				manifest_put(arena, current, &places, *trial);
	map_free(&places);
	return current;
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

static void add_manifest(Reading *reading, const InputFile *file, FileList files, RecordedTrials *outputs)
{
	Arena *arena = reading->arena;
	VEC_PUSH(arena, reading->described_by, (FileOutcome){file->path, "the record of a run"});
	if (file->records->manifest->is_journal)
		return;
	const Manifest *manifest = current_manifest(arena, file, files);
	const char *folder = path_folder(arena, file->path),
	           *on_disk = file->disk_path ? path_folder(arena, file->disk_path) : NULL;
	int locks = on_disk ? locks_open(*on_disk ? on_disk : ".", false) : -1;
	RunOutput run = {manifest, lock_is_held(locks, (Lock){LOCK_OUTPUT})};
	VEC_EACH (record, manifest->trials) {
		const char *id = run_trial_id(arena, record->config, record->target, record->number);
		RecordedTrial trial = {record, manifest, file, arena_printf(arena, "%s%s%s", folder, *folder ? "/" : "", id),
		                       (run.is_active || record->state == RUN_RUNNING) &&
		                           lock_is_held(locks, (Lock){LOCK_TRIAL, id})};
		record->folder = on_disk ? arena_printf(arena, "%s%s%s", on_disk, *on_disk ? "/" : "", id) : NULL;
		if (record->state == RUN_SPARED || map_get(&outputs->by_home, trial.path))
			continue;
		run.running += trial.is_running && record->state == RUN_RUNNING;
		trial.provenance = run_provenance(arena, manifest, record);
		VEC_PUSH(arena, outputs->trials, ARENA_COPY(arena, &trial, 1));
		map_put(&outputs->by_home, trial.path, VEC_LAST(outputs->trials));
	}
	if (locks >= 0)
		close(locks);
	VEC_PUSH(arena, reading->runs, run);

	note_progress(reading, file, &run);
}

static const InputFile *stand_in(Arena *arena, const RecordedTrial *trial)
{
	static const Format log_format = {.name = "log", .kind = KIND_TRIAL};
	const RunTrial *record = trial->record;
	Record nothing = {.problem = record->inputs + record->crashes > 0 ? NULL
	                             : trial->is_running                  ? "it has written no values yet"
	                             : record->ending ? arena_printf(arena, "it died after %s with %s, and left no values",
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

/* Why a file of a trial does not count; NULL if it does. `replaced` has what the user measured apart. */
static const char *reason_to_skip(Arena *arena, const RecordedTrial *trial, const InputFile *file, const Map *replaced)
{
	const char *part = part_of(trial, file);
	if (*part == '.' && is_replayed(file))
		return file->record_count && map_get(replaced, replay_key(arena, file->records))
		           ? "another source holds a replay of the same trial"
		           : NULL;
	if (is_log_of(trial, file) && !text_equal(part, LOG_SUFFIX) &&
	    !(is_digit(part[1]) && file->format == &libfuzzer_format))
		return "it is the log of a further command of the trial";
	if (is_log_of(trial, file) && trial->has_own_files && file->format != &libfuzzer_format)
		return "it is the log of a fuzzer whose own files say the same";
	return NULL;
}

/* What a fuzzer prints is its log, and counts only where it writes no files of statistics. */
FileList outputs_gather(Reading *reading, FileList files, RecordedTrials *outputs)
{
	Arena *arena = reading->arena;
	FileList kept = {0};
	VEC_EACH (file, files)
		if ((*file)->record_count && (*file)->records->manifest)
			add_manifest(reading, *file, files, outputs);
	if (!reading->runs.count)
		return files;
	Map replaced = {0};
	VEC_EACH (file, files) {
		RecordedTrial *trial = trial_of(outputs, (*file)->path);
		if (!trial && is_replayed(*file))
			EACH (record, (*file)->records, (*file)->record_count)
				map_add(&replaced, replay_key(arena, record));
		if (trial && *part_of(trial, *file) != '.' && has_values(*file) && (*file)->kind != KIND_REPORT &&
		    !reason_to_skip(arena, trial, *file, &replaced))
			trial->has_own_files = true;
	}
	VEC_EACH (file, files) {
		RecordedTrial *trial = trial_of(outputs, (*file)->path);
		if (((*file)->record_count && (*file)->records->manifest) || (trial && (*file)->kind == KIND_FOLDER))
			continue;
		const char *reason = trial ? reason_to_skip(arena, trial, *file, &replaced) : NULL;
		if (reason) {
			reading_skip(reading, (*file)->path, reason);
			continue;
		}
		if (trial)
			trial->has_any_file |= has_values(*file);
		VEC_PUSH(arena, kept, trial && (*file)->guessed && !trial->has_own_files ? vouched_for(arena, *file) : *file);
	}
	VEC_EACH (trial, outputs->trials)
		if (!(*trial)->has_any_file)
			VEC_PUSH(arena, kept, stand_in(arena, *trial));
	map_free(&replaced);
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
		VEC_EACH (resident, (*home)->files) {
			const char *part = part_of(trial, resident->file);
			bool is_further = is_log_of(trial, resident->file) && is_digit(part[1]);
			VEC_PUSH(arena, trial->home->files,
			         (Resident){resident->file,
			                    is_further ? arena_span(arena, part + 1, strcspn(part + 1, ".")) : resident->instance});
		}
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
