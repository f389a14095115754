/* gzip, in a layer of our own because libarchive lets a wrong checksum pass. ISA-L inflates if it is there, else zlib.
 */
#include "importers/source/stream.h"

#if HAVE_ISAL
#include <isa-l/igzip_lib.h>
typedef struct inflate_state Inflater;
#else
#define ZLIB_CONST
#include <zlib.h>
typedef z_stream Inflater;
#endif

enum { OUTPUT_BYTES = 256 << 10 };

typedef struct GzipStream {
	Stream stream;
	Inflater inflater;
	Span input;
	bool in_member, in_trailer, corrupt;
	char bytes[];
} GzipStream;

#if HAVE_ISAL
static void begin_member(Inflater *inflater)
{
	isal_inflate_init(inflater);
	inflater->crc_flag = ISAL_GZIP;
}

static bool inflate_some(GzipStream *self)
{
	int status = isal_inflate(&self->inflater);
	self->in_member = self->inflater.block_state != ISAL_BLOCK_FINISH;
	return status == ISAL_DECOMP_OK || status == ISAL_END_INPUT;
}

static void release(Stream *stream)
{
	(void)stream;
}
#else
static void begin_member(Inflater *inflater)
{
	if (inflater->state)
		inflateReset(inflater);
	else
		inflateInit2(inflater, MAX_WBITS + 16);
}

static bool inflate_some(GzipStream *self)
{
	int status = inflate(&self->inflater, Z_NO_FLUSH);
	self->in_member = status != Z_STREAM_END;
	return status == Z_OK || status == Z_STREAM_END || status == Z_BUF_ERROR;
}

static void release(Stream *stream)
{
	inflateEnd(&((GzipStream *)stream)->inflater);
}
#endif

static Span pull(Stream *stream)
{
	GzipStream *self = (GzipStream *)stream;
	Inflater *inflater = &self->inflater;
	while (!self->corrupt) {
		if (!self->input.length)
			self->input = stream_read(stream->below);
		bool starved = !self->input.length;
		if (!self->in_member) {
			if (starved)
				return stream_end(stream);
			/* Tapes and some tools pad with zeros, and gzip ignores whatever else is no further member. */
			while (self->input.length && !self->input.at[0])
				self->input = span_after(self->input, 1);
			self->in_trailer |= self->input.length && (self->input.at[0] != '\x1f' ||
			                                           (self->input.length > 1 && self->input.at[1] != '\x8b'));
			if (self->in_trailer)
				self->input.length = 0;
			if (!self->input.length)
				continue;
			begin_member(inflater);
		}
		memcpy(&inflater->next_in, &self->input.at, sizeof inflater->next_in); /* ISA-L leaves out the const */
		uint32_t offered = inflater->avail_in = (uint32_t)MIN(self->input.length, 1U << 30);
		inflater->next_out = (unsigned char *)self->bytes;
		inflater->avail_out = OUTPUT_BYTES;
		self->corrupt = !inflate_some(self);
		self->input = span_after(self->input, offered - inflater->avail_in);
		if (inflater->avail_out < OUTPUT_BYTES)
			return (Span){self->bytes, OUTPUT_BYTES - inflater->avail_out};
		if (starved && self->in_member && !self->corrupt)
			return stream_fail(stream, "its gzip data are cut short");
	}
	return stream_fail(stream, "its gzip data are corrupt, or fail their checksum");
}

Stream *stream_gunzip(Stream *below)
{
	GzipStream *self = memory_resize(NULL, sizeof *self + OUTPUT_BYTES, 1);
	memset(self, 0, sizeof *self);
	self->stream = (Stream){.pull = pull, .release = release, .below = below};
	return &self->stream;
}
