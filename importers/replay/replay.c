#include "importers/replay/replay.h"

#include "importers/format/fields.h"
#include "importers/replay/queue.h"
#include "importers/replay/showmap.h"
#include "importers/source/threads.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_SLOTS = 1 << 28 };

typedef struct Batch {
	Replay *replays;
	size_t count;
	const ReplayOptions *options;
	atomic_size_t next;
	atomic_bool failed;
	Error error; /* of the first failure */
} Batch;

static NameList command_for(Arena *arena, NameList pattern, const Trial *trial)
{
	static const char placeholder[] = "{target}";
	NameList command = {0};
	VEC_EACH (word, pattern) {
		Buffer text = {0};
		const char *rest = *word;
		for (const char *at; (at = strstr(rest, placeholder)); rest = at + strlen(placeholder))
			buffer_printf(&text, "%.*s%s", (int)(at - rest), rest, trial->label[LEVEL_TARGET]);
		buffer_add(&text, rest);
		VEC_PUSH(arena, command, buffer_finish(&text, arena));
	}
	return command;
}

/* `first_hits` has, for each slot, the earliest time at which it was hit. */
static void take_map(const char *path, double time_s, NumberList *first_hits)
{
	FILE *file = fopen(path, "re");
	char line[64];
	while (file && fgets(line, sizeof line, file)) {
		double slot = field_number((Span){line, strcspn(line, ":")}, '.');
		if (!(slot < MOST_SLOTS))
			continue;
		while ((double)first_hits->count <= slot)
			VEC_PUSH(NULL, *first_hits, NAN);
		first_hits->at[(size_t)slot] = fmin(first_hits->at[(size_t)slot], time_s);
	}
	if (file)
		fclose(file);
}

static bool replay_queue(Arena *arena, Replay *replay, Queue queue, const ReplayOptions *options,
                         NumberList *first_hits, Error *error)
{
	const char *scratch = getenv("TMPDIR");
	char *folder = arena_printf(arena, "%s/fuzzstat-XXXXXX", scratch && *scratch ? scratch : "/tmp");
	if (!mkdtemp(folder))
		return error_set(error, "cannot make the folder %s: %s", folder, strerror(errno));
	ShowmapRun run = {queue.folder, arena_printf(arena, "%s/maps", folder),
	                  command_for(arena, options->command, replay->trial), options->timeout_ms,
	                  &options->progress->cancelled};
	bool done = showmap_run(&run, error);
	VEC_EACH (input, queue.inputs) {
		const char *map = arena_printf(arena, "%s/%s", run.maps, input->name);
		if (done && !map_get(&run.failed, input->name))
			take_map(map, fmin(input->time_s, known_or(replay->trial->end_s, 1e15)), first_hits);
		if (unlink(map) && done && !map_get(&run.failed, input->name))
			done = error_set(error, "afl-showmap wrote no map for %s/%s", queue.folder, input->name);
	}
	rmdir(run.maps);
	rmdir(folder);
	map_free(&run.failed);
	replay->inputs += queue.inputs.count;
	replay->crashes += run.crashes;
	replay->hangs += run.hangs;
	replay->by_file_dates |= queue.by_file_dates;
	return done;
}

static bool replay_trial(Replay *replay, const ReplayOptions *options, Error *error)
{
	Arena arena = {0};
	NumberList first_hits = {0};
	bool done = true;
	VEC_EACH (workplace, replay->trial->workplaces) {
		Queue queue = queue_read(&arena, workplace);
		done = done && (!queue.inputs.count || replay_queue(&arena, replay, queue, options, &first_hits, error));
	}
	Sorted times = sort_values(first_hits.at, first_hits.count);
	if (times.count && times.at[0] > 0)
		VEC_PUSH(NULL, replay->curve, (Point){0, 0});
	for (size_t hit = 0; hit < times.count;) {
		hit += sorted_run(times, hit);
		VEC_PUSH(NULL, replay->curve, (Point){times.at[hit - 1], (double)hit});
	}
	if (times.count && replay->trial->end_s > VEC_LAST(replay->curve).x)
		VEC_PUSH(NULL, replay->curve, (Point){replay->trial->end_s, (double)times.count});
	free(first_hits.at);
	arena_free(&arena);
	return done;
}

static void *work(void *argument)
{
	Batch *batch = argument;
	Error error;
	for (size_t index; !batch->failed && !batch->options->progress->cancelled && (index = batch->next++) < batch->count;
	     batch->options->progress->files++)
		if (!replay_trial(&batch->replays[index], batch->options, &error) && !atomic_exchange(&batch->failed, true))
			batch->error = error;
	return NULL;
}

bool replay_trials(Replay *replays, size_t count, const ReplayOptions *options, Error *error)
{
	Arena arena = {0};
	bool ready = true;
	for (size_t i = 0; i < count && ready; i++)
		if (!i || !text_equal(replays[i].trial->label[LEVEL_TARGET], replays[i - 1].trial->label[LEVEL_TARGET]))
			ready = showmap_check(&arena, command_for(&arena, options->command, replays[i].trial), error);
	arena_free(&arena);
	if (!ready)
		return false;
	Batch batch = {replays, count, options};
	run_on_threads(options->jobs, work, &batch);
	if (options->progress->cancelled)
		return error_set(error, "the replay was cancelled");
	if (batch.failed)
		*error = batch.error;
	return !batch.failed;
}
