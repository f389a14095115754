#include "runner/launch/fingerprint.h"

#include "importers/source/stream.h"

#include <fcntl.h>
#include <fts.h>
#include <nettle/base16.h>
#include <nettle/sha2.h>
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

static int by_bytes(const void *a, const void *b)
{
	return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static NameList files_below(Arena *arena, const char *folder, int links, double *bytes)
{
	NameList paths = {0};
	FTS *walk = fts_open((char *[]){arena_string(arena, folder), NULL}, links | FTS_NOCHDIR | FTS_COMFOLLOW, NULL);
	for (const FTSENT *entry; walk && (entry = fts_read(walk));)
		if (entry->fts_info == FTS_F) {
			VEC_PUSH(arena, paths, arena_string(arena, entry->fts_path));
			*bytes += 512 * (double)entry->fts_statp->st_blocks;
		}
	if (walk)
		fts_close(walk);
	return paths;
}

static const char *folder_hash(Arena *arena, const char *folder)
{
	Arena scratch = {0};
	NameList paths = files_below(&scratch, folder, FTS_LOGICAL, &(double){0});
	VEC_SORT(paths, by_bytes);
	struct sha256_ctx context;
	sha256_init(&context);
	VEC_EACH (path, paths) {
		const char *hash = file_hash(&scratch, *path),
		           *line = arena_printf(&scratch, "%s  %s\n", hash ? hash : "", *path + strlen(folder) + 1);
		sha256_update(&context, strlen(line), (const uint8_t *)line);
	}
	arena_free(&scratch);
	uint8_t digest[SHA256_DIGEST_SIZE];
	char *text = ARENA_NEW(arena, char, 2 * sizeof digest + 1);
	sha256_digest(&context, sizeof digest, digest);
	base16_encode_update(text, sizeof digest, digest);
	return text;
}

const char *path_fingerprint(Arena *arena, const char *path, const char *output)
{
	struct stat status;
	if (stat(path, &status) || !S_ISDIR(status.st_mode))
		return !stat(path, &status) && S_ISREG(status.st_mode) ? file_hash(arena, path) : NULL;
	char *real = realpath(path, NULL);
	bool holds_output =
	    !real || !real[1] || text_starts(arena_printf(arena, "%s/", output), arena_printf(arena, "%s/", real));
	const char *hash = holds_output ? NULL : folder_hash(arena, real);
	free(real);
	return hash;
}

double folder_bytes(const char *path)
{
	Arena arena = {0};
	double bytes = 0;
	files_below(&arena, path, FTS_PHYSICAL, &bytes);
	arena_free(&arena);
	return bytes;
}
