#include "core/base/buffer.h"

#include <stdio.h>

void buffer_free(Buffer *buffer)
{
	free(buffer->bytes);
	*buffer = (Buffer){0};
}

static char *room_for(Buffer *buffer, size_t length)
{
	if (!buffer->bytes || buffer->capacity - buffer->length <= length) {
		buffer->capacity = MAX(buffer->length + length + 64, 2 * buffer->capacity);
		buffer->bytes = memory_resize(buffer->bytes, buffer->capacity, 1);
	}
	return buffer->bytes + buffer->length;
}

void buffer_cut(Buffer *buffer, size_t length)
{
	if (length < buffer->length) {
		buffer->length = length;
		buffer->bytes[length] = '\0';
	}
}

void buffer_append(Buffer *buffer, const void *bytes, size_t length)
{
	char *end = buffer_extend(buffer, length);
	if (length)
		memcpy(end, bytes, length);
}

char *buffer_extend(Buffer *buffer, size_t length)
{
	char *end = room_for(buffer, length);
	end[length] = '\0';
	buffer->length += length;
	return end;
}

void buffer_add(Buffer *buffer, const char *text)
{
	buffer_append(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char byte)
{
	*buffer_extend(buffer, 1) = byte;
}

void buffer_join(Buffer *buffer, const char *separator, const char *text)
{
	if (buffer->length)
		buffer_add(buffer, separator);
	buffer_add(buffer, text);
}

void buffer_printf(Buffer *buffer, const char *format, ...)
{
	for (size_t room = 256;;) {
		va_list arguments;
		va_start(arguments, format);
		int written = vsnprintf(room_for(buffer, room), room + 1, format, arguments);
		va_end(arguments);
		if (written < 0)
			memory_exhausted();
		if ((size_t)written <= room) {
			buffer->length += (size_t)written;
			return;
		}
		room = (size_t)written;
	}
}

const char *buffer_text(const Buffer *buffer)
{
	return buffer->bytes ? buffer->bytes : "";
}

char *buffer_finish(Buffer *buffer, Arena *arena)
{
	char *text = arena_span(arena, buffer->bytes, buffer->length);
	buffer_free(buffer);
	return text;
}
