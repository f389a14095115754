#include "runner/replay/corpora.h"

#include "core/base/unicode.h"
#include "importers/source/file_names.h"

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

static void search_folder(const CorpusSearch *search, const char *disk_path, const char *path, int depth)
{
	Arena *arena = &search->inventory->arena;
	DIR *folder = depth > MOST_FOLDER_DEPTH ? NULL : opendir(disk_path);
	if (!folder)
		return;
	NameList inner = {0};
	size_t files = 0;
	for (const struct dirent *entry; (entry = readdir(folder));) {
		struct stat status;
		if (is_hidden_name(entry->d_name) || fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW))
			continue;
		if (!S_ISDIR(status.st_mode))
			files++;
		else if (!text_among(entry->d_name, "crashes hangs artifacts"))
			VEC_PUSH(arena, inner, arena_string(arena, entry->d_name));
	}
	closedir(folder);
	names_sort(&inner);
	if (!inner.count && files)
		add_corpus(search, disk_path, path, files);
	VEC_EACH (name, inner)
		search_folder(search, arena_printf(arena, "%s/%s", disk_path, *name), arena_printf(arena, "%s/%s", path, *name),
		              depth + 1);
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
		search_folder(&(CorpusSearch){inventory, name}, arena_string(arena, *source), name, 0);
	}
	VEC_SORT(inventory->files, by_path);
	return inventory;
}
