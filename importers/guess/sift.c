#include "importers/guess/sift.h"

#include "core/model/manifest.h"
#include "importers/format/gathered.h"
#include "importers/guess/copies.h"
#include "importers/guess/curve_files.h"
#include "importers/guess/names.h"
#include "importers/reading/table_reading.h"
#include "importers/source/file_names.h"

/* Within a source, results that are surer make the others give way. */
typedef enum Certainty {
	SURELY_NOTHING,
	SURELY_GUESSED,
	SURELY_REPORT,
	SURELY_TABLE,
	SURELY_LABELLED,
	SURELY_OUTPUT
} Certainty;

typedef struct SourceFacts {
	Certainty highest;
	Map series_by_shape; /* of its guessed files */
	const char *main_shape;
	size_t most_series, files, guessed_files;
	size_t sure_tables, like_sure_tables; /* the second are guessed, and have the shape of the first sure one */
	const char *sure_shape;
	bool knows_misses;  /* a sure table has the bugs of all trials */
	bool names_configs; /* a sure table does, by a label */
} SourceFacts;

typedef struct FileSurvey {
	Reading *reading;
	Arena arena;
	Map copies;
	Map fuzzer_folders; /* that hold a file of its format's own name */
	Map sync_folders;   /* of AFL's -M and -S */
	Map run_folders;    /* that hold a manifest */
	Map workdirs;       /* Magma's */
	CurveFiles curves;
	Map sources, listed;
	FileList refused;
	bool is_certain; /* some source is */
} FileSurvey;

static const BugLog *bugs_of(const InputFile *file)
{
	return file->record_count && file->records->bugs && file->records->bugs->labelled ? file->records->bugs : NULL;
}

static Certainty certainty_of(const InputFile *file)
{
	bool has_values = false;
	EACH (record, file->records, file->format ? file->record_count : 0)
		has_values = has_values || record->timeline || record->totals || record->bugs;
	if (!has_values || file->kind > KIND_TABLE)
		return SURELY_NOTHING;
	if (file->guessed || file->kind == KIND_REPORT)
		return file->guessed ? SURELY_GUESSED : SURELY_REPORT;
	bool is_labelled = file->used.columns || file->used.header;
	EACH (key, file->records->keys.at, file->records->keys.count)
		is_labelled |= key->role < ID_ROLES && key->force >= FORCE_NAME && !is_made_up_key(key->name);
	if (file->kind == KIND_TABLE)
		return is_labelled ? SURELY_LABELLED : SURELY_TABLE;
	return SURELY_OUTPUT;
}

bool is_fuzzer_output(const InputFile *file)
{
	return certainty_of(file) == SURELY_OUTPUT;
}

/* The same for files that one script could have written. */
static const char *shape_of(Arena *arena, const InputFile *file)
{
	const Record *first = file->records;
	NameList words = {0};
	VEC_PUSH(arena, words, file->format->name);
	VEC_PUSH(arena, words, first->timeline ? "timed" : "final");
	EACH (key, first->keys.at, first->keys.count)
		if (key->force != FORCE_NAME || key->role != ROLE_TRIAL)
			VEC_PUSH(arena, words, key->name);
	VEC_PUSH(arena, words, first->unit ? first->unit : "");
	return names_join(arena, words, "\n");
}

/* The path of the trial that `fuzzstat run` made it for; empty for any other file. */
static Span launched_trial_of(const FileSurvey *survey, const char *path)
{
	for (const char *slash = strchr(path, '/'); survey->run_folders.count && slash; slash = strchr(slash + 1, '/')) {
		const char *target = map_find(&survey->run_folders, (Span){path, (size_t)(slash - path)})
		                         ? strchr(slash + 1, '/')
		                         : NULL,
		           *trial = target ? strchr(target + 1, '/') : NULL;
		if (trial && is_digit(trial[1]))
			return (Span){path, (size_t)(trial + 1 - path) + strcspn(trial + 1, "./")};
	}
	return (Span){path, 0};
}

static SourceFacts *facts_at(FileSurvey *survey, Span place)
{
	MapEntry *entry = map_entry(&survey->sources, place);
	return entry->value = entry->value ? entry->value : ARENA_NEW(&survey->arena, SourceFacts, 1);
}

/* The fuzzers of a run may be of any kind, so a trial's files compete only with each other, and its replays with none.
 */
static SourceFacts *facts_of(FileSurvey *survey, const InputFile *file)
{
	Span trial = launched_trial_of(survey, file->path);
	if (!trial.length)
		return facts_at(survey, span_of(file->source));
	return facts_at(survey, text_among(file->path + trial.length, COVERAGE_SUFFIX " " BUGS_SUFFIX) ? span_of(file->path)
	                                                                                               : trial);
}

static void leave_unread(FileSurvey *survey, const InputFile *file, const char *reason)
{
	/* The manifest says which trials there are, so no other file can be one that was missed. */
	if (launched_trial_of(survey, file->path).length)
		reading_skip(survey->reading, file->path, reason);
	else
		reading_leave_unread(survey->reading, file, reason);
}

