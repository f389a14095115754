#include "importers/source/libarchive_glue.h"

#include <errno.h>

static la_ssize_t supply(struct archive *archive, void *context, const void **bytes)
{
	Stream *stream = context;
	Span next = stream_read(stream);
	*bytes = next.at;
	if (next.length || !stream->problem[0])
		return (la_ssize_t)next.length;
	archive_set_error(archive, EIO, "%s", stream->problem);
	return ARCHIVE_FATAL;
}

int archive_open_stream(struct archive *archive, Stream *stream)
{
	return archive_read_open(archive, stream, NULL, supply, NULL);
}

typedef struct EntryStream {
	Stream stream;
	struct archive *archive;
	int64_t position;
	Span held; /* what follows a hole */
	int64_t held_at;
} EntryStream;

static Span pull_entry(Stream *stream)
{
	static const char zeros[4096];
	EntryStream *self = (EntryStream *)stream;
	while (!self->held.length) {
		const void *bytes = NULL;
		la_int64_t offset = 0;
		int status = archive_read_data_block(self->archive, &bytes, &self->held.length, &offset);
		if (status != ARCHIVE_OK)
			return status == ARCHIVE_EOF ? stream_end(stream)
			                             : stream_fail(stream, archive_error_string(self->archive));
		self->held.at = bytes;
		self->held_at = offset;
	}
	Span next = self->held_at > self->position
	                ? (Span){zeros, (size_t)MIN(self->held_at - self->position, (int64_t)sizeof zeros)}
	                : self->held;
	if (next.at != zeros)
		self->held.length = 0;
	self->position += (int64_t)next.length;
	return next;
}

Stream *stream_from_entry(struct archive *archive)
{
	EntryStream *self = NEW(EntryStream, 1);
	*self = (EntryStream){.stream.pull = pull_entry, .archive = archive};
	return &self->stream;
}

static void release_decompressor(Stream *stream)
{
	archive_read_free(((EntryStream *)stream)->archive);
}

Stream *stream_decompress(Stream *below)
{
	/* One by one, and only those that are built in: the others would start a program. */
	static int (*const filters[])(struct archive *) = {
	    archive_read_support_filter_bzip2, archive_read_support_filter_xz,   archive_read_support_filter_lz4,
	    archive_read_support_filter_lzip,  archive_read_support_filter_lzma, archive_read_support_filter_compress};
	struct archive *archive = memory_granted(archive_read_new()), *probe = memory_granted(archive_read_new());
	EACH (filter, filters, COUNT_OF(filters))
		if ((*filter)(probe) == ARCHIVE_OK)
			(*filter)(archive);
	archive_read_free(probe);
	archive_read_support_format_raw(archive);
	archive_read_support_format_empty(archive);
	Stream *stream = stream_from_entry(archive);
	stream->below = below;
	stream->release = release_decompressor;
	struct archive_entry *entry;
	int status = archive_open_stream(archive, below);
	if (status == ARCHIVE_OK)
		status = archive_read_next_header(archive, &entry);
	stream->ended = status != ARCHIVE_OK || archive_filter_count(archive) < 2;
	if (stream->ended && status != ARCHIVE_EOF)
		stream_fail(stream, status == ARCHIVE_OK ? "its compression is unknown or its start is damaged"
		                                         : archive_error_string(archive));
	return stream;
}
