/* Bytes that are read once, from the front. Decompressors and decoders stack on one another. */
#pragma once

#include "core/base/problem.h"
#include "core/base/text.h"

#include <stdatomic.h>

/* Shared between the threads that read and the one that shows it. */
typedef struct Progress {
	atomic_size_t bytes, files;
	atomic_bool cancelled;
} Progress;

/* The first member of each layer's own struct. */
typedef struct Stream {
	Span (*pull)(struct Stream *stream);    /* empty at the end, which is a failure if `problem` is set */
	void (*release)(struct Stream *stream); /* may be NULL */
	struct Stream *below;
	Span pending;
	Buffer joined;
	bool ended;
	char problem[200];
} Stream;

/* The next bytes, valid until the next call; empty at the end. */
Span stream_read(Stream *stream);
/* At least `wanted` bytes, unless the stream ends first. They will be read again. */
Span stream_peek(Stream *stream, size_t wanted);
/* Reads to the end, so that checksums are checked. */
void stream_drain(Stream *stream);
/* For a layer's pull: ends with that problem, or with the one below if there is one. */
Span stream_fail(Stream *stream, const char *problem);
/* For a layer's pull, when the stream below has ended. */
Span stream_end(Stream *stream);
/* Frees the layers down to, and without, `keep`, which may be NULL. */
void stream_close(Stream *stream, const Stream *keep);

/* The descriptor stays the caller's. */
Stream *stream_from_descriptor(int descriptor, Progress *progress);
/* Several members may follow each other. Every checksum is checked. */
Stream *stream_gunzip(Stream *below);
Stream *stream_unzstd(Stream *below);
/* bzip2, xz, lz4, lzip or compress. */
Stream *stream_decompress(Stream *below);
/* Passes the bytes on. */
Stream *stream_checksummed(Stream *below);
/* Reads such a stream to its end, and gives its SHA-256 in hexadecimal. */
const char *stream_checksum(Arena *arena, Stream *stream);
const char *sha256_of(Arena *arena, Span bytes);
/* Reads ahead on a thread of its own; `below` itself if there is none to be had. */
Stream *stream_prefetch(Stream *below);
/* Passes UTF-8 on, and converts from the first bytes that are something else. */
Stream *stream_as_utf8(Stream *below);
/* Whether a stretch of a file needs no converting. */
bool is_utf8_text(Span bytes);
/* UTF-8 without a byte order mark, and with a newline at the end of each line; `below` itself if it begins so. */
Stream *stream_as_text(Stream *below);
