#include "importers/source/stream.h"

#include <errno.h>
#include <poll.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static Span pull(Stream *stream)
{
	Span bytes = stream->ended ? (Span){"", 0} : stream->pull(stream);
	stream->ended = !bytes.length;
	return bytes;
}

Span stream_read(Stream *stream)
{
	Span bytes = stream->pending.length ? stream->pending : pull(stream);
	stream->pending.length = 0;
	return bytes;
}

Span stream_peek(Stream *stream, size_t wanted)
{
	if (!stream->pending.length)
		stream->pending = pull(stream);
	if (stream->pending.length >= wanted || stream->ended)
		return stream->pending;
	Buffer joined = {0};
	for (Span more = stream->pending; more.length; more = joined.length < wanted ? pull(stream) : (Span){"", 0})
		buffer_append(&joined, more.at, more.length);
	buffer_free(&stream->joined);
	stream->joined = joined;
	return stream->pending = span_of_buffer(&joined);
}

void stream_drain(Stream *stream)
{
	while (stream_read(stream).length)
		continue;
}

Span stream_fail(Stream *stream, const char *problem)
{
	memory_check_cause();
	const Stream *below = stream->below;
	snprintf(stream->problem, sizeof stream->problem, "%s",
	         below && below->problem[0] ? below->problem
	         : problem                  ? problem
	                                    : "it cannot be read");
	return (Span){"", 0};
}

Span stream_end(Stream *stream)
{
	return stream_fail(stream, "");
}

void stream_close(Stream *stream, const Stream *keep)
{
	while (stream != keep) {
		Stream *below = stream->below;
		if (stream->release)
			stream->release(stream);
		buffer_free(&stream->joined);
		free(stream);
		stream = below;
	}
}

/* Small enough to stay in the processor's cache between the read and the scan. */
enum { READ_BYTES = 192 << 10 };
/* AMD's processors copy four times as slowly to an address that lies just past the start of a page. */
enum { READ_ALIGNMENT = 64 };

typedef struct DescriptorStream {
	Stream stream;
	int descriptor;
	bool may_block;
	Progress *progress;
	char room[];
} DescriptorStream;

static Span pull_from_descriptor(Stream *stream)
{
	DescriptorStream *self = (DescriptorStream *)stream;
	char *bytes = self->room + -(uintptr_t)self->room % READ_ALIGNMENT;
	while (!self->progress->cancelled) {
		if (self->may_block && poll(&(struct pollfd){self->descriptor, POLLIN, 0}, 1, 100) <= 0)
			continue;
		ssize_t length = read(self->descriptor, bytes, READ_BYTES);
		if (length >= 0) {
			self->progress->bytes += (size_t)length;
			return (Span){bytes, (size_t)length};
		}
		if (errno != EINTR && errno != EAGAIN)
			return stream_fail(stream, strerror(errno));
	}
	return stream_fail(stream, "reading was cancelled");
}

Stream *stream_from_descriptor(int descriptor, Progress *progress)
{
	struct stat status;
	DescriptorStream *self = memory_resize(NULL, sizeof *self + READ_BYTES + READ_ALIGNMENT, 1);
	*self = (DescriptorStream){
	    {.pull = pull_from_descriptor}, descriptor, fstat(descriptor, &status) || !S_ISREG(status.st_mode), progress};
	return &self->stream;
}
