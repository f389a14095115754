#include "importers/grid/json_parse.h"

#include <malloc.h>
#include <pthread.h>

/* A value takes 15 times its text, and at worst 80 times, so the limit is on what it takes. */
enum { MOST_PARSED_BYTES = 512 << 20, LARGE_BYTES = 4 << 20 };

/* Large values take turns, so that the limit holds for any number of threads. */
static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool has_turn;
static _Thread_local size_t bytes_taken;

static size_t size_with_header(void *memory)
{
	return memory ? malloc_usable_size(memory) + sizeof(size_t) : 0;
}

static void *allocate(size_t size)
{
	void *memory = memory_resize(NULL, size, 1);
	bytes_taken += size_with_header(memory);
	return memory;
}

static void deallocate(void *memory)
{
	size_t size = size_with_header(memory);
	bytes_taken -= MIN(size, bytes_taken);
	free(memory);
}

__attribute__((constructor)) static void set_allocator(void)
{
	json_set_alloc_funcs(allocate, deallocate);
}

typedef struct Supply {
	Span rest;
	bool over_limit;
} Supply;

static size_t supply_text(void *bytes, size_t most, void *context)
{
	Supply *supply = context;
	if (bytes_taken > LARGE_BYTES && !has_turn)
		has_turn = !pthread_mutex_lock(&turn);
	supply->over_limit = bytes_taken > MOST_PARSED_BYTES;
	size_t length = supply->over_limit ? 0 : MIN(most, supply->rest.length);
	if (length)
		memcpy(bytes, supply->rest.at, length);
	supply->rest = span_after(supply->rest, length);
	return length;
}

json_t *json_parse(Span text, size_t flags, JsonFailure *failure)
{
	Supply supply = {text, false};
	bytes_taken = 0;
	json_t *value = json_load_callback(supply_text, &supply, flags, &failure->error);
	failure->over_limit = !value && supply.over_limit;
	if (!value)
		json_release(NULL);
	return value;
}

void json_release(json_t *value)
{
	json_decref(value);
	if (!has_turn)
		return;
#ifdef __GLIBC__
	/* Else each thread's arena keeps what its largest value took. */
	malloc_trim(0);
#endif
	has_turn = false;
	pthread_mutex_unlock(&turn);
}

bool json_refuse(const JsonFailure *failure, size_t lines_before, Error *error)
{
	if (failure->over_limit)
		return error_set(
		    error, "a JSON value is over the limit of 512 MiB once it is parsed; write a record on each line, or CSV");
	return error_set(error, "line %zu is not valid JSON: %s", lines_before + (size_t)MAX(failure->error.line, 1),
	                 failure->error.text);
}
