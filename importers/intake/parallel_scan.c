#include "importers/intake/parallel_scan.h"

#include <pthread.h>

/* A stretch stays in the processor's cache between the read and the scan. Past a few threads, reading is the limit. */
enum { STRETCH_BYTES = 384 << 10, MOST_THREADS = 16 };

typedef struct Pipeline {
	const LineScanner *scanner;
	void *plan;

	pthread_mutex_t reading;
	Stream *stream;
	FeedPlace *place;
	size_t stretches_read;

	pthread_mutex_t taking;
	pthread_cond_t taken;
	void *state;
	Parse *parse;
	size_t stretches_taken;
	atomic_bool refused;
} Pipeline;

_Static_assert(2 * STRETCH_BYTES <= MOST_LINE_BYTES, "no line in a stretch is over the limit");

/* False when there are no more whole lines to be had here. */
static bool read_stretch(Pipeline *pipeline, Buffer *text)
{
	Stream *stream = pipeline->stream;
	Buffer *unended = &pipeline->place->unended;
	if (pipeline->refused || unended->length >= STRETCH_BYTES)
		return false;
	buffer_cut(text, 0);
	buffer_append(text, buffer_text(unended), unended->length);
	for (Span bytes; text->length < STRETCH_BYTES && (bytes = stream_read(stream)).length;) {
		size_t length = MIN(bytes.length, STRETCH_BYTES);
		buffer_append(text, bytes.at, length);
		feed_place_advance(pipeline->place, (Span){bytes.at, length});
		stream->pending = span_after(bytes, length);
	}
	const char *last = memrchr(text->bytes, '\n', text->length);
	size_t whole = last ? (size_t)(last - text->bytes) + 1 : 0;
	buffer_cut(unended, 0);
	buffer_append(unended, text->bytes + whole, text->length - whole);
	buffer_cut(text, whole);
	return whole > 0;
}

static void take_in_turn(Pipeline *pipeline, size_t turn, Span lines, const void *piece)
{
	pthread_mutex_lock(&pipeline->taking);
	while (pipeline->stretches_taken != turn)
		pthread_cond_wait(&pipeline->taken, &pipeline->taking);
	if (!pipeline->refused)
		pipeline->scanner->take(pipeline->state, pipeline->parse, pipeline->plan, lines, piece);
	pipeline->refused = parse_refused(pipeline->parse);
	pipeline->stretches_taken++;
	pthread_cond_broadcast(&pipeline->taken);
	pthread_mutex_unlock(&pipeline->taking);
}

static void *work(void *argument)
{
	Pipeline *pipeline = argument;
	const LineScanner *scanner = pipeline->scanner;
	Buffer text = {0};
	void *piece = memory_zeroed(1, scanner->piece_size);
	for (;;) {
		pthread_mutex_lock(&pipeline->reading);
		bool has_lines = read_stretch(pipeline, &text);
		size_t turn = pipeline->stretches_read;
		pipeline->stretches_read += has_lines;
		pthread_mutex_unlock(&pipeline->reading);
		if (!has_lines)
			break;
		scanner->scan(pipeline->plan, span_of_buffer(&text), piece);
		take_in_turn(pipeline, turn, span_of_buffer(&text), piece);
	}
	scanner->release(piece);
	free(piece);
	buffer_free(&text);
	return NULL;
}

void parallel_scan(const LineScanner *scanner, void *state, Parse *parse, Stream *stream, FeedPlace *place)
{
	Pipeline pipeline = {.scanner = scanner,
	                     .plan = memory_zeroed(1, scanner->plan_size),
	                     .reading = PTHREAD_MUTEX_INITIALIZER,
	                     .stream = stream,
	                     .place = place,
	                     .taking = PTHREAD_MUTEX_INITIALIZER,
	                     .taken = PTHREAD_COND_INITIALIZER,
	                     .state = state,
	                     .parse = parse};
	if (!scanner->plan || scanner->plan(state, pipeline.plan))
		parse->workers.run(MIN(parse->workers.count, MOST_THREADS), work, &pipeline);
	free(pipeline.plan);
}