static void count_shape(FileSurvey *survey, const InputFile *file)
{
	SourceFacts *facts = facts_of(survey, file);
	const char *shape = shape_of(&survey->arena, file);
	MapEntry *entry = map_entry(&facts->series_by_shape, span_of(shape));
	size_t *series = entry->value = entry->value ? entry->value : ARENA_NEW(&survey->arena, size_t, 1);
	/* A curve, and a named coverage, each say far more than a bare number that one is on the right track. */
	*series += file->record_count * (file->records->timeline ? 10 : 1) *
	           (file->records->unit && name_has(file->records->unit, WORDS_MEASUREMENT) ? 10 : 1);
	if (*series > facts->most_series) {
		facts->most_series = *series;
		facts->main_shape = shape;
	}
}

/* The folder of inputs, or of Magma's logs, that the file lies in; NULL for none. In a directory, the first are never
 * entered. */
static const char *closed_folder_around(FileSurvey *survey, const InputFile *file, const char **reason)
{
	const char *path = file->path;
	size_t in_trial = file->kind == KIND_PART && file->format ? 0 : launched_trial_of(survey, path).length;
	for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
		Span above = {path, (size_t)(slash - path)}, name = {slash + 1, strcspn(slash + 1, "/")};
		bool is_inside = name.at[name.length] || !file->format;
		*reason = !is_inside ? NULL
		          : (map_find(&survey->fuzzer_folders, above) || above.length == in_trial) && may_hold_inputs(name)
		              ? HOLDS_INPUTS
		          : map_find(&survey->workdirs, above) && word_among(name, WORDS_MAGMA_SCRATCH)
		              ? "it is a working folder of Magma's, whose results lie in ar/"
		              : NULL;
		if (*reason)
			return arena_span(survey->reading->arena, path, above.length + 1 + name.length);
	}
	return NULL;
}

/* An archive can hold one path twice; unpacking it would keep the later. */
static bool is_replaced(Reading *reading, const InputFile *file, const InputFile *next)
{
	if (!text_equal(file->path, next->path) || !file->format != !next->format || file->kind == KIND_FOLDER ||
	    next->kind == KIND_FOLDER)
		return false;
	bool same = file->record_count == next->record_count;
	for (size_t i = 0; same && i < file->record_count; i++)
		same = record_fingerprint(&file->records[i]) == record_fingerprint(&next->records[i]);
	if (!same)
		notice_add(reading->arena, &reading->notices, SEVERITY_WARNING,
		           "%s comes twice with different content, and only the later is used; name archives as sources rather "
		           "than joining them",
		           file->path);
	return true;
}

static const char *reason_to_give_way(FileSurvey *survey, const InputFile *file)
{
	const SourceFacts *facts = facts_of(survey, file);
	Certainty own = certainty_of(file);
	if (facts->highest == SURELY_OUTPUT)
		return file->kind == KIND_TABLE ? "it is a table beside fuzzer output; name it as a source to read it" : NULL;
	if (facts->knows_misses && bugs_of(file) && bugs_of(file)->only_finders)
		return "it lacks the trials that found nothing, which another table has; name it as a source to read it";
	/* Among many tables with one row for each target, the few that repeat a target are no surer than the rest. */
	if (own == SURELY_GUESSED && facts->like_sure_tables > 2 * facts->sure_tables &&
	    text_equal(shape_of(&survey->arena, file), facts->sure_shape))
		return NULL;
	if (own == SURELY_GUESSED && survey->is_certain && 10 * facts->guessed_files < facts->files)
		return "another source surely holds the trials, and few files here hold any numbers; name it as a source to "
		       "read it";
	if (own && own < facts->highest && (own != SURELY_TABLE || facts->names_configs))
		return "other files beside it surely hold the trials; name it as a source to read it";
	if (own == SURELY_GUESSED && !text_equal(shape_of(&survey->arena, file), facts->main_shape))
		return "most files beside it have another shape; name it as a source to read it";
	return NULL;
}

/* syz-testbed keeps the means of its runs in the same format as the runs. */
static bool is_testbed_average(const InputFile *file)
{
	return text_equal(file->producer, "syzkaller") && strstr(file->path, "/benches/avg_");
}

static const char *folder_above(Arena *arena, const InputFile *file)
{
	return path_folder(arena, path_folder(arena, file->path));
}

static bool helps_afl(FileSurvey *survey, const InputFile *file)
{
	return file->format == &angora_format && map_get(&survey->sync_folders, folder_above(&survey->arena, file));
}

static void survey_files(FileSurvey *survey, FileList files)
{
	VEC_EACH (entry, files) {
		const InputFile *file = *entry;
		if (file->format && text_equal(path_base(file->path), file->format->own_name))
			map_add(&survey->fuzzer_folders, path_folder(&survey->arena, file->path));
		if (file->format && file->record_count && file->records->setup && file->records->setup->instance)
			map_add(&survey->sync_folders, folder_above(&survey->arena, file));
		if (file->format == &manifest_format && file->record_count)
			map_add(&survey->run_folders, path_folder(&survey->arena, file->path));
		curve_files_add(&survey->curves, entry);
		const char *archive = file->format == &magma_monitor_gatherer.format ? strstr(file->path, "/ar/") : NULL;
		if (archive)
			map_add(&survey->workdirs, arena_span(&survey->arena, file->path, (size_t)(archive - file->path)));
	}
}

