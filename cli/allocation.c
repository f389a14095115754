/*
 * A failed allocation ends the program, whoever asked for it. Left to themselves, libraries crash on one, exit with 1,
 * which would be taken for a verdict, or blame the file. So these functions stand in front of the C library's.
 */
#include "cli/commands.h"
#include "tui/terminal/terminal.h"

#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

void memory_exhausted(void)
{
	terminal_rescue();
	fputs("fuzzstat: out of memory\n", stderr);
	_exit(STATUS_TROUBLE);
}

#ifndef __has_feature
#define __has_feature(name) 0
#endif

/* A sanitizer brings its own allocator, which ends the program too. */
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__) && !__has_feature(address_sanitizer) && \
    !__has_feature(thread_sanitizer) && !__has_feature(memory_sanitizer) && !__has_feature(leak_sanitizer)

typedef struct Allocator {
	void *(*allocate)(size_t size);
	void *(*allocate_zeroed)(size_t count, size_t size);
	void *(*resize)(void *memory, size_t size);
} Allocator;

#if STATIC_BINARY
/* The linker's --wrap gives these names. */
#define IN_FRONT_OF(name) __asm__("__wrap_" #name)
void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");

static const Allocator *next_allocator(void)
{
	static const Allocator real = {real_malloc, real_calloc, real_realloc};
	return &real;
}
#else
#define IN_FRONT_OF(name) __asm__(#name)

/* The first call comes before any thread. It gives NULL to dlsym itself, which in old glibcs asks and can do without.
 */
static const Allocator *next_allocator(void)
{
	static Allocator next;
	static volatile bool searching;
	if (!next.resize && !searching) {
		searching = true;
		next.allocate = dlsym(RTLD_NEXT, "malloc");
		next.allocate_zeroed = dlsym(RTLD_NEXT, "calloc");
		next.resize = dlsym(RTLD_NEXT, "realloc");
	}
	return next.resize ? &next : NULL;
}
#endif

void *guarded_malloc(size_t size) IN_FRONT_OF(malloc);
void *guarded_calloc(size_t count, size_t size) IN_FRONT_OF(calloc);
void *guarded_realloc(void *memory, size_t size) IN_FRONT_OF(realloc);

static void *granted(void *memory, bool wanted_any)
{
	if (!memory && wanted_any)
		memory_exhausted();
	return memory;
}

void *guarded_malloc(size_t size)
{
	const Allocator *next = next_allocator();
	return next ? granted(next->allocate(size), size) : NULL;
}

void *guarded_calloc(size_t count, size_t size)
{
	const Allocator *next = next_allocator();
	return next ? granted(next->allocate_zeroed(count, size), count && size) : NULL;
}

void *guarded_realloc(void *memory, size_t size)
{
	const Allocator *next = next_allocator();
	return next ? granted(next->resize(memory, size), size) : NULL;
}

#endif
