#include "importers/guess/file_levels.h"
#include "importers/guess/names.h"

static bool may_unwrap(const Anchor *anchor)
{
	return !anchor->is_file && !anchor->keys.count && anchor->parts.count > 1;
}

static bool is_fuzzer_folder(const Anchor *anchor)
{
	return may_unwrap(anchor) && anchor->file->kind == KIND_PART;
}

/* The folders of AFL's files within one folder. */
typedef struct Siblings {
	bool proven; /* a command line names one of them after -M or -S */
	bool has_main, has_other_names, first_is_main;
	const char *role, *folder; /* of the first whose command line has -M or -S */
} Siblings;

static void drop_instances(Arena *arena, AnchorList anchors)
{
	Map by_parent = {0};
	Siblings **siblings = ARENA_NEW(arena, Siblings *, anchors.count);
	for (size_t i = 0; i < anchors.count; i++) {
		const Anchor *anchor = &anchors.at[i];
		if (!is_fuzzer_folder(anchor))
			continue;
		MapEntry *entry = map_entry(&by_parent, span_of(anchor_prefix(arena, anchor, anchor->parts.count - 1)));
		siblings[i] = entry->value = entry->value ? entry->value : ARENA_NEW(arena, Siblings, 1);
		const char *name = VEC_LAST(anchor->parts);
		const Setup *setup = anchor->file->record_count ? anchor->file->records->setup : NULL;
		siblings[i]->proven |= setup && text_equal(setup->instance, name);
		/* Folders may have been renamed since: unlike names after -M and -S, one of them the main one, prove it too. */
		if (setup && setup->instance && siblings[i]->role && !text_equal(siblings[i]->folder, name))
			siblings[i]->proven |=
			    !text_equal(siblings[i]->role, setup->instance) && siblings[i]->first_is_main != setup->is_main;
		if (setup && setup->instance && !siblings[i]->role) {
			siblings[i]->role = setup->instance;
			siblings[i]->folder = name;
			siblings[i]->first_is_main = setup->is_main;
		}
		siblings[i]->has_main |= word_among(name_unnumbered(name), WORDS_MAIN_INSTANCE);
		/* A command line without -M or -S proves that its folder is no instance. */
		siblings[i]->has_other_names |=
		    !word_among(name_unnumbered(name), WORDS_INSTANCE) || (setup && setup->knows_command && !setup->instance);
	}
	for (size_t i = 0; i < anchors.count; i++)
		if (siblings[i] && (siblings[i]->proven || (siblings[i]->has_main && !siblings[i]->has_other_names)))
			anchors.at[i].instance = anchors.at[i].parts.at[--anchors.at[i].parts.count];
	map_free(&by_parent);
}

static bool is_wrapper_name(const char *name, const char *parent)
{
	if (word_among(span_of(name), WORDS_WRAPPER) || (!strpbrk(name, "0123456789") && name_has(name, WORDS_OUTPUT)))
		return true;
	/* The lone folder in one trial's archive: run_3/run. */
	return strlen(name) > 2 && text_starts(parent, name) && is_digit(parent[strlen(parent) - 1]);
}

static const char *name_at_depth(Arena *arena, const char *name, size_t depth)
{
	char *key = ARENA_NEW(arena, char, depth + strlen(name) + 1);
	memset(key, '/', depth);
	stpcpy(key + depth, name);
	return key;
}

/* A name that stands beside others somewhere at its depth tells things apart, so it is no wrapper there. */
static Map names_with_siblings(Arena *arena, AnchorList anchors)
{
	Map first_child = {0}, telling = {0};
	Buffer path = {0};
	VEC_EACH (anchor, anchors) {
		buffer_cut(&path, 0);
		for (size_t depth = 0; depth < anchor->parts.count && anchor->file->kind <= KIND_TABLE; depth++) {
			const char *name = anchor->parts.at[depth];
			MapEntry *entry = map_entry(&first_child, span_of_buffer(&path));
			if (!entry->value)
				entry->value = &anchor->parts.at[depth];
			const char *first = *(const char **)entry->value;
			if (!text_equal(first, name) && depth + 3 >= anchor->parts.count) {
				map_add(&telling, name_at_depth(arena, first, depth));
				map_add(&telling, name_at_depth(arena, name, depth));
			}
			buffer_add(&path, name);
			buffer_add_char(&path, '/');
		}
	}
	buffer_free(&path);
	map_free(&first_child);
	return telling;
}

void anchors_unwrap(Arena *arena, AnchorList anchors)
{
	drop_instances(arena, anchors);
	Map telling = names_with_siblings(arena, anchors);
	VEC_EACH (anchor, anchors) {
		NameList *parts = &anchor->parts;
		while (may_unwrap(anchor) && anchor->file->kind != KIND_SIDECAR &&
		       is_wrapper_name(VEC_LAST(*parts), parts->at[parts->count - 2]) &&
		       !map_get(&telling, name_at_depth(arena, VEC_LAST(*parts), parts->count - 1)))
			parts->count--;
	}
	map_free(&telling);
}