/* Why the file holds no results, whatever else the source has; NULL if it may. */
static const char *reason_to_skip(FileSurvey *survey, const InputFile *file)
{
	if (!file->format)
		return file->skipped;
	if (map_get(&survey->copies, file->path))
		return arena_string(survey->reading->arena, map_get(&survey->copies, file->path));
	if (!file->record_count && file->where.count)
		return LEFT_OUT_BY_WHERE;
	if (is_testbed_average(file))
		return "it holds the means of several runs";
	if (helps_afl(survey, file))
		return "Angora ran beside AFL's instances here, and their map counts for all";
	return curve_derivation(&survey->curves, file);
}

static FileList first_pass(FileSurvey *survey, FileList files)
{
	Reading *reading = survey->reading;
	FileList open = {0}, kept = {0};
	VEC_EACH (entry, files) {
		const char *reason = NULL, *folder = closed_folder_around(survey, *entry, &reason);
		if (folder && map_add(&survey->listed, folder))
			reading_skip(reading, folder, reason);
		if (!folder && (entry == &VEC_LAST(files) || !is_replaced(reading, *entry, entry[1])))
			VEC_PUSH(&survey->arena, open, *entry);
	}
	survey->copies = find_copies(&survey->arena, open);
	VEC_EACH (entry, open) {
		const InputFile *file = *entry;
		const char *reason = reason_to_skip(survey, file);
		facts_of(survey, file)->files += file->kind != KIND_FOLDER;
		if (!reason)
			VEC_PUSH(&survey->arena, kept, file);
		else if (file->is_unread)
			leave_unread(survey, file, reason);
		else
			reading_skip(reading, file->path, reason);
		if (!file->format && file->notices.count)
			VEC_PUSH(&survey->arena, survey->refused, file);
	}
	return kept;
}

static void weigh_sources(FileSurvey *survey, FileList files)
{
	VEC_EACH (entry, files) {
		const InputFile *file = *entry;
		SourceFacts *facts = facts_of(survey, file);
		Certainty own = certainty_of(file);
		facts->highest = MAX(facts->highest, own);
		if (launched_trial_of(survey, file->path).length)
			facts_at(survey, span_of(file->source))->highest = SURELY_OUTPUT;
		facts->knows_misses |= own == SURELY_LABELLED && bugs_of(file) && !bugs_of(file)->only_finders;
		facts->guessed_files += own == SURELY_GUESSED;
		survey->is_certain |= own >= SURELY_LABELLED;
		if (own == SURELY_GUESSED)
			count_shape(survey, file);
		if ((own == SURELY_TABLE || own == SURELY_LABELLED) && !facts->sure_tables++)
			facts->sure_shape = shape_of(&survey->arena, file);
		if (own == SURELY_LABELLED)
			EACH (key, file->records->keys.at, file->records->keys.count)
				facts->names_configs |= key->role == ROLE_CONFIG && key->force >= FORCE_NAME;
	}
	VEC_EACH (file, files) {
		SourceFacts *facts = facts_of(survey, *file);
		facts->like_sure_tables += facts->sure_tables && certainty_of(*file) == SURELY_GUESSED &&
		                           text_equal(shape_of(&survey->arena, *file), facts->sure_shape);
	}
}

FileList sift_files(Reading *reading, FileList files)
{
	FileSurvey survey = {reading};
	survey_files(&survey, files);
	FileList candidates = first_pass(&survey, files), kept = {0};
	weigh_sources(&survey, candidates);
	VEC_EACH (file, candidates)
		if (!reason_to_give_way(&survey, *file))
			curve_files_add_main(&survey.curves, *file);
	VEC_EACH (file, candidates) {
		const char *reason = reason_to_give_way(&survey, *file);
		if (reason && curve_is_fellow(&survey.curves, *file))
			reason = NULL;
		if (!reason && (*file)->guessed && !certainty_of(*file))
			reason = "no row of it has a value";
		if (reason)
			leave_unread(&survey, *file, reason);
		else
			VEC_PUSH(reading->arena, kept, *file);
	}
	/* A table beside fuzzer output would not have been used anyway. */
	VEC_EACH (file, survey.refused)
		if (!(*file)->producer || (*file)->kind != KIND_TABLE || facts_of(&survey, *file)->highest != SURELY_OUTPUT)
			VEC_EACH (notice, (*file)->notices)
				VEC_PUSH(reading->arena, reading->notices, *notice);
	EACH (entry, survey.sources.entries, survey.sources.capacity)
		if (entry->value)
			map_free(&((SourceFacts *)entry->value)->series_by_shape);
	Map *const maps[] = {&survey.copies,      &survey.fuzzer_folders, &survey.sync_folders, &survey.workdirs,
	                     &survey.run_folders, &survey.sources,        &survey.listed};
	EACH (map, maps, COUNT_OF(maps))
		map_free(*map);
	curve_files_free(&survey.curves);
	arena_free(&survey.arena);
	return kept;
}
