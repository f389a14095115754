#include "runner/replay/saved_crashes.h"

#include "importers/format/gathered.h"
#include "importers/source/file_names.h"

#include <dirent.h>
#include <sys/stat.h>

static bool is_artifact(const char *name)
{
	return text_starts(name, "crash-") || text_starts(name, "leak-") ||
	       (text_starts(name, "SIG") && text_ends(name, ".fuzz"));
}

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
static SavedCrash date_crash(const QueuedInput *input, const Trial *trial, const Workplace *workplace)
{
	enum { SLACK_S = 60 };
	const char *name = path_base(input->path);
	SavedCrash crash = {input->path, is_afl_input_name(name) ? afl_input_time(name, false) : NAN, input->size,
	                    afl_crash_is_seed(name)};
	double by_date_s = known(workplace->start_unix_s) ? input->time_s - workplace->start_unix_s
	                                                  : time_before_log(input, trial, workplace);
	if (!known(crash.time_s) && by_date_s >= 0 && by_date_s <= trial->end_s + SLACK_S) {
		crash.time_s = fmin(by_date_s, trial->end_s - workplace->delay_s);
		crash.by_file_date = true;
	}
	crash.time_s += workplace->delay_s;
	return crash;
}

static void add_folder(Arena *arena, SavedCrashList *crashes, const char *folder, bool holds_only_crashes,
                       const Trial *trial, const Workplace *workplace)
{
	InputList inputs = inputs_list(arena, folder);
	VEC_EACH (input, inputs) {
		const char *name = path_base(input->path);
		bool is_other = text_starts(name, "README") || text_starts(name, "timeout-") ||
		                text_starts(name, "slow-unit-") || text_starts(name, "oom-") ||
		                has_extension(name, "metadata lafl_lock casrep");
		if (holds_only_crashes ? !is_other : is_artifact(name) && !has_extension(name, "log txt"))
			VEC_PUSH(arena, *crashes, date_crash(input, trial, workplace));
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
		if (crash_names_gatherer.claims_folder(entry->d_name) || text_among(entry->d_name, "artifacts solutions"))
			VEC_PUSH(arena, names, arena_printf(arena, "%s/%s", home, entry->d_name));
	closedir(folder);
	names_sort(&names);
	VEC_EACH (name, names)
		add_folder(arena, crashes, *name, true, trial, workplace);
	add_folder(arena, crashes, home, false, trial, workplace);
}

SavedCrashList saved_crashes(Arena *arena, const Trial *trial, const Map *shared)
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

double recorded_crashes(const Trial *trial)
{
	return fmax(curve_at(&trial->crashes, NAN, NAN), trial->crashes.at_end);
}
