#include "runner/replay/corpora.h"

#include "core/base/unicode.h"
#include "importers/source/file_names.h"
#include "runner/replay/queue.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

static const Format corpus_format = {.name = "corpus", .own_name = "corpus", .kind = KIND_PART};

typedef struct CorpusSearch {
	Inventory *inventory;
	const char *source;
} CorpusSearch;

/* The folder stands in the place of a fuzzer's file in the trial's folder. */
static void add_corpus(const CorpusSearch *search, const char *disk_path, const char *path, size_t files)
{
	Arena *arena = &search->inventory->arena;
	bool is_named_so = strchr(path, '/') && text_among(path_base(path), "corpus queue");
	Totals totals = totals_unknown();
	totals.value[QUANTITY_CORPUS] = (double)files;
	Record record = {.totals = ARENA_COPY(arena, &totals, 1)};
	path = arena_printf(arena, "%s/%s", is_named_so ? path_folder(arena, path) : path, corpus_format.own_name);
	InputFile file = {.path = text_printable(arena, span_of(path)),
	                  .source = search->source,
	                  .root = search->source,
	                  .format = &corpus_format,
	                  .producer = corpus_format.name,
	                  .kind = corpus_format.kind,
	                  .records = ARENA_COPY(arena, &record, 1),
	                  .record_count = 1,
	                  .disk_path = is_named_so ? disk_path : arena_printf(arena, "%s/", disk_path),
	                  .changed_unix_s = NAN};
	VEC_PUSH(arena, search->inventory->files, ARENA_COPY(arena, &file, 1));
}

typedef struct Folder {
	const char *disk_path, *path;
	size_t files; /* of its own, but for notes on a campaign */
	bool has_folders;
} Folder;

typedef VEC(Folder) Folders;

static int by_name(const void *a, const void *b)
{
	return text_order(((const Folder *)a)->path, ((const Folder *)b)->path);
}

/* Counts its files, and adds the folders in it. */
static void list_folder(Arena *arena, Folder *folder, Folders *inner)
{
	DIR *listing = opendir(folder->disk_path);
	for (const struct dirent *entry; listing && (entry = readdir(listing));) {
		const char *name = entry->d_name;
		struct stat status;
		if (is_hidden_name(name) || fstatat(dirfd(listing), name, &status, AT_SYMLINK_NOFOLLOW))
			continue;
		if (!S_ISDIR(status.st_mode)) {
			folder->files += !text_starts(name, "README") && !has_extension(name, "md log");
		} else if (!text_among(name, "crashes hangs artifacts")) {
			folder->has_folders = true;
			VEC_PUSH(arena, *inner,
			         (Folder){arena_printf(arena, "%s/%s", folder->disk_path, name),
			                  arena_printf(arena, "%s/%s", folder->path, name)});
		}
	}
	if (listing)
		closedir(listing);
}

/*
 * Level by level. The trials lie at the first where most folders hold files and some hold nothing else, or are called
 * corpus. Each folder there is one, though it be empty or have others inside.
 */
static void search_level(const CorpusSearch *search, Folders level, int depth)
{
	Arena *arena = &search->inventory->arena;
	Folders inner = {0};
	size_t filled = 0, innermost = 0;
	VEC_SORT(level, by_name);
	VEC_EACH (folder, level) {
		list_folder(arena, folder, &inner);
		bool is_named_so = depth && text_among(path_base(folder->path), "corpus queue");
		filled += folder->files || is_named_so;
		innermost += (folder->files && !folder->has_folders) || is_named_so;
	}
	bool are_trials =
	    2 * filled >= level.count && (innermost || (level.count > 3 && filled == level.count && depth > 1));
	VEC_EACH (folder, level)
		if (are_trials || (folder->files && !folder->has_folders))
			add_corpus(search, folder->disk_path, folder->path, inputs_below(arena, folder->disk_path).count);
	if (!are_trials && inner.count && depth < MOST_FOLDER_DEPTH)
		search_level(search, inner, depth + 1);
}

static int by_path(const void *a, const void *b)
{
	return text_order((*(const InputFile *const *)a)->path, (*(const InputFile *const *)b)->path);
}

Inventory *corpora_inventory(NameList sources)
{
	Inventory *inventory = NEW(Inventory, 1);
	Arena *arena = &inventory->arena;
	VEC_EACH (source, sources) {
		char *real = realpath(*source, NULL);
		/* Sources may end in the same name, so of several, each has its whole path. */
		const char *whole = real ? real + 1 : *source,
		           *name = arena_string(arena, sources.count > 1 ? whole : path_base(whole));
		free(real);
		VEC_PUSH(arena, inventory->source_names, name);
		search_level(&(CorpusSearch){inventory, name}, (Folders){&(Folder){arena_string(arena, *source), name}, 1, 1},
		             0);
	}
	VEC_SORT(inventory->files, by_path);
	return inventory;
}
