#include "importers/guess/sift.h"

#include "importers/format/gathered.h"
#include "importers/guess/curve_files.h"
#include "importers/guess/hints.h"
#include "importers/source/file_names.h"

/* Within a source, results that are surer make the others give way. */
typedef enum Certainty { SURELY_NOTHING, SURELY_GUESSED, SURELY_REPORT, SURELY_TABLE, SURELY_OUTPUT } Certainty;

typedef struct SourceFacts {
	Certainty highest;
	Map series_by_shape; /* of its guessed files */
	const char *main_shape;
	size_t most_series;
	size_t sure_tables, like_sure_tables; /* the second are guessed, and have the shape of the first sure one */
	const char *sure_shape;
} SourceFacts;

typedef struct FileSurvey {
	Campaign *campaign;
	Arena arena;
	Map usual_files;    /* by path: those that have their format's own name */
	Map fuzzer_folders; /* that hold one */
	Map sync_folders;   /* of AFL's -M and -S */
	Map workdirs;       /* Magma's */
	CurveFiles curves;
	Map sources, listed;
	FileList refused;
} FileSurvey;

void list_as_skipped(Campaign *campaign, const char *path, const char *reason)
{
	VEC_PUSH(&campaign->arena, campaign->skipped, (FileOutcome){path, reason});
}

static Certainty certainty_of(const InputFile *file)
{
	bool has_values = false;
	EACH (record, file->records, file->format ? file->record_count : 0)
		has_values = has_values || record->timeline || record->totals || record->bugs;
	if (!has_values || file->kind > KIND_TABLE)
		return SURELY_NOTHING;
	return file->guessed               ? SURELY_GUESSED
	       : file->kind == KIND_REPORT ? SURELY_REPORT
	       : file->kind == KIND_TABLE  ? SURELY_TABLE
	                                   : SURELY_OUTPUT;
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

static SourceFacts *facts_of(FileSurvey *survey, const InputFile *file)
{
	MapEntry *entry = map_entry(&survey->sources, span_of(file->source));
	return entry->value = entry->value ? entry->value : ARENA_NEW(&survey->arena, SourceFacts, 1);
}

static void count_shape(FileSurvey *survey, const InputFile *file)
{
	SourceFacts *facts = facts_of(survey, file);
	const char *shape = shape_of(&survey->arena, file);
	MapEntry *entry = map_entry(&facts->series_by_shape, span_of(shape));
	size_t *series = entry->value = entry->value ? entry->value : ARENA_NEW(&survey->arena, size_t, 1);
	/* A curve, and a named coverage, each say far more than a bare number that one is on the right track. */
	*series += file->record_count * (file->records->timeline ? 10 : 1) *
	           (file->records->unit && hints_within(file->records->unit, HINT_MEASUREMENT) ? 10 : 1);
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
	for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
		Span above = {path, (size_t)(slash - path)}, name = {slash + 1, strcspn(slash + 1, "/")};
		bool is_inside = name.at[name.length] || !file->format;
		*reason = !is_inside                                                          ? NULL
		          : map_find(&survey->fuzzer_folders, above) && may_hold_inputs(name) ? HOLDS_INPUTS
		          : map_find(&survey->workdirs, above) && span_among(name, "log cache poc tmp")
		              ? "it is a working folder of Magma's, whose results lie in ar/"
		              : NULL;
		if (*reason)
			return arena_span(&survey->campaign->arena, path, above.length + 1 + name.length);
	}
	return NULL;
}

static bool begin_alike(const InputFile *a, const InputFile *b)
{
	if (!a->record_count || !b->record_count)
		return false;
	const Timeline *ours = a->records->timeline, *theirs = b->records->timeline;
	if (!ours || !theirs)
		return record_fingerprint(a->records) == record_fingerprint(b->records) ||
		       (a->records->totals && b->records->totals &&
		        a->records->totals->start_unix_s == b->records->totals->start_unix_s);
	double early_s = fmin(ours->end_s, theirs->end_s);
	return !(fabs(ours->origin_unix_s - theirs->origin_unix_s) > 0) &&
	       !(fabs(pace_row_at(&ours->pace, early_s) - pace_row_at(&theirs->pace, early_s)) > 0) &&
	       !(fabs(series_row_at(ours->series[QUANTITY_COVERAGE], early_s) -
	              series_row_at(theirs->series[QUANTITY_COVERAGE], early_s)) > 0);
}

static bool is_copy(FileSurvey *survey, const InputFile *file)
{
	const char *name = path_base(file->path), *usual = file->format->own_name;
	if (!usual || text_equal(name, usual))
		return false;
	const InputFile *const *original = map_get(
	    &survey->usual_files, arena_printf(&survey->arena, "%.*s%s", (int)(name - file->path), file->path, usual));
	const char *folder = path_base(path_folder(&survey->arena, file->path));
	bool is_one_trial = is_counter_name(folder) || text_equal(folder, "default");
	return original &&
	       (is_one_trial || (text_starts(name, usual) && hints_at(span_of(name + strlen(usual)), HINT_BACKUP)) ||
	        begin_alike(file, *original));
}

