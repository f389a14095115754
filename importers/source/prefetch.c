/* One thread inflates while another parses. */
#include "importers/source/stream.h"
#include "importers/source/threads.h"

enum { SLOT_COUNT = 6, SLOT_BYTES = 256 << 10 };

typedef struct PrefetchStream {
	Stream stream;
	pthread_t thread;
	pthread_mutex_t lock;
	pthread_cond_t changed;
	Buffer slots[SLOT_COUNT];
	size_t filled, taken; /* the last slot that was taken is still in use */
	bool done, stopping;
} PrefetchStream;

static void *fill_slots(void *argument)
{
	PrefetchStream *self = argument;
	pthread_mutex_lock(&self->lock);
	while (!self->done && !self->stopping) {
		if (self->filled - self->taken >= SLOT_COUNT - 1) {
			pthread_cond_wait(&self->changed, &self->lock);
			continue;
		}
		Buffer *slot = &self->slots[self->filled % SLOT_COUNT];
		pthread_mutex_unlock(&self->lock);
		buffer_cut(slot, 0);
		for (Span bytes; slot->length < SLOT_BYTES && (bytes = stream_read(self->stream.below)).length;)
			buffer_append(slot, bytes.at, bytes.length);
		pthread_mutex_lock(&self->lock);
		self->done = slot->length < SLOT_BYTES;
		self->filled += slot->length > 0;
		pthread_cond_broadcast(&self->changed);
	}
	pthread_mutex_unlock(&self->lock);
	return NULL;
}

static Span pull(Stream *stream)
{
	PrefetchStream *self = (PrefetchStream *)stream;
	pthread_mutex_lock(&self->lock);
	while (self->taken == self->filled && !self->done)
		pthread_cond_wait(&self->changed, &self->lock);
	const Buffer *slot = self->taken < self->filled ? &self->slots[self->taken++ % SLOT_COUNT] : NULL;
	pthread_cond_broadcast(&self->changed);
	pthread_mutex_unlock(&self->lock);
	return slot ? span_of_buffer(slot) : stream_end(stream);
}

static void release(Stream *stream)
{
	PrefetchStream *self = (PrefetchStream *)stream;
	pthread_mutex_lock(&self->lock);
	self->stopping = true;
	pthread_cond_broadcast(&self->changed);
	pthread_mutex_unlock(&self->lock);
	pthread_join(self->thread, NULL);
	EACH (slot, self->slots, SLOT_COUNT)
		buffer_free(slot);
}

Stream *stream_prefetch(Stream *below)
{
	PrefetchStream *self = NEW(PrefetchStream, 1);
	*self = (PrefetchStream){{.pull = pull, .release = release, .below = below},
	                         .lock = PTHREAD_MUTEX_INITIALIZER,
	                         .changed = PTHREAD_COND_INITIALIZER};
	if (thread_start(&self->thread, fill_slots, self))
		return &self->stream;
	free(self);
	return below;
}
