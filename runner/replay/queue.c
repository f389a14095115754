#include "runner/replay/queue.h"

#include "importers/format/gathered.h"
#include "importers/source/file_names.h"
#include "runner/files/tree.h"
#include "runner/replay/finds.h"

#include <dirent.h>
#include <sys/stat.h>

/* A fuzzer records its end in whole seconds, and writes a row only this often. */
#define END_SLACK_S 5

static int by_path(const void *a, const void *b)
{
	return text_order(((const QueuedInput *)a)->path, ((const QueuedInput *)b)->path);
}

static int by_time(const void *a, const void *b)
{
	int order = ORDER(known_or(((const QueuedInput *)a)->time_s, 0), known_or(((const QueuedInput *)b)->time_s, 0));
	return order ? order : by_path(a, b);
}

InputList inputs_list(Arena *arena, const char *path)
{
	InputList inputs = {0};
	DIR *folder = opendir(path);
	if (!folder)
		return inputs;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		struct stat status;
		if (entry->d_name[0] != '.' && !fstatat(dirfd(folder), entry->d_name, &status, 0) && S_ISREG(status.st_mode))
			VEC_PUSH(arena, inputs,
			         (QueuedInput){arena_printf(arena, "%s%s%s", path, text_ends(path, "/") ? "" : "/", entry->d_name),
			                       (double)status.st_mtim.tv_sec, (size_t)status.st_size});
	}
	closedir(folder);
	VEC_SORT(inputs, by_path);
	return inputs;
}

static bool is_no_input(const char *name)
{
	return (folder_find_kind(name) != FIND_NONE && folder_find_kind(name) != FIND_INPUT) ||
	       file_find_kind(name, FIND_INPUT) != FIND_INPUT;
}

InputList inputs_below(Arena *arena, const char *path)
{
	InputList inputs = {0};
	TreeFiles files = tree_files(arena, path, is_no_input);
	VEC_EACH (file, files)
		VEC_PUSH(arena, inputs, (QueuedInput){file->path, floor(file->changed_unix_s), (size_t)file->size});
	VEC_SORT(inputs, by_path);
	return inputs;
}

const char *log_stem(Arena *arena, const char *path)
{
	const char *dot = strrchr(path_base(path), '.');
	return dot ? arena_span(arena, path, (size_t)(dot - path)) : path;
}

Map shared_folders(ReplayedTrials trials)
{
	Map seen = {0}, shared = {0};
	VEC_EACH (listed, trials)
		VEC_EACH (workplace, listed->trial->workplaces)
			if (!map_add(&seen, workplace->folder))
				map_add(&shared, workplace->folder);
	map_free(&seen);
	return shared;
}

static bool has_times(InputList inputs)
{
	VEC_EACH (input, inputs)
		if (known(afl_input_time(path_base(input->path), true)))
			return true;
	return false;
}

/* A copy from another instance has no time in its name: it was there by the time of the next find. */
static void time_by_names(InputList inputs, bool resumed)
{
	double next_s = INFINITY;
	for (size_t i = inputs.count; i-- > 0;)
		inputs.at[i].time_s = next_s = known_or(afl_input_time(path_base(inputs.at[i].path), resumed), next_s);
}

static void time_by_dates(InputList inputs, double start_unix_s)
{
	double earliest = NAN;
	VEC_EACH (input, inputs)
		if (!strstr(path_base(input->path), "orig:"))
			earliest = fmin(earliest, input->time_s);
	VEC_EACH (input, inputs)
		input->time_s =
		    strstr(path_base(input->path), "orig:") ? 0 : fmax(input->time_s - known_or(start_unix_s, earliest), 0);
	/* AFL rewrites an entry when it trims it, and its ids are the order of finding. */
	for (size_t i = inputs.count; i-- > 1;)
		if (is_afl_input_name(path_base(inputs.at[i].path)) && !strstr(path_base(inputs.at[i].path), "orig:"))
			inputs.at[i - 1].time_s = fmin(inputs.at[i - 1].time_s, inputs.at[i].time_s);
}

static bool is_folder(const char *path)
{
	struct stat status;
	return !stat(path, &status) && S_ISDIR(status.st_mode);
}

/* The first of the usual places that holds files. */
static InputList find_inputs(Arena *arena, const Workplace *workplace, const Map *shared, bool *is_queue)
{
	static const char *const beside_log[] = {".corpus", "-corpus", "_corpus", "/corpus", ""};
	const char *folder = *workplace->folder ? workplace->folder : ".", *stem = log_stem(arena, workplace->file);
	NameList places = {0};
	if (!map_get(shared, workplace->folder)) {
		VEC_PUSH(arena, places, arena_printf(arena, "%s/queue", folder));
		VEC_PUSH(arena, places, arena_printf(arena, "%s/corpus", folder));
	}
	EACH (suffix, beside_log, COUNT_OF(beside_log))
		VEC_PUSH(arena, places, arena_printf(arena, "%s%s", stem, *suffix));
	VEC_PUSH(arena, places, arena_printf(arena, "%s/corpus/%s", folder, path_base(stem)));
	/* A trial that is only a corpus has that for its file. */
	VEC_PUSH(arena, places, workplace->file);
	VEC_EACH (place, places) {
		InputList inputs = is_folder(*place) ? inputs_below(arena, *place) : (InputList){0};
		*is_queue = place == places.at && text_ends(*place, "/queue");
		if (inputs.count)
			return inputs;
	}
	return (InputList){0};
}

