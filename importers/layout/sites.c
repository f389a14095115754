#include "importers/layout/sites.h"

#include "importers/layout/anchors.h"

static unsigned levels_needed(const InputFile *file)
{
	unsigned needs = file->record_count ? 0 : (1U << LEVEL_COUNT) - 1;
	EACH (record, file->records, file->record_count)
		for (Level level = 0; level < LEVEL_COUNT; level++)
			needs |= record->label[level] ? 0 : 1U << level;
	return needs;
}

static void take_clues(Site *site, const InputFile *file)
{
	const Setup *setup = file->record_count ? file->records->setup : NULL;
	if (!setup)
		return;
	const char *clues[CLUE_COUNT] = {setup_fact(setup, FACT_BINARY),
	                                 text_equal(setup->banner, setup->instance) ? NULL : setup->banner,
	                                 setup_fact(setup, FACT_MAP_SIZE)};
	for (Clue clue = 0; clue < CLUE_COUNT; clue++)
		if (!site->clue[clue] && clues[clue] && *path_base(clues[clue]))
			site->clue[clue] = path_base(clues[clue]);
}

/* A folder's path with the digits at its end left out: the same for trial-01 and trial-12. */
static const char *numbering_of(Arena *arena, const char *home)
{
	size_t length = strlen(home);
	while (length && is_digit(home[length - 1]))
		length--;
	return home[length] ? arena_span(arena, home, length) : NULL;
}

typedef struct Registry {
	Map sites, occupied, numberings;
} Registry;

static void settle(Arena *arena, Survey *survey, Registry *registry, const Anchor *anchor, const char *home)
{
	const InputFile *file = anchor->file;
	bool is_table = file->format->role == ROLE_RESULTS || file->format->role == ROLE_TABLE;
	MapEntry *entry = map_entry(&registry->sites, span_of(is_table ? arena_printf(arena, "\n%s", file->path) : home));
	if (!entry->value) {
		Site site = {.parts = anchor->parts,
		             .outer = anchor->outer,
		             .home = home,
		             .file = file,
		             .needs = levels_needed(file),
		             .by_convention = anchor->label[LEVEL_TRIAL] != NULL};
		memcpy(site.label, anchor->label, sizeof site.label);
		entry->value = ARENA_COPY(arena, &site, 1);
		VEC_PUSH(arena, survey->sites, entry->value);
	}
	take_clues(entry->value, file);
	VEC_PUSH(arena, survey->residences, (Residence){file, entry->value, anchor->instance});
	if (!is_table && numbering_of(arena, home))
		map_add(&registry->numberings, numbering_of(arena, home));
}

static void note_occupied(Registry *registry, Buffer *path, const Anchor *anchor)
{
	buffer_cut(path, 0);
	VEC_EACH (part, anchor->parts) {
		buffer_join(path, "/", *part);
		map_add(&registry->occupied, buffer_text(path));
	}
}

Survey survey_files(Arena *arena, FileList files)
{
	AnchorList anchors = anchors_of(arena, files);
	anchors_follow_conventions(arena, anchors);
	anchors_unwrap(arena, anchors);
	Survey survey = {0};
	Registry registry = {0};
	Buffer path = {0};
	VEC_EACH (anchor, anchors) {
		if (anchor->file->format->role > ROLE_TABLE)
			continue;
		note_occupied(&registry, &path, anchor);
		settle(arena, &survey, &registry, anchor, arena_string(arena, buffer_text(&path)));
	}
	/* A folder with nothing in it is a trial that failed, if its neighbours of the same numbering are trials. */
	VEC_EACH (anchor, anchors) {
		const char *home =
		    anchor->file->format->role == ROLE_FOLDER ? anchor_prefix(arena, anchor, anchor->parts.count) : NULL;
		const char *numbering = home && !map_get(&registry.occupied, home) ? numbering_of(arena, home) : NULL;
		if (numbering && map_get(&registry.numberings, numbering) && map_add(&registry.occupied, home))
			settle(arena, &survey, &registry, anchor, home);
	}
	buffer_free(&path);
	map_free(&registry.sites);
	map_free(&registry.occupied);
	map_free(&registry.numberings);
	return survey;
}
