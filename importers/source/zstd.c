/* zstd, in a layer of our own because libarchive refuses the long windows of zstd --long. */
#include "importers/source/stream.h"

#include <zstd.h>

enum { OUTPUT_BYTES = 256 << 10, LONGEST_WINDOW_BITS = 31 };

typedef struct ZstdStream {
	Stream stream;
	ZSTD_DStream *decoder;
	ZSTD_inBuffer input;
	bool in_frame, may_have_more;
	char bytes[];
} ZstdStream;

static Span pull(Stream *stream)
{
	ZstdStream *self = (ZstdStream *)stream;
	ZSTD_outBuffer output = {self->bytes, OUTPUT_BYTES, 0};
	while (!output.pos) {
		if (self->input.pos == self->input.size && !self->may_have_more) {
			Span bytes = stream_read(stream->below);
			if (!bytes.length)
				return self->in_frame ? stream_fail(stream, "its zstd data are cut short") : stream_end(stream);
			self->input = (ZSTD_inBuffer){bytes.at, bytes.length, 0};
		}
		size_t status = ZSTD_decompressStream(self->decoder, &output, &self->input);
		if (ZSTD_isError(status))
			return stream_fail(stream, ZSTD_getErrorName(status));
		self->in_frame = status != 0;
		self->may_have_more = self->in_frame && output.pos == output.size;
	}
	return (Span){self->bytes, output.pos};
}

static void release(Stream *stream)
{
	ZSTD_freeDStream(((ZstdStream *)stream)->decoder);
}

Stream *stream_unzstd(Stream *below)
{
	ZstdStream *self = memory_resize(NULL, sizeof *self + OUTPUT_BYTES, 1);
	*self = (ZstdStream){{.pull = pull, .release = release, .below = below}, memory_granted(ZSTD_createDStream())};
	ZSTD_DCtx_setParameter(self->decoder, ZSTD_d_windowLogMax, LONGEST_WINDOW_BITS);
	return &self->stream;
}