/* Dates, and what is only known to come last, cannot lie past the end. A time in a name can, if the fuzzer was killed.
 */
static void fit_to_end(Queue *queue, double end_s)
{
	double last_s = known_or(end_s, 0);
	VEC_EACH (input, queue->inputs) {
		if (input->time_s > end_s && (queue->by_file_dates || input->time_s <= end_s + END_SLACK_S))
			input->time_s = end_s;
		last_s = isinf(input->time_s) ? last_s : fmax(last_s, input->time_s);
	}
	VEC_EACH (input, queue->inputs)
		input->time_s = fmin(input->time_s, last_s);
}

static Queue queue_in_folders(Arena *arena, const Trial *trial, const Map *shared)
{
	Queue queue = {0};
	bool is_timed = true, is_queue;
	VEC_EACH (workplace, trial->workplaces) {
		InputList inputs = find_inputs(arena, workplace, shared, &is_queue);
		if (!inputs.count)
			continue;
		if (has_times(inputs)) {
			time_by_names(inputs, workplace->resumed);
		} else if (is_queue && known(trial->end_s)) {
			time_by_dates(inputs, workplace->start_unix_s);
			queue.by_file_dates = true;
		} else {
			is_timed = false;
		}
		VEC_EACH (input, inputs) {
			input->time_s += workplace->delay_s;
			VEC_PUSH(arena, queue.inputs, *input);
		}
	}
	fit_to_end(&queue, trial->end_s);
	/* libFuzzer replaces inputs by smaller ones as it goes, so a corpus tells only of the end. */
	if (!is_timed)
		VEC_EACH (input, queue.inputs)
			input->time_s = NAN;
	/* A corpus that is the whole trial may be empty. One beside a fuzzer's figures has been cleared away. */
	if (!queue.inputs.count && !(trial->workplaces.count && is_folder(trial->workplaces.at->file)))
		queue.lack = "it has no queue";
	return queue;
}

/* An earlier release took no notes, and a fuzzer that printed nothing left only its corpus. */
static Queue queue_without_notes(Arena *arena, const Trial *trial, const Map *shared)
{
	Queue queue = queue_in_folders(arena, trial, shared);
	if (!queue.lack || !trial->run_record || !trial->run_record->folder)
		return queue;
	const char *corpus = arena_printf(arena, "%s/corpus", trial->run_record->folder);
	queue = (Queue){inputs_below(arena, corpus), .lack = is_folder(corpus) ? NULL : queue.lack};
	VEC_EACH (input, queue.inputs)
		input->time_s = NAN;
	return queue;
}

static Queue queue_by_notes(Arena *arena, SavedFiles finds, bool has_corpus)
{
	Queue queue = {.lack = has_corpus ? NULL : "its fuzzer wrote no folder of inputs that is known; give it {corpus}"};
	struct stat status;
	VEC_EACH (find, finds) {
		if (find->kind != FIND_INPUT)
			continue;
		if (stat(find->path, &status))
			return (Queue){.lack = "some of the inputs that it saved are gone"};
		VEC_PUSH(arena, queue.inputs, (QueuedInput){find->path, find->time_s, (size_t)status.st_size});
	}
	return queue;
}

Queue queue_read(Arena *arena, const Trial *trial, const Map *shared)
{
	SavedFiles finds;
	bool has_corpus;
	Queue queue = finds_read(arena, trial, &finds, &has_corpus) ? queue_by_notes(arena, finds, has_corpus)
	                                                            : queue_without_notes(arena, trial, shared);
	const char *path;
	bool holds_seeds = queue.inputs.count && strstr(path_base(queue.inputs.at->path), "orig:"),
	     is_timed = !queue.inputs.count || known(queue.inputs.at->time_s);
	if (!seeds_find(arena, trial, &path) && !holds_seeds && !queue.lack)
		queue.lack = "its seeds are not at hand, as they were; run this in the plan's folder";
	InputList seeds = path ? inputs_below(arena, path) : (InputList){0};
	VEC_EACH (seed, seeds)
		VEC_PUSH(arena, queue.inputs, (QueuedInput){seed->path, is_timed ? 0 : NAN, seed->size});
	if (queue.lack)
		queue.inputs.count = 0;
	VEC_SORT(queue.inputs, by_time);
	return queue;
}
