#include "core/base/memory.h"

#include <errno.h>
#include <stdalign.h>
#include <stdio.h>

/* Blocks start small, because every input file has an arena of its own. */
enum { FIRST_BLOCK_SIZE = 256, LARGEST_BLOCK_SIZE = 64 * 1024 };

typedef struct ArenaBlock {
	struct ArenaBlock *previous;
	size_t used, size;
	alignas(double) unsigned char bytes[];
} ArenaBlock;

__attribute__((weak)) _Noreturn void memory_exhausted(void)
{
	abort();
}

static size_t total_size(size_t count, size_t size)
{
	size_t total;
	if (__builtin_mul_overflow(count, size, &total) || total > SIZE_MAX / 4)
		memory_exhausted();
	return total ? total : 1;
}

void *memory_zeroed(size_t count, size_t size)
{
	void *memory = calloc(1, total_size(count, size));
	if (!memory)
		memory_exhausted();
	return memory;
}

void *memory_resize(void *memory, size_t count, size_t size)
{
	void *resized = realloc(memory, total_size(count, size));
	if (!resized)
		memory_exhausted();
	return resized;
}

char *memory_string(const char *text)
{
	size_t size = strlen(text) + 1;
	return memcpy(memory_resize(NULL, size, 1), text, size);
}

void arena_free(Arena *arena)
{
	while (arena->block) {
		ArenaBlock *previous = arena->block->previous;
		free(arena->block);
		arena->block = previous;
	}
}

void arena_adopt(Arena *arena, Arena *other)
{
	ArenaBlock **end = &other->block;
	while (*end)
		end = &(*end)->previous;
	*end = arena->block;
	arena->block = other->block;
	other->block = NULL;
}

static void *arena_take(Arena *arena, size_t size)
{
	size = (size + alignof(double) - 1) & ~(alignof(double) - 1);
	ArenaBlock *current = arena->block;
	if (current && current->size - current->used >= size) {
		current->used += size;
		return current->bytes + current->used - size;
	}
	size_t usual = current ? MIN(2 * current->size, (size_t)LARGEST_BLOCK_SIZE) : FIRST_BLOCK_SIZE;
	bool alone = size > usual / 2;
	ArenaBlock *block = memory_resize(NULL, sizeof *block + (alone ? size : usual), 1);
	*block = (ArenaBlock){.previous = current, .used = size, .size = alone ? size : usual};
	if (alone && current && size >= LARGEST_BLOCK_SIZE / 32) {
		/* The current block still has room for small things. */
		block->previous = current->previous;
		current->previous = block;
	} else {
		arena->block = block;
	}
	return block->bytes;
}

void *arena_zeroed(Arena *arena, size_t count, size_t size)
{
	size_t total = total_size(count, size);
	if (total <= LARGEST_BLOCK_SIZE)
		return memset(arena_take(arena, total), 0, total);
	/* Fresh pages need no clearing, and the threads that fill them then share the cost of their first use. */
	ArenaBlock *block = memory_zeroed(1, sizeof *block + total);
	block->used = block->size = total;
	ArenaBlock **place = arena->block ? &arena->block->previous : &arena->block;
	block->previous = *place;
	*place = block;
	return block->bytes;
}

void *arena_copy(Arena *arena, const void *items, size_t count, size_t size)
{
	void *copy = arena_take(arena, total_size(count, size));
	return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_span(Arena *arena, const char *text, size_t length)
{
	char *copy = arena_take(arena, total_size(length + 1, 1));
	if (length)
		memcpy(copy, text, length);
	copy[length] = '\0';
	return copy;
}

char *arena_string(Arena *arena, const char *text)
{
	return text ? arena_span(arena, text, strlen(text)) : NULL;
}

char *arena_vprintf(Arena *arena, const char *format, va_list arguments)
{
	char small[256];
	va_list again;
	va_copy(again, arguments);
	int written = vsnprintf(small, sizeof small, format, arguments);
	size_t length = written < 0 ? 0 : (size_t)written;
	char *text = length < sizeof small ? arena_span(arena, small, length) : arena_take(arena, length + 1);
	if (length >= sizeof small)
		vsnprintf(text, length + 1, format, again);
	va_end(again);
	return text;
}

char *arena_printf(Arena *arena, const char *format, ...)
{
	va_list arguments;
	va_start(arguments, format);
	char *text = arena_vprintf(arena, format, arguments);
	va_end(arguments);
	return text;
}

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t size)
{
	size_t old = items ? *capacity : 0;
	*capacity = old ? 2 * old : 2;
	if (!arena)
		return memory_resize(items, *capacity, size);
	void *grown = arena_take(arena, total_size(*capacity, size));
	return old ? memcpy(grown, items, old * size) : grown;
}

void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
	/* Many are in order already. */
	const char *bytes = items;
	size_t ordered = 1;
	while (ordered < count && compare(bytes + (ordered - 1) * size, bytes + ordered * size) <= 0)
		ordered++;
	if (ordered < count)
		qsort(items, count, size, compare);
}

void memory_check_cause(void)
{
	if (errno == ENOMEM)
		memory_exhausted();
}

void *memory_granted(void *memory)
{
	if (!memory)
		memory_exhausted();
	return memory;
}
