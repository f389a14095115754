#include "importers/guess/fellows.h"

#include "core/base/map.h"
#include "importers/guess/names.h"

/* What the paths of the files that were read look like. */
typedef struct Kinship {
	Arena arena;
	Map folders; /* at or above them */
	Map forms;   /* how many have each */
} Kinship;

typedef struct PathForms {
	const char *named;     /* its depth and name */
	const char *numbered;  /* its depth, extension and number; NULL without one, like the next two */
	const char *in_series; /* its path without the number */
	const char *as_folder; /* as if it were a numbered folder */
	const char *among;     /* its folder and extension, where it has no number */
} PathForms;

static size_t depth_of(Span path)
{
	size_t depth = 0;
	EACH (byte, path.at, path.length)
		depth += *byte == '/';
	return depth;
}

/* NULL unless the last part of the path ends in a trial's number. */
static const char *folder_form(Arena *arena, const char *path)
{
	const char *counter = counter_start(path_base(path));
	return counter ? arena_printf(arena, "folder %zu %s", depth_of(span_of(path)), counter) : NULL;
}

static PathForms forms_of(Arena *arena, const char *path)
{
	const char *name = path_base(path), *dot = strrchr(name, '.'),
	           *extension = dot && dot > name && is_letter(dot[1]) ? dot : "";
	const char *stem = arena_span(arena, path, strlen(path) - strlen(extension)), *digits = stem + strlen(stem);
	while (digits > stem && is_digit(digits[-1]))
		digits--;
	size_t depth = depth_of(span_of(path));
	PathForms forms = {arena_printf(arena, "named %zu %s", depth, name)};
	if (*digits) {
		forms.numbered = arena_printf(arena, "numbered %zu %s%s", depth, digits, extension);
		forms.in_series = arena_printf(arena, "series %.*s%s", (int)(digits - stem), stem, extension);
		forms.as_folder = folder_form(arena, stem);
	} else if (*extension) {
		forms.among = arena_printf(arena, "among %.*s%s", (int)(name - path), path, extension);
	}
	return forms;
}

static size_t count_form(Kinship *likeness, const char *form, size_t more)
{
	if (!form || (!more && !map_get(&likeness->forms, form)))
		return 0;
	MapEntry *entry = map_entry(&likeness->forms, span_of(form));
	entry->value = entry->value ? entry->value : ARENA_NEW(&likeness->arena, size_t, 1);
	return *(size_t *)entry->value += more;
}

static void learn(Kinship *likeness, const InputFile *file)
{
	Arena *arena = &likeness->arena;
	const char *folder = file->kind == KIND_FOLDER ? file->path : path_folder(arena, file->path);
	for (; *folder && map_add(&likeness->folders, folder); folder = path_folder(arena, folder))
		count_form(likeness, folder_form(arena, folder), 1);
	if (file->kind == KIND_FOLDER)
		return;
	PathForms forms = forms_of(arena, file->path);
	count_form(likeness, forms.named, 1);
	count_form(likeness, forms.numbered, 1);
	count_form(likeness, forms.in_series, 1);
	count_form(likeness, forms.among, file->kind != KIND_PART);
}

/* The file, or the folder around it, that looks like a trial; else NULL. */
static const char *like_a_trial(Kinship *likeness, const InputFile *file)
{
	Arena *arena = &likeness->arena;
	PathForms forms = forms_of(arena, file->path);
	const char *folder = path_folder(arena, file->path);
	bool lies_apart = !map_get(&likeness->folders, folder);
	if (count_form(likeness, forms.numbered, 0) || count_form(likeness, forms.in_series, 0) ||
	    count_form(likeness, forms.among, 0) > 1 ||
	    (lies_apart && count_form(likeness, forms.named, 0) + count_form(likeness, forms.as_folder, 0)))
		return file->path;
	for (; *folder && !map_get(&likeness->folders, folder); folder = path_folder(arena, folder))
		if (count_form(likeness, folder_form(arena, folder), 0))
			return folder;
	return NULL;
}

void warn_of_unread_fellows(Reading *reading)
{
	if (!reading->unread.count)
		return;
	Kinship likeness = {0};
	VEC_EACH (series, reading->series)
		if (series == reading->series.at || series->file != series[-1].file)
			learn(&likeness, series->file);
	NameList names = {0};
	const char *first = NULL, *why = "";
	VEC_EACH (file, reading->unread) {
		const char *name = like_a_trial(&likeness, *file);
		first = name && !first ? (*file)->path : first;
		if (name)
			VEC_PUSH(&likeness.arena, names, name);
	}
	VEC_EACH (line, reading->skipped)
		why = line->path == first ? line->outcome : why;
	names_sort(&names);
	if (names.count)
		notice_add(reading->arena, &reading->notices, SEVERITY_WARNING,
		           "%s %s like the trials beside %s, and %s not read. Of %s: %s",
		           names_in_words(&likeness.arena, names, 4), names.count == 1 ? "looks" : "look",
		           names.count == 1 ? "it" : "them", names.count == 1 ? "is" : "are", path_base(first), why);
	map_free(&likeness.folders);
	map_free(&likeness.forms);
	arena_free(&likeness.arena);
}
