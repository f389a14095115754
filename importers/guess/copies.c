#include "importers/guess/copies.h"

#include "importers/guess/names.h"

typedef struct CopyFinder {
	Arena *arena;
	FileList files; /* that have a format, and are no folders */
	Map copies;
	Map by_place; /* files, by their paths */
	Map crowd;    /* how many files each folder has, and each format at each depth */
} CopyFinder;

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

static const char *below_root(const InputFile *file)
{
	return file->path + MIN(strlen(file->root), strlen(file->path));
}

static const InputFile *file_at(const CopyFinder *finder, const char *path)
{
	const InputFile *const *file = map_get(&finder->by_place, path);
	return file ? *file : NULL;
}

static bool has_usual_name(const InputFile *file)
{
	return text_equal(path_base(file->path), file->format->own_name);
}

static bool is_older_version(const CopyFinder *finder, const InputFile *file)
{
	const char *name = path_base(file->path), *usual = file->format->own_name,
	           *folder = path_folder(finder->arena, file->path);
	const InputFile *original =
	    usual && !has_usual_name(file) ? file_at(finder, arena_printf(finder->arena, "%s/%s", folder, usual)) : NULL;
	return original && (is_counter_name(path_base(folder)) || text_equal(path_base(folder), "default") ||
	                    (text_starts(name, usual) && word_among(span_of(name + strlen(usual)), WORDS_BACKUP)) ||
	                    begin_alike(file, original));
}

static uint64_t content_of(const InputFile *file)
{
	uint64_t sum = file->record_count;
	EACH (record, file->records, file->record_count)
		sum += record_fingerprint(record);
	return sum;
}

static bool is_distinctive(const InputFile *file)
{
	return file_fingerprint(file) || (file->record_count && record_is_distinctive(file->records));
}

/* The length of the folder that, cut out of its path, leaves that of a file with the same run; 0 without one. */
static size_t repeated_under(const CopyFinder *finder, const InputFile *file)
{
	for (const char *tail = strchr(below_root(file) + (*below_root(file) != 0), '/'); tail;
	     tail = strchr(tail + 1, '/')) {
		const InputFile *other =
		    file_at(finder, names_join(finder->arena, (NameList){(const char *[]){file->root, tail}, 2}, ""));
		if (other && other->format == file->format &&
		    (content_of(other) == content_of(file) ||
		     (file->record_count == 1 && file->records->timeline && is_distinctive(file) &&
		      file->records->timeline->pace.rows && begin_alike(file, other))))
			return (size_t)(tail - file->path);
	}
	return 0;
}

/* A folder all of whose files repeat the source's own is a copy of it. */
static void find_copied_trees(CopyFinder *finder)
{
	const FileList files = finder->files;
	Map own = {0};
	size_t *lengths = ARENA_NEW(finder->arena, size_t, files.count), repeats = 0;
	for (size_t i = 0; i < files.count; i++) {
		lengths[i] = repeated_under(finder, files.at[i]);
		repeats += lengths[i] > 0;
	}
	for (size_t i = 0; i < files.count && repeats; i++) {
		const char *path = files.at[i]->path;
		for (const char *slash = strchr(path, '/'); slash && !lengths[i]; slash = strchr(slash + 1, '/'))
			map_entry(&own, (Span){path, (size_t)(slash - path)})->value = finder;
	}
	for (size_t i = 0; i < files.count; i++)
		if (lengths[i] && !map_find(&own, (Span){files.at[i]->path, lengths[i]}))
			map_put(
			    &finder->copies, files.at[i]->path,
			    arena_printf(finder->arena, "it is a copy of %s%s", files.at[i]->root, files.at[i]->path + lengths[i]));
	map_free(&own);
}

static size_t *crowd_of(CopyFinder *finder, const InputFile *file, bool by_depth)
{
	size_t depth = 0;
	for (const char *at = file->path; *at; at++)
		depth += *at == '/';
	const char *key = by_depth ? arena_printf(finder->arena, "%zu %s", depth, file->format->name)
	                           : path_folder(finder->arena, file->path);
	MapEntry *entry = map_entry(&finder->crowd, span_of(key));
	return entry->value = entry->value ? entry->value : ARENA_NEW(finder->arena, size_t, 1);
}

static void count_crowds(CopyFinder *finder)
{
	VEC_EACH (file, finder->files) {
		++*crowd_of(finder, *file, true);
		*crowd_of(finder, *file, false) += has_usual_name(*file);
	}
}

/* Above 0 where the first is more at home: by its name, by its format's fellows at its depth, and by its neighbours. */
static int by_standing(CopyFinder *finder, const InputFile *a, const InputFile *b)
{
	if (a == b)
		return 0;
	if (!finder->crowd.count)
		count_crowds(finder);
	int order = has_usual_name(a) - has_usual_name(b);
	if (!order && has_usual_name(a))
		order = ORDER(*crowd_of(finder, a, false) > 1, *crowd_of(finder, b, false) > 1);
	return order ? order : ORDER(*crowd_of(finder, a, true), *crowd_of(finder, b, true));
}

static void find_strays(CopyFinder *finder)
{
	const FileList files = finder->files;
	Map originals = {0};
	const char **keys = ARENA_NEW(finder->arena, const char *, files.count);

	for (size_t i = 0; i < files.count; i++) {
		if (!is_distinctive(files.at[i]) || map_get(&finder->copies, files.at[i]->path))
			continue;
		keys[i] = arena_printf(finder->arena, "%s %jx", files.at[i]->root, (uintmax_t)content_of(files.at[i]));
		const InputFile *const *best = map_get(&originals, keys[i]);
		if (!best || by_standing(finder, files.at[i], *best) > 0)
			map_put(&originals, keys[i], &files.at[i]);
	}
	for (size_t i = 0; i < files.count; i++) {
		const InputFile *const *best = keys[i] ? map_get(&originals, keys[i]) : NULL;
		if (best && by_standing(finder, *best, files.at[i]) > 0)
			map_put(&finder->copies, files.at[i]->path,
			        arena_printf(finder->arena, "it is a copy of %s", (*best)->path));
	}
	map_free(&originals);
}

Map find_copies(Arena *arena, FileList all)
{
	CopyFinder finder = {arena};
	FileList files = {0};
	VEC_EACH (file, all)
		if ((*file)->format && (*file)->kind != KIND_FOLDER) {
			VEC_PUSH(arena, files, *file);
			map_put(&finder.by_place, (*file)->path, file);
		}
	VEC_EACH (file, files)
		if (is_older_version(&finder, *file))
			map_put(&finder.copies, (*file)->path,
			        arena_string(arena, "it is a copy or an older version beside the file of the usual name"));
	finder.files = files;
	find_copied_trees(&finder);
	find_strays(&finder);
	map_free(&finder.by_place);
	map_free(&finder.crowd);
	return finder.copies;
}
