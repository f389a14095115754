#include "config.h"

#include "exporters/markup/safe_name.h"

#include "core/base/map.h"

enum { LONGEST_NAME = 60 };

const char *file_safe_name(Arena *arena, const char *name)
{
	char *safe = arena_span(arena, name, MIN(strlen(name), LONGEST_NAME));
	for (char *at = safe; *at; at++)
		if (!strchr(SAFE_CHARACTERS, *at))
			*at = '-';
	return text_equal(safe, name)
	           ? safe
	           : arena_printf(arena, "%s-%06x", safe, (unsigned)(hash_bytes(0, name, strlen(name)) & 0xffffff));
}
