#include "runner/replay/showmap.h"

#include "exporters/atomic_file.h"
#include "importers/grid/fields.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_SLOTS = 1 << 28, START_ALLOWANCE_S = 60 };

static const char program[] = "afl-showmap";

bool showmap_check(Error *error)
{
	Arena arena = {0};
	bool found = process_find(&arena, program) != NULL;
	arena_free(&arena);
	return found ||
	       error_set(error, "measure needs afl-showmap, which is not in PATH; on Debian and Ubuntu, install afl++");
}

/* It names each input before it runs it, and says so afterwards if that went wrong. */
typedef struct Listener {
	const ReplayOptions *options;
	InputList inputs;
	QueuedInput *current;
	Buffer abort_message;
	double deadline_s;
} Listener;

static void extend_deadline(Listener *listener)
{
	listener->deadline_s = process_clock_s() + START_ALLOWANCE_S + listener->options->timeout_ms / 100.0;
}

static void hear(void *context, Span text)
{
	Listener *listener = context;
	const char *line = text.at, *named = strstr(line, "Processing "), *fatal = strstr(line, "PROGRAM ABORT");
	size_t index = named ? strtoul(path_base(named), NULL, 10) : SIZE_MAX;
	if (index < listener->inputs.count) {
		listener->current = &listener->inputs.at[index];
		listener->options->progress->files++;
		extend_deadline(listener);
	} else if (listener->current && strstr(line, "+++ Program timed off")) {
		listener->current->fate = FATE_HUNG;
	} else if (listener->current && strstr(line, "+++ Program killed") && listener->current->fate == FATE_RAN) {
		listener->current->fate = FATE_CRASHED;
	}
	fatal = fatal ? fatal : strstr(line, "SYSTEM ERROR");
	for (bool in_escape = false; fatal && *fatal && listener->abort_message.length < 1000; fatal++) {
		if (!in_escape && *fatal != '\033')
			buffer_add_char(&listener->abort_message, *fatal);
		in_escape = *fatal == '\033' || (in_escape && !is_letter(*fatal));
	}
}

/* It is given a folder of ours, with the inputs under their numbers, so that it sees no other file of the queue's. */
static bool gather(Arena *arena, InputList inputs, const char *folder, Error *error)
{
	VEC_EACH (input, inputs) {
		const char *copy = input_copy(arena, input->path, folder, error);
		if (!copy)
			return false;
		if (rename(copy, arena_printf(arena, "%s/%zu.input", folder, (size_t)(input - inputs.at))))
			return error_set(error, "cannot write in %s: %s", folder, strerror(errno));
	}
	return true;
}

static bool run(Arena *arena, const Binary *binary, const char *folder, const char *maps, Listener *listener,
                Error *error)
{
	const ReplayOptions *options = listener->options;
	/* Without -e some versions drop edges by their counts. It takes an output under /dev/ for a device, even in shm. */
	const char *const words[] = {program, "-e",
	                             "-i",    folder,
	                             "-o",    arena_printf(arena, "/.%s", maps),
	                             "-m",    "none",
	                             "-t",    arena_printf(arena, "%d", PATIENCE * options->timeout_ms),
	                             "--"};
	ProcessSpec spec = {.hear = hear, .context = listener, .grace_s = 2};
	EACH (word, words, COUNT_OF(words))
		VEC_PUSH(arena, spec.command, *word);
	VEC_EACH (word, binary->command)
		VEC_PUSH(arena, spec.command, *word);
	VEC_PUSH(arena, spec.environment, "AFL_PRINT_FILENAMES=1");
	VEC_PUSH(arena, spec.environment, "AFL_QUIET");
	const char *work = arena_printf(arena, "%s.work", folder);
	ProcessResult result;
	extend_deadline(listener);

	if (!make_folders(work, error) || !binary_confine(arena, binary, work, &spec, error))
		return false;
	if (!process_run(&spec, &listener->deadline_s, &options->progress->cancelled, &result, error))
		return false;
	/* Its exit status is that of the last input, so only its words tell a failure. */
	const char *cause = listener->abort_message.length      ? listener->abort_message.bytes
	                    : result.ending == ENDING_TIMED_OUT ? "it stopped answering"
	                    : result.ending != ENDING_EXITED    ? "it was killed"
	                    : !listener->current                ? "it ran no input"
	                                                        : NULL;
	return !cause ||
	       error_set(error, "%s failed on %s: %s", program, path_folder(arena, listener->inputs.at->path), cause);
}

/* Counts the slots that are new. */
static bool take_map(const char *path, Buffer *seen, double *edges)
{
	FILE *file = fopen(path, "re");
	if (!file)
		return false;
	for (char line[64]; fgets(line, sizeof line, file);) {
		double slot = field_number((Span){line, strcspn(line, ":")}, '.');
		if (!(slot < MOST_SLOTS))
			continue;
		while ((double)seen->length <= slot)
			buffer_add_char(seen, 0);
		*edges += !seen->bytes[(size_t)slot];
		seen->bytes[(size_t)slot] = 1;
	}
	fclose(file);
	return true;
}

static bool take_maps(Arena *arena, InputList inputs, const char *maps, double end_s, PointList *curve, Error *error)
{
	Buffer seen = {0};
	double edges = 0;
	bool done = true;
	for (size_t i = 0; i < inputs.count && done; i++) {
		const QueuedInput *input = &inputs.at[i];
		if (input->fate != FATE_RAN)
			continue;
		done = take_map(arena_printf(arena, "%s/%zu.input", maps, i), &seen, &edges) ||
		       error_set(error, "afl-showmap wrote no map for %s", input->path);
		if (!curve->count && input->time_s > 0)
			VEC_PUSH(NULL, *curve, (Point){0, 0});
		if (!curve->count || (input->time_s > VEC_LAST(*curve).x && edges > VEC_LAST(*curve).y))
			VEC_PUSH(NULL, *curve, (Point){input->time_s, edges});
		VEC_LAST(*curve).y = edges;
	}
	if (curve->count && end_s > VEC_LAST(*curve).x)
		VEC_PUSH(NULL, *curve, (Point){end_s, edges});
	buffer_free(&seen);
	return done;
}

bool showmap_replay(const Binary *binary, InputList inputs, double end_s, const ReplayOptions *options,
                    PointList *curve, Error *error)
{
	Arena arena = {0};
	Listener listener = {options, inputs};
	const char *folder = scratch_folder(&arena, options->scratch, error),
	           *maps = folder ? arena_printf(&arena, "%s.maps", folder) : NULL;
	bool done = folder && gather(&arena, inputs, folder, error) &&
	            run(&arena, binary, folder, maps, &listener, error) &&
	            take_maps(&arena, inputs, maps, end_s, curve, error);
	if (folder) {
		remove_tree(folder);
		remove_tree(maps);
		remove_tree(arena_printf(&arena, "%s.work", folder));
	}
	buffer_free(&listener.abort_message);
	arena_free(&arena);
	return done;
}