/* An archive can hold one path twice; unpacking it would keep the later. */
static bool is_replaced(Campaign *campaign, const InputFile *file, const InputFile *next)
{
	if (!text_equal(file->path, next->path) || !file->format != !next->format || file->kind == KIND_FOLDER ||
	    next->kind == KIND_FOLDER)
		return false;
	bool same = file->record_count == next->record_count;
	for (size_t i = 0; same && i < file->record_count; i++)
		same = record_fingerprint(&file->records[i]) == record_fingerprint(&next->records[i]);
	if (!same)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_WARNING,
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
	/* Among many tables with one row for each target, the few that repeat a target are no surer than the rest. */
	if (own == SURELY_GUESSED && facts->like_sure_tables > 2 * facts->sure_tables &&
	    text_equal(shape_of(&survey->arena, file), facts->sure_shape))
		return NULL;
	if (own && own < facts->highest)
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
		if (file->format && text_equal(path_base(file->path), file->format->own_name)) {
			map_put(&survey->usual_files, file->path, entry);
			map_add(&survey->fuzzer_folders, path_folder(&survey->arena, file->path));
		}
		if (file->format && file->record_count && file->records->setup && file->records->setup->instance)
			map_add(&survey->sync_folders, folder_above(&survey->arena, file));
		curve_files_add(&survey->curves, entry);
		const char *archive = file->format == &magma_monitor_gatherer.format ? strstr(file->path, "/ar/") : NULL;
		if (archive)
			map_add(&survey->workdirs, arena_span(&survey->arena, file->path, (size_t)(archive - file->path)));
	}
}

/* Without what holds no results, whatever else the source has. */
static FileList first_pass(FileSurvey *survey, FileList files)
{
	Campaign *campaign = survey->campaign;
	FileList kept = {0};
	VEC_EACH (entry, files) {
		const InputFile *file = *entry;
		const char *reason = NULL, *folder = closed_folder_around(survey, file, &reason);
		if (folder && map_add(&survey->listed, folder))
			list_as_skipped(campaign, folder, reason);
		if (folder || (entry != &VEC_LAST(files) && is_replaced(campaign, file, entry[1])))
			continue;
		reason = !file->format              ? file->skipped
		         : is_copy(survey, file)    ? "it is a copy or an older version beside the file of the usual name"
		         : is_testbed_average(file) ? "it holds the means of several runs"
		         : helps_afl(survey, file)  ? "Angora ran beside AFL's instances here, and their map counts for all"
		                                    : curve_derivation(&survey->curves, file);
		if (reason)
			list_as_skipped(campaign, file->path, reason);
		else
			VEC_PUSH(&survey->arena, kept, file);
		if (!file->format && file->notices.count)
			VEC_PUSH(&survey->arena, survey->refused, file);
	}
	return kept;
}

FileList sift_files(Campaign *campaign, FileList files)
{
	FileSurvey survey = {campaign};
	survey_files(&survey, files);
	FileList candidates = first_pass(&survey, files), kept = {0};
	VEC_EACH (file, candidates) {
		SourceFacts *facts = facts_of(&survey, *file);
		facts->highest = MAX(facts->highest, certainty_of(*file));
		if (certainty_of(*file) == SURELY_GUESSED)
			count_shape(&survey, *file);
		if (certainty_of(*file) == SURELY_TABLE && !facts->sure_tables++)
			facts->sure_shape = shape_of(&survey.arena, *file);
	}
	VEC_EACH (file, candidates) {
		SourceFacts *facts = facts_of(&survey, *file);
		facts->like_sure_tables += facts->sure_tables && certainty_of(*file) == SURELY_GUESSED &&
		                           text_equal(shape_of(&survey.arena, *file), facts->sure_shape);
	}
	VEC_EACH (file, candidates)
		if (!reason_to_give_way(&survey, *file))
			curve_files_add_main(&survey.curves, *file);
	NameList curves = {0};
	VEC_EACH (file, candidates) {
		const char *reason = reason_to_give_way(&survey, *file);
		if (reason && curve_is_fellow(&survey.curves, *file))
			reason = NULL;
		if (reason && (*file)->record_count && (*file)->records->timeline &&
		    facts_of(&survey, *file)->highest != SURELY_OUTPUT)
			VEC_PUSH(&survey.arena, curves, (*file)->path);
		if (!reason && (*file)->guessed && !certainty_of(*file))
			reason = "no row of it has a value";
		if (reason)
			list_as_skipped(campaign, (*file)->path, reason);
		else
			VEC_PUSH(&campaign->arena, kept, *file);
	}
	if (curves.count > 1 && 4 * curves.count >= kept.count)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_NOTE,
		           "%zu files with curves of another shape were skipped, such as %s; name their "
		           "folder as a source to read them",
		           curves.count, curves.at[0]);
	/* A table beside fuzzer output would not have been used anyway. */
	VEC_EACH (file, survey.refused)
		if (!(*file)->producer || (*file)->kind != KIND_TABLE || facts_of(&survey, *file)->highest != SURELY_OUTPUT)
			VEC_EACH (notice, (*file)->notices)
				VEC_PUSH(&campaign->arena, campaign->notices, *notice);
	EACH (entry, survey.sources.entries, survey.sources.capacity)
		if (entry->value)
			map_free(&((SourceFacts *)entry->value)->series_by_shape);
	Map *const maps[] = {&survey.usual_files, &survey.fuzzer_folders, &survey.sync_folders,
	                     &survey.workdirs,    &survey.sources,        &survey.listed};
	EACH (map, maps, COUNT_OF(maps))
		map_free(*map);
	curve_files_free(&survey.curves);
	arena_free(&survey.arena);
	return kept;
}
