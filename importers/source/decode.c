/* Text as Windows and old Macs save it. Not by iconv, which a static binary lacks. */
#include "core/base/unicode.h"
#include "importers/source/stream.h"

typedef enum Encoding { ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

typedef struct DecodeStream {
	Stream stream;
	Encoding encoding;
	Buffer text;
	int odd_byte; /* -1 for none */
	uint32_t high_surrogate;
	bool after_return;
} DecodeStream;

static void add_unit(DecodeStream *self, uint32_t unit)
{
	bool skip = (unit == '\n' && self->after_return) || unit == 0xfeff || (unit & 0xfc00) == 0xd800;
	if ((unit & 0xfc00) == 0xdc00)
		unit = self->high_surrogate ? 0x10000 + ((self->high_surrogate & 0x3ff) << 10 | (unit & 0x3ff)) : 0xfffd;
	self->high_surrogate = unit < 0x10000 && (unit & 0xfc00) == 0xd800 ? unit : 0;
	self->after_return = unit == '\r';
	if (skip)
		return;
	if (unit < 0x80 || self->encoding == ENCODING_BYTES)
		buffer_add_char(&self->text, (char)(unit == '\r' ? '\n' : unit));
	else
		utf8_add(&self->text, unit);
}

static Span pull(Stream *stream)
{
	DecodeStream *self = (DecodeStream *)stream;
	for (buffer_cut(&self->text, 0); !self->text.length;) {
		Span bytes = stream_read(stream->below);
		if (!bytes.length)
			return stream_end(stream);
		for (size_t i = 0; i < bytes.length; i++) {
			uint32_t byte = (unsigned char)bytes.at[i], first = (uint32_t)self->odd_byte;
			if (self->encoding == ENCODING_BYTES)
				add_unit(self, byte);
			else if (self->odd_byte >= 0)
				add_unit(self, self->encoding == ENCODING_UTF16_LE ? byte << 8 | first : first << 8 | byte);
			self->odd_byte = self->odd_byte < 0 ? (int)byte : -1;
		}
	}
	return span_of_buffer(&self->text);
}

static void release(Stream *stream)
{
	buffer_free(&((DecodeStream *)stream)->text);
}

static Encoding encoding_of(Span head)
{
	if (span_starts(head, "\xff\xfe"))
		return ENCODING_UTF16_LE;
	if (span_starts(head, "\xfe\xff"))
		return ENCODING_UTF16_BE;
	size_t zeros[2] = {0};
	for (size_t i = 0; i < 16 && head.length >= 16; i++)
		zeros[i % 2] += !head.at[i];
	return zeros[1] == 8 && !zeros[0]   ? ENCODING_UTF16_LE
	       : zeros[0] == 8 && !zeros[1] ? ENCODING_UTF16_BE
	                                    : ENCODING_BYTES;
}

Stream *stream_decode_text(Stream *below)
{
	Span head = stream_peek(below, 4096);
	head.length = MIN(head.length, 4096);
	if (span_starts(head, "\xef\xbb\xbf"))
		below->pending = span_after(below->pending, 3);
	Encoding encoding = encoding_of(head);
	const char *first_return = memchr(head.at, '\r', head.length), *end = head.at + head.length;
	bool lone_return = first_return && first_return + 1 < end && first_return[1] != '\n' && first_return[1] != '\r';
	if (encoding == ENCODING_BYTES && !lone_return)
		return below;
	DecodeStream *self = NEW(DecodeStream, 1);
	*self = (DecodeStream){{.pull = pull, .release = release, .below = below}, encoding, .odd_byte = -1};
	return &self->stream;
}
