#include "importers/intake/inventory.h"

#include "core/base/unicode.h"
#include "importers/intake/bids.h"
#include "importers/intake/crawl.h"
#include "importers/intake/pack_options.h"
#include "importers/source/threads.h"

#include <errno.h>
#include <sys/stat.h>

/* The components of a source's path, as the user named it where that is a name. */
static NameList components_of(Arena *arena, const char *source)
{
	if (!source_is_path(source))
		return names_split(arena, *source == '-' ? "stdin" : "demo.tar.xz", '/');
	NameList typed = names_split(arena, source, '/');
	const char *last = typed.count && !text_among(VEC_LAST(typed), ". ..") ? VEC_LAST(typed) : NULL;
	typed.count -= last != NULL;
	char *real =
	    realpath(arena_printf(arena, "%s%s", source[0] == '/' ? "/" : "./", names_join(arena, typed, "/")), NULL);
	NameList parts = names_split(arena, real ? real : "", '/');
	free(real);
	if (last || !parts.count)
		VEC_PUSH(arena, parts, last ? last : "root");
	return parts;
}

/* Each source is called by its last components, as many as it takes to tell all of them apart. */
static void name_roots(Arena *arena, Root *roots, size_t count)
{
	NameList *parts = ARENA_NEW(arena, NameList, count);
	for (size_t i = 0; i < count; i++)
		parts[i] = components_of(arena, roots[i].disk_path);
	bool distinct = false;
	for (size_t used = 1; !distinct && used <= MOST_FOLDER_DEPTH; used++) {
		Map seen = {0};
		distinct = true;
		for (size_t i = 0; i < count; i++) {
			size_t length = MIN(used, parts[i].count);
			roots[i].name = text_printable(
			    arena,
			    span_of(names_join(arena, (NameList){parts[i].at + parts[i].count - length, length, length}, "/")));
			distinct &= map_add(&seen, roots[i].name);
		}
		map_free(&seen);
	}
}

static int by_path(const void *a, const void *b)
{
	const InputFile *first = *(const InputFile *const *)a, *second = *(const InputFile *const *)b;
	int order = text_order(first->path, second->path);
	return order ? order : ORDER(first, second);
}

static int by_key(const void *a, const void *b)
{
	return text_order((*(Batch *const *)a)->key, (*(Batch *const *)b)->key);
}

static void list_files(Inventory *inventory)
{
	VEC_SORT(inventory->batches, by_key);
	FileList *files = &inventory->files;
	VEC_EACH (batch, inventory->batches)
		VEC_EACH (file, (*batch)->files)
			VEC_PUSH(&inventory->arena, *files, file);
	VEC_SORT(*files, by_path);
}

Inventory *inventory_read(NameList sources, const ReadOptions *options, const Inventory *previous, Error *error)
{
	const char *pattern = settings_given(options->settings, SETTING_LINE, NULL);
	Regex *line = pattern ? line_pattern_new(pattern, error) : NULL;
	if (pattern && !line)
		return NULL;
	regex_free(line);
	Inventory *inventory = NEW(Inventory, 1);
	inventory->workers = (Workers){run_on_threads, options->jobs};
	Root *roots = ARENA_NEW(&inventory->arena, Root, sources.count);
	size_t count = 0;
	Map seen = {0};
	bool found = true;
	VEC_EACH (source, sources) {
		struct stat status = {0};
		bool special = !source_is_path(*source);
		if (found && !special && stat(*source, &status))
			found = error_set(error, "%s: %s", *source, strerror(errno));
		if (map_add(&seen, special ? *source
		                           : arena_printf(&inventory->arena, "%ju:%ju", (uintmax_t)status.st_dev,
		                                          (uintmax_t)status.st_ino)))
			roots[count++].disk_path = *source;
	}
	map_free(&seen);
	if (found) {
		pack_options_offer(options);
		name_roots(&inventory->arena, roots, count);
		EACH (root, roots, count)
			VEC_PUSH(&inventory->arena, inventory->source_names, root->name);
		inventory->batches =
		    crawl(&inventory->arena, roots, count, options, previous ? &previous->batches : NULL, &inventory->changed);
		list_files(inventory);
	}
	if (found && !options->progress->cancelled)
		return inventory;
	if (found)
		error_set(error, "reading was cancelled");
	inventory_free(inventory);
	return NULL;
}

Inventory *inventory_share(const Inventory *inventory)
{
	Inventory *copy = NEW(Inventory, 1);
	copy->workers = inventory->workers;
	VEC_EACH (name, inventory->source_names)
		VEC_PUSH(&copy->arena, copy->source_names, arena_string(&copy->arena, *name));
	VEC_EACH (file, inventory->files)
		VEC_PUSH(&copy->arena, copy->files, *file);
	VEC_EACH (batch, inventory->batches) {
		(*batch)->users++;
		VEC_PUSH(&copy->arena, copy->batches, *batch);
	}
	return copy;
}

void inventory_free(Inventory *inventory)
{
	if (!inventory)
		return;
	VEC_EACH (batch, inventory->batches)
		batch_release(*batch);
	arena_free(&inventory->arena);
	free(inventory);
}
