#include "exporters/pack.h"

#include <archive.h>
#include <archive_entry.h>

struct Pack {
	struct archive *archive;
	bool failed;
};

static la_ssize_t append(struct archive *archive, void *out, const void *bytes, size_t length)
{
	(void)archive;
	buffer_append(out, bytes, length);
	return (la_ssize_t)length;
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

Pack *pack_new(const char *name, Buffer *out)
{
	Pack *pack = NEW(Pack, 1);
	struct archive *archive = pack->archive = archive_write_new();
	if (!archive)
		memory_exhausted();
	/* GNU's format takes names as bytes, in any locale. */
	pack->failed = add_filter(archive, name) != ARCHIVE_OK || archive_write_set_format_gnutar(archive) != ARCHIVE_OK ||
	               archive_write_set_bytes_in_last_block(archive, 1) != ARCHIVE_OK ||
	               archive_write_open(archive, out, NULL, append, NULL) != ARCHIVE_OK;
	return pack;
}

void pack_add(void *context, const char *path, const Span *content, const char *link)
{
	Pack *pack = context;
	if (pack->failed)
		return;
	struct archive_entry *entry = archive_entry_new();
	if (!entry)
		memory_exhausted();
	archive_entry_copy_pathname(entry, path);
	archive_entry_set_mode(entry, content || link ? AE_IFREG | 0644 : AE_IFDIR | 0755);
	archive_entry_set_size(entry, content ? (la_int64_t)content->length : 0);
	if (link)
		archive_entry_copy_hardlink(entry, link);
	pack->failed = archive_write_header(pack->archive, entry) < ARCHIVE_WARN ||
	               (content && archive_write_data(pack->archive, content->at, content->length) < 0);
	archive_entry_free(entry);
}

bool pack_finish(Pack *pack, Error *error)
{
	bool done = !pack->failed && archive_write_close(pack->archive) == ARCHIVE_OK;
	if (!done)
		error_set(error, "cannot write the pack: %s", archive_error_string(pack->archive));
	archive_write_free(pack->archive);
	free(pack);
	return done;
}
