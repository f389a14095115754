#include "workspace/looks.h"

#include "exporters/atomic_file.h"
#include "workspace/store.h"

#include <ini.h>

#define LOOKS_FILE "looks.ini"

typedef struct Recalling {
	Arena *arena;
	Looks looks;
} Recalling;

static int read_entry(void *context, const char *section, const char *name, const char *value)
{
	(void)section;
	Recalling *recalling = context;
	if (text_equal(name, "theme"))
		recalling->looks.theme = arena_string(recalling->arena, value);
	else if (text_equal(name, "glyphs"))
		recalling->looks.glyphs = arena_string(recalling->arena, value);
	return true;
}

Looks looks_recall(Arena *arena)
{
	Recalling recalling = {arena};
	char *path = state_path(LOOKS_FILE);
	if (path)
		ini_parse(path, read_entry, &recalling);
	free(path);
	return recalling.looks;
}

bool looks_remember(Looks looks, Error *error)
{
	char *path = state_path(LOOKS_FILE);
	if (!path)
		return error_set(error, "there is no HOME or XDG_STATE_HOME");
	Arena arena = {0};
	Looks before = looks_recall(&arena);
	const char *const entries[][2] = {{"theme", looks.theme ? looks.theme : before.theme},
	                                  {"glyphs", looks.glyphs ? looks.glyphs : before.glyphs}};
	Buffer text = {0};
	EACH (entry, entries, COUNT_OF(entries))
		if ((*entry)[1])
			buffer_printf(&text, "%s = %s\n", (*entry)[0], (*entry)[1]);
	bool done = make_folders(path_folder(&arena, path), error) && file_replace(path, span_of_buffer(&text), error);
	buffer_free(&text);
	arena_free(&arena);
	free(path);
	return done;
}
