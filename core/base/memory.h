/* Allocation that cannot fail, arenas, and growable arrays. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define CLAMP(value, low, high) MAX(low, MIN(value, high))
#define PRINTF_LIKE(format_at, arguments_at) __attribute__((format(printf, format_at, arguments_at)))

/* Aborts. The program replaces this weak symbol. */
_Noreturn void memory_exhausted(void);
/* For when a library has failed: ends the program if errno says that it lacked memory, so that no file is blamed. */
void memory_check_cause(void);
/* What a library has allocated, unless that is NULL. */
void *memory_granted(void *memory) __attribute__((returns_nonnull));

void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_string(const char *text) __attribute__((returns_nonnull));
#define NEW(Type, count) ((Type *)memory_zeroed(count, sizeof(Type)))

/* Everything taken from an arena lives until arena_free. A zeroed Arena is ready for use. */
typedef struct Arena {
	struct ArenaBlock *block;
} Arena;

void arena_free(Arena *arena);
/* All that was taken from `other` then lives as long as `arena`; `other` is left empty. */
void arena_adopt(Arena *arena, Arena *other);
void *arena_zeroed(Arena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
void *arena_copy(Arena *arena, const void *items, size_t count, size_t size) __attribute__((returns_nonnull));
char *arena_span(Arena *arena, const char *text, size_t length) __attribute__((returns_nonnull));
/* NULL stays NULL. */
char *arena_string(Arena *arena, const char *text);
char *arena_printf(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3) __attribute__((returns_nonnull));
char *arena_vprintf(Arena *arena, const char *format, va_list arguments) PRINTF_LIKE(2, 0)
    __attribute__((returns_nonnull));
#define ARENA_NEW(arena, Type, count) ((Type *)arena_zeroed(arena, count, sizeof(Type)))
#define ARENA_COPY(arena, items, count) arena_copy(arena, items, count, sizeof *(items))

/* A growable array. It grows in `arena`, or on the heap when that is NULL; then free(vec.at) releases it. */
#define VEC(Type) \
	struct { \
		Type *at; \
		size_t count, capacity; \
	}

void *vec_grow(Arena *arena, void *items, size_t *capacity, size_t size) __attribute__((returns_nonnull));

/* The value is computed before the array moves, so it may refer to the array's own items. */
#define VEC_PUSH(arena, vec, ...) \
	do { \
		__typeof__(*(vec).at) pushed_ = __VA_ARGS__; \
		if (!(vec).at || (vec).count == (vec).capacity) \
			(vec).at = vec_grow(arena, (vec).at, &(vec).capacity, sizeof pushed_); \
		(vec).at[(vec).count++] = pushed_; \
	} while (0)
#define VEC_LAST(vec) ((vec).at[(vec).count - 1])
#define EACH(item, items, count) for (__auto_type item = (items); item && item < (items) + (count); item++)
#define VEC_EACH(item, vec) EACH (item, (vec).at, (vec).count)

/* qsort, but an empty array may be NULL. */
void sort_items(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
#define VEC_SORT(vec, compare) sort_items((vec).at, (vec).count, sizeof *(vec).at, compare)
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

typedef VEC(const char *) NameList;
typedef VEC(double) NumberList;
