#include "runner/files/fingerprint.h"

#include "importers/source/stream.h"
#include "runner/files/tree.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *file_hash(Arena *arena, const char *path)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (descriptor < 0)
		return NULL;
	Progress progress = {0};
	Stream *stream = stream_checksummed(stream_from_descriptor(descriptor, &progress));
	const char *hash = stream_checksum(arena, stream);
	stream_close(stream, NULL);
	close(descriptor);
	return hash;
}

static const char *folder_hash(Arena *arena, const char *folder)
{
	Arena scratch = {0};
	TreeFiles files = tree_files(&scratch, folder, NULL);
	Buffer lines = {0};
	VEC_EACH (file, files) {
		const char *hash = file_hash(&scratch, file->path);
		buffer_printf(&lines, "%s  %s\n", hash ? hash : "", file->path + strlen(folder) + 1);
	}
	const char *hash = sha256_of(arena, span_of(buffer_finish(&lines, &scratch)));
	arena_free(&scratch);
	return hash;
}

const char *path_fingerprint(Arena *arena, const char *path)
{
	struct stat status;
	if (stat(path, &status))
		return NULL;
	if (S_ISDIR(status.st_mode))
		return folder_hash(arena, path_absolute(arena, path));
	return S_ISREG(status.st_mode) ? file_hash(arena, path) : NULL;
}

const char *path_stamp(Arena *arena, const char *path)
{
	Arena scratch = {0};
	TreeFiles files = tree_files(&scratch, path, NULL);
	Buffer lines = {0};
	VEC_EACH (file, files)
		buffer_printf(&lines, "%.0f %.7f %s\n", file->size, file->changed_unix_s, file->path + strlen(path));
	const char *stamp = arena_printf(arena, "%.16s", sha256_of(&scratch, span_of(buffer_finish(&lines, &scratch))));
	arena_free(&scratch);
	return stamp;
}
