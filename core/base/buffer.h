/* Bytes that grow at the end. A zeroed Buffer is empty; the content is always followed by a NUL. */
#pragma once

#include "core/base/memory.h"

typedef struct Buffer {
	char *bytes;
	size_t length, capacity;
} Buffer;

void buffer_free(Buffer *buffer);
void buffer_cut(Buffer *buffer, size_t length);
/* The place of that many more bytes, for the caller to fill. */
char *buffer_extend(Buffer *buffer, size_t length);
void buffer_append(Buffer *buffer, const void *bytes, size_t length);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char byte);
/* Adds `text`, after `separator` unless the buffer is empty. */
void buffer_join(Buffer *buffer, const char *separator, const char *text);
void buffer_printf(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2, 3);
/* Borrowed, and never NULL. */
const char *buffer_text(const Buffer *buffer);
/* Moves the text into `arena` and frees the buffer. */
char *buffer_finish(Buffer *buffer, Arena *arena);
