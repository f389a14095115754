#include "importers/guess/curve_files.h"

#include "importers/guess/names.h"

enum { CURVE_SAMPLES = 64 };

static bool is_lone_curve(const InputFile *file)
{
	return file->format && file->kind == KIND_TABLE && file->record_count && file->records->timeline &&
	       !file->records->keys.count;
}

/* A cut may fall among the rows of one second, so the second before it is compared. */
static bool are_one_run(const Timeline *a, const Timeline *b)
{
	double early_s = fmax(fmin(a->end_s, b->end_s) - 1, 0);
	return a->origin_unix_s == b->origin_unix_s &&
	       series_row_at(a->series[QUANTITY_COVERAGE], early_s) == series_row_at(b->series[QUANTITY_COVERAGE], early_s);
}

/* stats_cut.csv beside stats.csv, with the same rows for as long as both last. */
static bool is_version_of_table(CurveFiles *curves, const InputFile *file)
{
	if (!is_lone_curve(file))
		return false;
	const char *name = path_base(file->path), *dot = strrchr(name, '.');
	for (const char *end = strpbrk(name, "-_ "); end && dot && end < dot; end = strpbrk(end + 1, "-_ ")) {
		const InputFile *const *original =
		    map_get(&curves->by_path, arena_printf(&curves->arena, "%.*s%s", (int)(end - file->path), file->path, dot));
		if (original && !is_digit(dot[-1]) && are_one_run(file->records->timeline, (*original)->records->timeline))
			return true;
	}
	return false;
}

/* The file's path without its extension, and without a part of its name and the separator beside that. */
static const char *path_without(Arena *arena, const char *path, const char *stem, Span part)
{
	const char *after = part.at + part.length;
	size_t before = (size_t)(part.at - stem);
	if (before && is_name_separator(stem[before - 1]))
		before--;
	else if (is_name_separator(*after))
		after++;
	return arena_printf(arena, "%.*s%.*s%s", (int)(path_base(path) - path), path, (int)before, stem, after);
}

static const char *stem_of(Arena *arena, const char *path)
{
	const char *name = path_base(path), *dot = strrchr(name, '.');
	return arena_span(arena, name, dot ? (size_t)(dot - name) : strlen(name));
}

static void note_numbered_run(CurveFiles *curves, const InputFile *file)
{
	const char *stem = stem_of(&curves->arena, file->path), *counter = counter_start(stem);
	if (counter)
		map_add(&curves->numbered, path_without(&curves->arena, file->path, stem, span_of(counter)));
}

/* afl_mean.csv beside afl_1.csv. */
static bool sums_up_runs(CurveFiles *curves, const InputFile *file)
{
	if (!is_lone_curve(file) || !name_has(path_base(file->path), WORDS_SUMMARY))
		return false;
	const char *stem = stem_of(&curves->arena, file->path);
	for (const char *at = stem; *at; at += strspn(at, "-_. ")) {
		Span word = {at, strcspn(at, "-_. ")};
		if (word_among(word, WORDS_SUMMARY) &&
		    map_get(&curves->numbered, path_without(&curves->arena, file->path, stem, word)))
			return true;
		at += word.length;
	}
	return false;
}

/* The same for files at one depth of a source, with one extension. */
static const char *place_of(Arena *arena, const InputFile *file)
{
	size_t depth = 0;
	for (const char *at = file->path; *at; at++)
		depth += *at == '/';
	const char *dot = strrchr(path_base(file->path), '.');
	return arena_printf(arena, "%s/%zu%s", file->source, depth, dot ? dot : "");
}

static bool only_rises(const InputFile *file)
{
	Series series = file->records->timeline->series[QUANTITY_COVERAGE];
	double end_s = file->records->timeline->end_s, before = NAN;
	for (int step = 0; step <= CURVE_SAMPLES; step++) {
		double value = series_row_at(series, end_s * step / CURVE_SAMPLES);
		if (value < before)
			return false;
		before = value;
	}
	return known(before);
}

bool curve_is_fellow(CurveFiles *curves, const InputFile *file)
{
	return is_lone_curve(file) && !file->records->unit &&
	       !map_get(&curves->main_folders, path_folder(&curves->arena, file->path)) &&
	       map_get(&curves->main_places, place_of(&curves->arena, file)) && only_rises(file);
}

const char *curve_derivation(CurveFiles *curves, const InputFile *file)
{
	if (is_version_of_table(curves, file))
		return "it holds the same run as the file beside it with the shorter name";
	return sums_up_runs(curves, file) ? "it holds the means of several runs" : NULL;
}

void curve_files_add(CurveFiles *curves, const InputFile **file)
{
	if (!is_lone_curve(*file))
		return;
	map_put(&curves->by_path, (*file)->path, file);
	note_numbered_run(curves, *file);
}

void curve_files_add_main(CurveFiles *curves, const InputFile *file)
{
	if (!is_lone_curve(file))
		return;
	map_add(&curves->main_folders, path_folder(&curves->arena, file->path));
	map_add(&curves->main_places, place_of(&curves->arena, file));
}

void curve_files_free(CurveFiles *curves)
{
	Map *const maps[] = {&curves->by_path, &curves->numbered, &curves->main_folders, &curves->main_places};
	EACH (map, maps, COUNT_OF(maps))
		map_free(*map);
	arena_free(&curves->arena);
}
