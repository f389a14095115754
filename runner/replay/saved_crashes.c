#include "runner/replay/saved_crashes.h"

#include "importers/format/gathered.h"
#include "importers/source/file_names.h"
#include "runner/replay/digest.h"

#include <dirent.h>
#include <sys/stat.h>

/* A log records no start, but was last written at the end. In a copy all files are about as old as it is. */
static double time_before_log(const QueuedInput *input, const Trial *trial, const Workplace *workplace)
{
	struct stat status;
	if (trial->open_ended || stat(workplace->file, &status))
		return NAN;
	double earlier_s = (double)status.st_mtim.tv_sec - input->time_s;
	return earlier_s > fmax(2, trial->end_s / 1000) ? trial->end_s - earlier_s : NAN;
}

/* A date counts only if it lies within the run, since a copy changes it. */
static SavedCrash date_crash(const QueuedInput *input, FindKind kind, const Trial *trial, const Workplace *workplace)
{
	enum { SLACK_S = 60 };
	const char *name = path_base(input->path);
	SavedCrash crash = {input->path, is_afl_input_name(name) ? afl_input_time(name, false) : NAN, input->size, kind};
	double by_date_s = known(workplace->start_unix_s) ? input->time_s - workplace->start_unix_s
	                                                  : time_before_log(input, trial, workplace);
	if (!known(crash.time_s) && by_date_s >= 0 && by_date_s <= trial->end_s + SLACK_S) {
		crash.time_s = fmin(by_date_s, trial->end_s - workplace->delay_s);
		crash.by_file_date = true;
	}
	crash.time_s += workplace->delay_s;
	return crash;
}

static void add_folder(Arena *arena, SavedCrashList *crashes, const char *folder, FindKind of_folder,
                       const Trial *trial, const Workplace *workplace)
{
	InputList inputs = inputs_list(arena, folder);
	VEC_EACH (input, inputs) {
		FindKind kind = file_find_kind(path_base(input->path), of_folder);
		if (kind != FIND_NONE && kind != FIND_INPUT)
			VEC_PUSH(arena, *crashes, date_crash(input, kind, trial, workplace));
	}
}

static void add_home(Arena *arena, SavedCrashList *crashes, const char *home, const Trial *trial,
                     const Workplace *workplace)
{
	DIR *folder = opendir(home);
	if (!folder)
		return;
	NameList names = {0};
	for (const struct dirent *entry; (entry = readdir(folder));)
		if (folder_find_kind(entry->d_name) == FIND_CRASH || folder_find_kind(entry->d_name) == FIND_HANG)
			VEC_PUSH(arena, names, arena_printf(arena, "%s/%s", home, entry->d_name));
	closedir(folder);
	names_sort(&names);
	VEC_EACH (name, names)
		add_folder(arena, crashes, *name, folder_find_kind(path_base(*name)), trial, workplace);
	add_folder(arena, crashes, home, FIND_NONE, trial, workplace);
}

static SavedCrashList crashes_in_folders(Arena *arena, const Trial *trial, const Map *shared)
{
	SavedCrashList crashes = {0};
	VEC_EACH (workplace, trial->workplaces) {
		if (!map_get(shared, workplace->folder))
			add_home(arena, &crashes, *workplace->folder ? workplace->folder : ".", trial, workplace);
		if (!text_ends(workplace->file, "/"))
			add_home(arena, &crashes, log_stem(arena, workplace->file), trial, workplace);
	}
	/* The fuzzer's own rows date its first crash, which is the only one where it stops at that. */
	if (crashes.count == 1 && !known(crashes.at->time_s))
		crashes.at->time_s = series_reaches(trial->crashes.series, 1);
	return crashes;
}

/* libFuzzer saves a seed that crashes like any other input. */
static void mark_seeds(Arena *arena, const Trial *trial, SavedCrashList crashes)
{
	const char *path;
	InputList seeds =
	    crashes.count && seeds_find(arena, trial, &path) && path ? inputs_below(arena, path) : (InputList){0};
	Map digests = {0};
	inputs_digest(&seeds, NULL);
	VEC_EACH (seed, seeds)
		map_entry(&digests, digest_span(&seed->digest))->value = seed;
	VEC_EACH (crash, crashes) {
		InputList one = {&(QueuedInput){crash->path}, 1};
		if (seeds.count && crash->kind == FIND_CRASH && inputs_digest(&one, NULL) &&
		    map_find(&digests, digest_span(&one.at->digest)))
			crash->kind = FIND_SEED_CRASH;
	}
	map_free(&digests);
}

SavedCrashList saved_crashes(Arena *arena, const Trial *trial, const Map *shared)
{
	SavedFiles finds;
	SavedCrashList crashes = finds_read(arena, trial, &finds, &(bool){false})
	                             ? (SavedCrashList){0}
	                             : crashes_in_folders(arena, trial, shared);
	struct stat status;
	VEC_EACH (find, finds)
		if (find->kind != FIND_INPUT && !stat(find->path, &status))
			VEC_PUSH(arena, crashes, (SavedCrash){find->path, find->time_s, (size_t)status.st_size, find->kind});
	mark_seeds(arena, trial, crashes);
	return crashes;
}

double recorded_crashes(const Trial *trial)
{
	return fmax(curve_at(&trial->crashes, NAN, NAN), trial->crashes.at_end);
}
