#include "exporters/pack.h"

#include "exporters/atomic_file.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

enum { PIECE_BYTES = 1 << 16 };

struct Pack {
	struct archive *archive;
	const char *path;
	FILE *spool;
	bool failed;
};

static bool check_step(Pack *pack, bool succeeded)
{
	if (!succeeded)
		memory_check_cause();
	pack->failed |= !succeeded;
	return succeeded;
}

static int add_filter(struct archive *archive, const char *name)
{
	const char *extension = strrchr(name, '.') ? strrchr(name, '.') + 1 : "";
	if (text_among(extension, "tar"))
		return ARCHIVE_OK;
	if (text_among(extension, "xz txz"))
		return archive_write_add_filter_xz(archive);
	if (text_among(extension, "zst tzst"))
		return archive_write_add_filter_zstd(archive);
	if (text_among(extension, "bz2 tbz tbz2"))
		return archive_write_add_filter_bzip2(archive);
	int status = archive_write_add_filter_gzip(archive);
	archive_write_set_filter_option(archive, "gzip", "timestamp", NULL);
	return status;
}

static Pack *new_archive(const char *path)
{
	struct archive *archive = memory_granted(archive_write_new());
	Pack *pack = NEW(Pack, 1);
	*pack = (Pack){archive, path};
	/* GNU's format takes names as bytes, in any locale. */
	bool has_format = text_ends(path, ".xlsx") ? archive_write_set_format_zip(archive) == ARCHIVE_OK
	                                           : add_filter(archive, path) == ARCHIVE_OK &&
	                                                 archive_write_set_format_gnutar(archive) == ARCHIVE_OK;
	check_step(pack, has_format && archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK);
	return pack;
}

static la_ssize_t append(struct archive *archive, void *out, const void *bytes, size_t length)
{
	(void)archive;
	buffer_append(out, bytes, length);
	return (la_ssize_t)length;
}

Pack *pack_new(const char *name, Buffer *out)
{
	Pack *pack = new_archive(name);
	check_step(pack, !pack->failed && archive_write_open(pack->archive, out, NULL, append, NULL) == ARCHIVE_OK);
	return pack;
}

/* Beside its place if that can be, since /tmp is often small. */
static FILE *open_spool(const char *path)
{
	Arena arena = {0};
	const char *folder = path_folder(&arena, path);
	int descriptor = text_equal(path, "-") || text_starts(path, "/dev/")
	                     ? -1
	                     : open(*folder ? folder : ".", O_TMPFILE | O_RDWR | O_CLOEXEC, 0600);
	arena_free(&arena);
	return descriptor < 0 ? tmpfile() : fdopen(descriptor, "w+");
}

Pack *pack_open(const char *path, Error *error)
{
	FILE *spool = open_spool(path);
	if (!spool) {
		error_set(error, "cannot write %s: %s", path, strerror(errno));
		return NULL;
	}
	Pack *pack = new_archive(path);
	pack->spool = spool;
	check_step(pack, !pack->failed && archive_write_open_fd(pack->archive, fileno(spool)) == ARCHIVE_OK);
	return pack;
}

/* The size is negative for a folder. */
static bool add_header(Pack *pack, const char *path, la_int64_t size, const char *link)
{
	if (pack->failed)
		return false;
	struct archive_entry *entry = memory_granted(archive_entry_new());
	archive_entry_copy_pathname(entry, path);
	archive_entry_set_mode(entry, size >= 0 ? AE_IFREG | 0644 : AE_IFDIR | 0755);
	archive_entry_set_size(entry, MAX(size, 0));
	if (link)
		archive_entry_copy_hardlink(entry, link);
	check_step(pack, archive_write_header(pack->archive, entry) >= ARCHIVE_WARN);
	archive_entry_free(entry);
	return !pack->failed;
}

void pack_add(void *context, const char *path, const Span *content, const char *link)
{
	Pack *pack = context;
	if (add_header(pack, path, content ? (la_int64_t)content->length : link ? 0 : -1, link) && content)
		check_step(pack, archive_write_data(pack->archive, content->at, content->length) >= 0);
}

void pack_add_file(void *context, const char *path, int descriptor)
{
	Pack *pack = context;
	off_t size = lseek(descriptor, 0, SEEK_END);
	char piece[PIECE_BYTES];
	pack->failed |= size < 0;
	add_header(pack, path, size, NULL);
	for (off_t done = 0; !pack->failed && done < size;) {
		ssize_t length = pread(descriptor, piece, sizeof piece, done);
		check_step(pack, length > 0 && archive_write_data(pack->archive, piece, (size_t)length) >= 0);
		done += length;
	}
}

bool pack_close(Pack *pack, bool keep, Error *error)
{
	bool whole = check_step(pack, !pack->failed && archive_write_close(pack->archive) == ARCHIVE_OK);
	if (keep && !whole)
		error_set(error, "cannot write %s: %s", pack->path,
		          strerror(archive_errno(pack->archive) > 0 ? archive_errno(pack->archive) : EIO));
	bool done = keep && whole && (!pack->spool || file_replace_from(pack->path, fileno(pack->spool), error));
	archive_write_free(pack->archive);
	if (pack->spool)
		fclose(pack->spool);
	free(pack);
	return done;
}
