/* Text as lines: without a byte order mark, and with a newline where old Macs write a return. */
#include "importers/source/stream.h"

enum { JUDGED_BYTES = 4096 };

typedef struct LineStream {
	Stream stream;
	Buffer text;
	bool after_return;
} LineStream;

static Span pull(Stream *stream)
{
	LineStream *self = (LineStream *)stream;
	for (buffer_cut(&self->text, 0); !self->text.length;) {
		Span bytes = stream_read(stream->below);
		if (!bytes.length)
			return stream_end(stream);
		EACH (byte, bytes.at, bytes.length) {
			if (*byte != '\n' || !self->after_return)
				buffer_add_char(&self->text, (char)(*byte == '\r' ? '\n' : *byte));
			self->after_return = *byte == '\r';
		}
	}
	return span_of_buffer(&self->text);
}

static void release(Stream *stream)
{
	buffer_free(&((LineStream *)stream)->text);
}

static Span judged_head(Stream *stream)
{
	Span head = stream_peek(stream, JUDGED_BYTES);
	return (Span){head.at, MIN(head.length, JUDGED_BYTES)};
}

Stream *stream_as_text(Stream *below)
{
	if (!is_utf8_text(judged_head(below)))
		below = stream_as_utf8(below);
	Span head = judged_head(below);
	if (span_starts(head, "\xef\xbb\xbf"))
		below->pending = span_after(below->pending, 3);
	const char *first_return = memchr(head.at, '\r', head.length), *end = head.at + head.length;
	if (!first_return || first_return + 1 == end || first_return[1] == '\n' || first_return[1] == '\r')
		return below;
	LineStream *self = NEW(LineStream, 1);
	self->stream = (Stream){.pull = pull, .release = release, .below = below};
	return &self->stream;
}
