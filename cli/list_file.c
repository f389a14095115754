#include "cli/list_file.h"

#include "core/base/text.h"

#include <errno.h>
#include <stdio.h>

enum { MOST_BYTES = 1 << 26 };

/* It may be a pipe, as in @<(git rev-list --reverse HEAD). */
static bool read_whole(const char *path, Buffer *content)
{
	FILE *file = fopen(path, "re");
	if (!file)
		return false;
	char piece[BUFSIZ];
	while (content->length <= MOST_BYTES && !feof(file) && !ferror(file))
		buffer_append(content, piece, fread(piece, 1, sizeof piece, file));
	int cause = ferror(file) ? errno : EFBIG;
	bool whole = feof(file);
	fclose(file);
	errno = cause;
	return whole;
}

const char *list_from_file(Arena *arena, const char *option, const char *path, Error *error)
{
	Buffer content = {0};
	NameList names = {0};
	if (!read_whole(path, &content)) {
		error_set(error, "--%s: %s: %s", option, path, strerror(errno));
		buffer_free(&content);
		return NULL;
	}
	for (Span rest = span_of_buffer(&content), line; span_next(&rest, '\n', &line);) {
		line = span_trim(line);
		if (line.length)
			VEC_PUSH(arena, names, arena_span(arena, line.at, line.length));
	}
	buffer_free(&content);
	if (!names.count)
		error_set(error, "--%s: %s has no names", option, path);
	return names.count ? names_as_typed(arena, names) : NULL;
}
