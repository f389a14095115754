#include "importers/replay/queue.h"

#include "importers/format/gathered.h"

#include <dirent.h>
#include <sys/stat.h>

static int by_name(const void *a, const void *b)
{
	return text_order(((const QueuedInput *)a)->name, ((const QueuedInput *)b)->name);
}

/* A copy from another instance has no time in its name: it was there by the time of the next find. */
static void time_by_names(Queue *queue, bool resumed)
{
	double next_s = INFINITY;
	for (size_t i = queue->inputs.count; i-- > 0;) {
		QueuedInput *input = &queue->inputs.at[i];
		input->time_s = next_s = known_or(afl_input_time(input->name, resumed), next_s);
	}
}

static void time_by_dates(Queue *queue, double start_unix_s)
{
	double earliest = NAN;
	VEC_EACH (input, queue->inputs)
		if (!strstr(input->name, "orig:"))
			earliest = fmin(earliest, input->time_s);
	VEC_EACH (input, queue->inputs)
		input->time_s = strstr(input->name, "orig:") ? 0 : fmax(input->time_s - known_or(start_unix_s, earliest), 0);
}

Queue queue_read(Arena *arena, const Workplace *workplace)
{
	Queue queue = {.folder = arena_printf(arena, "%s/queue", *workplace->folder ? workplace->folder : "."),
	               .by_file_dates = true};
	DIR *folder = opendir(queue.folder);
	if (!folder)
		return queue;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		struct stat status;
		if (entry->d_name[0] == '.' || fstatat(dirfd(folder), entry->d_name, &status, 0) || !S_ISREG(status.st_mode) ||
		    !status.st_size)
			continue;
		VEC_PUSH(arena, queue.inputs, (QueuedInput){arena_string(arena, entry->d_name), (double)status.st_mtim.tv_sec});
		queue.by_file_dates &= !known(afl_input_time(entry->d_name, true));
	}
	closedir(folder);
	VEC_SORT(queue.inputs, by_name);
	if (queue.by_file_dates)
		time_by_dates(&queue, workplace->start_unix_s);
	else
		time_by_names(&queue, workplace->resumed);
	VEC_EACH (input, queue.inputs)
		input->time_s += workplace->delay_s;
	return queue;
}
