#include "runner/files/tree.h"

#include "exporters/atomic_file.h"

#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static int by_bytes(const void *a, const void *b)
{
	return strcmp(((const TreeFile *)a)->path, ((const TreeFile *)b)->path);
}

static TreeFiles walk_files(Arena *arena, const char *path, int links, bool (*passes_over)(const char *name))
{
	TreeFiles files = {0};
	FTS *walk = fts_open((char *[]){arena_string(arena, path), NULL}, links | FTS_NOCHDIR | FTS_COMFOLLOW, NULL);
	for (FTSENT *entry; walk && (entry = fts_read(walk));) {
		const struct stat *status = entry->fts_statp;
		if (entry->fts_level && passes_over && passes_over(entry->fts_name))
			fts_set(walk, entry, FTS_SKIP);
		else if (entry->fts_info == FTS_F)
			VEC_PUSH(arena, files,
			         (TreeFile){arena_string(arena, entry->fts_path), (double)status->st_size,
			                    512 * (double)status->st_blocks,
			                    (double)status->st_mtim.tv_sec + (double)status->st_mtim.tv_nsec / 1e9});
	}
	if (walk)
		fts_close(walk);
	VEC_SORT(files, by_bytes);
	return files;
}

TreeFiles tree_files(Arena *arena, const char *path, bool (*passes_over)(const char *name))
{
	return walk_files(arena, path, FTS_LOGICAL, passes_over);
}

double tree_bytes(const char *path)
{
	Arena arena = {0};
	TreeFiles files = walk_files(&arena, path, FTS_PHYSICAL, NULL);
	double bytes = 0;
	VEC_EACH (file, files)
		bytes += file->disk_bytes;
	arena_free(&arena);
	return bytes;
}

static bool file_copy(const char *from, const char *to, Error *error)
{
	int source = open(from, O_RDONLY | O_CLOEXEC),
	    copy = source < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	ssize_t sent = copy < 0 ? -1 : 1;
	while (sent > 0)
		sent = sendfile(copy, source, NULL, 1 << 30);
	bool done =
	    (copy >= 0 && !close(copy) && !sent) || error_set(error, "cannot copy %s to %s: %s", from, to, strerror(errno));
	if (source >= 0)
		close(source);
	return done;
}

bool tree_copy(const char *from, const char *to, Error *error)
{
	Arena arena = {0};
	from = path_absolute(&arena, from);
	TreeFiles files = tree_files(&arena, from, NULL);
	bool done = files.count || make_folders(to, error);
	const char *made = NULL;
	for (size_t i = 0; done && i < files.count; i++) {
		const char *copy = arena_printf(&arena, "%s%s", to, files.at[i].path + strlen(from)),
		           *folder = path_folder(&arena, copy);
		done = (text_equal(folder, made) || make_folders(made = folder, error)) &&
		       file_copy(files.at[i].path, copy, error);
	}
	arena_free(&arena);
	return done;
}

const char *path_absolute(Arena *arena, const char *path)
{
	char *real = realpath(*path ? path : ".", NULL);
	const char *whole = arena_string(arena, real), *folder = path_folder(arena, path), *name = path_base(path);
	free(real);
	if (whole || !*path)
		return whole ? whole : ".";
	folder = path_absolute(arena, *path == '/' && !*folder ? "/" : folder);
	return !*name || text_equal(name, ".") ? folder : arena_printf(arena, "%s/%s", folder[1] ? folder : "", name);
}

bool path_is_within(const char *path, const char *folder)
{
	return text_starts(path, folder) && (!folder[1] || !path[strlen(folder)] || path[strlen(folder)] == '/');
}

const char *path_from(Arena *arena, const char *folder, const char *path)
{
	NameList from = names_split(arena, folder, '/'), to = names_split(arena, path, '/'), way = {0};
	size_t shared = 0;
	while (shared < MIN(from.count, to.count) && text_equal(from.at[shared], to.at[shared]))
		shared++;
	for (size_t i = shared; i < from.count; i++)
		VEC_PUSH(arena, way, "..");
	for (size_t i = shared; i < to.count; i++)
		VEC_PUSH(arena, way, to.at[i]);
	return way.count ? names_join(arena, way, "/") : ".";
}
