#include "runner/process/memory_use.h"

#include "exporters/atomic_file.h"

#include <dirent.h>
#include <math.h>

enum { MOST_BYTES = 1 << 16 };

typedef VEC(long) IdList;

static double kib_in(Arena *arena, long id, const char *file, const char *label)
{
	Buffer text = {0};
	file_slurp(arena_printf(arena, "/proc/%ld/%s", id, file), MOST_BYTES, &text);
	const char *at = strstr(buffer_text(&text), label);
	double kib = at ? strtod(at + strlen(label), NULL) : 0;
	buffer_free(&text);
	return kib;
}

/* Each thread has children of its own. */
static void add_children(Arena *arena, long id, IdList *ids)
{
	DIR *threads = opendir(arena_printf(arena, "/proc/%ld/task", id));
	for (const struct dirent *thread; threads && (thread = readdir(threads));) {
		Buffer text = {0};
		if (is_digit(*thread->d_name))
			file_slurp(arena_printf(arena, "/proc/%ld/task/%s/children", id, thread->d_name), MOST_BYTES, &text);
		for (Span rest = span_of_buffer(&text), word; span_next(&rest, ' ', &word) && word.length;)
			VEC_PUSH(arena, *ids, strtol(word.at, NULL, 10));
		buffer_free(&text);
	}
	if (threads)
		closedir(threads);
}

double descendants_memory(long ancestor)
{
	Arena arena = {0};
	IdList ids = {0};
	double shares = 0, largest = 0;
	add_children(&arena, ancestor, &ids);
	for (size_t i = 0; i < ids.count; i++) {
		shares += kib_in(&arena, ids.at[i], "smaps_rollup", "\nPss:");
		largest = fmax(largest, kib_in(&arena, ids.at[i], "status", "\nVmHWM:"));
		add_children(&arena, ids.at[i], &ids);
	}
	arena_free(&arena);
	return fmax(shares, largest) / 1024;
}
