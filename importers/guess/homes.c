#include "importers/guess/homes.h"

#include "importers/guess/file_levels.h"
#include "importers/guess/sift.h"

typedef struct Registry {
	Reading *reading;
	Arena *arena;
	HomeList homes;
	Map by_path, occupied, numberings;
} Registry;

/* A folder's path with the digits at its end left out: the same for trial-01 and trial-12. */
static const char *numbering_of(Arena *arena, const char *path)
{
	size_t length = strlen(path);
	while (length && is_digit(path[length - 1]))
		length--;
	return path[length] ? arena_span(arena, path, length) : NULL;
}

static void settle(Registry *registry, const Anchor *anchor)
{
	Arena *arena = registry->arena;
	const char *path = anchor_prefix(arena, anchor, anchor->parts.count);
	bool is_table = is_table_kind(anchor->file->kind);
	Home *home = is_table ? NULL : map_get(&registry->by_path, path);
	if (!home) {
		home = ARENA_NEW(arena, Home, 1);
		*home = (Home){path, anchor->parts, anchor->outer, anchor->is_file, anchor->keys, anchor->defined};
		VEC_PUSH(arena, registry->homes, home);
		for (const char *end = path; *end; end++)
			if (end[1] == '/' || !end[1])
				map_entry(&registry->occupied, (Span){path, (size_t)(end - path) + 1})->value = home;
	}
	VEC_PUSH(arena, home->files, (Resident){anchor->file, anchor->instance});
	if (is_table)
		return;
	map_put(&registry->by_path, path, home);
	if (numbering_of(arena, path))
		map_add(&registry->numberings, numbering_of(arena, path));
}

static AnchorList locate(Arena *arena, FileList files)
{
	AnchorList anchors = anchors_of(arena, files);
	anchors_follow_conventions(arena, anchors);
	anchors_unwrap(arena, anchors);
	return anchors;
}

static Home *home_around(const Registry *registry, const Anchor *anchor)
{
	Home *home = NULL;
	for (size_t count = anchor->parts.count; count && !home; count--)
		home = map_get(&registry->by_path, anchor_prefix(registry->arena, anchor, count));
	return home;
}

/* Beside a known fuzzer's output, a lone report joins the trial that it lies in, and nothing else joins. */
static void settle_strangers(Registry *registry, AnchorList strangers)
{
	Arena *arena = registry->arena;
	Home **around = ARENA_NEW(arena, Home *, strangers.count);
	Map reported = {0}, crowded = {0};
	for (size_t i = 0; i < strangers.count; i++) {
		around[i] = home_around(registry, &strangers.at[i]);
		if (around[i] && strangers.at[i].file->kind == KIND_REPORT && !map_add(&reported, around[i]->path))
			map_add(&crowded, around[i]->path);
	}
	for (size_t i = 0; i < strangers.count; i++) {
		const InputFile *file = strangers.at[i].file;
		if (!around[i])
			reading_leave_unread(
			    registry->reading, file,
			    "it lies beside fuzzer output, in no trial; name it or its folder as a source to read it");
		else if (file->kind != KIND_REPORT)
			reading_skip(registry->reading, file->path, "it lies among the files of a fuzzer that say the same");
		else if (map_get(&crowded, around[i]->path))
			reading_skip(registry->reading, file->path,
			             "its trial has several coverage reports, and nothing tells which is meant");
		else
			VEC_PUSH(arena, around[i]->files, (Resident){file, ""});
	}
	map_free(&reported);
	map_free(&crowded);
}

/* A folder with nothing in it is a trial that failed, if its neighbours of the same numbering are trials. */
static void settle_empty_folders(Registry *registry, AnchorList anchors)
{
	VEC_EACH (anchor, anchors) {
		const char *path =
		    anchor->file->kind == KIND_FOLDER ? anchor_prefix(registry->arena, anchor, anchor->parts.count) : NULL;
		const char *numbering =
		    path && !map_get(&registry->occupied, path) ? numbering_of(registry->arena, path) : NULL;
		if (numbering && map_get(&registry->numberings, numbering))
			settle(registry, anchor);
	}
}

HomeList find_homes(Reading *reading, FileList files)
{
	Arena *arena = reading->arena;
	Registry registry = {reading, arena};
	Map with_output = {0};
	VEC_EACH (file, files)
		if (is_fuzzer_output(*file))
			map_add(&with_output, (*file)->source);
	FileList usual = {0}, strangers = {0};
	VEC_EACH (file, files) {
		FileList *list = ((*file)->kind == KIND_REPORT || (*file)->guessed) && map_get(&with_output, (*file)->source)
		                     ? &strangers
		                     : &usual;
		VEC_PUSH(arena, *list, *file);
	}
	AnchorList anchors = locate(arena, usual);
	VEC_EACH (anchor, anchors)
		if (anchor->file->kind <= KIND_TABLE)
			settle(&registry, anchor);
	settle_strangers(&registry, locate(arena, strangers));
	settle_empty_folders(&registry, anchors);
	map_free(&with_output);
	map_free(&registry.by_path);
	map_free(&registry.occupied);
	map_free(&registry.numberings);
	return registry.homes;
}
