#include "core/model/study.h"

static NameList copy_names(Arena *arena, NameList names)
{
	NameList copy = {0};
	VEC_EACH (name, names)
		VEC_PUSH(arena, copy, arena_string(arena, *name));
	return copy;
}

Study *study_new(NameList sources, const Settings *settings, NameList notes)
{
	Study *study = NEW(Study, 1);
	study->sources = copy_names(&study->arena, sources);
	study->settings = settings ? settings_copy(settings) : settings_new();
	study->notes = copy_names(&study->arena, notes);
	return study;
}

void study_free(Study *study)
{
	if (!study)
		return;
	settings_free(study->settings);
	arena_free(&study->arena);
	free(study);
}

void study_apply_changes(Study *study, const Study *before, const Study *after)
{
	settings_apply_changes(study->settings, before->settings, after->settings);
	NameList notes = {0};
	VEC_EACH (note, study->notes)
		if (names_find(before->notes, *note) < 0 || names_find(after->notes, *note) >= 0)
			VEC_PUSH(&study->arena, notes, *note);
	VEC_EACH (note, after->notes)
		if (names_find(before->notes, *note) < 0 && names_find(notes, *note) < 0)
			VEC_PUSH(&study->arena, notes, arena_string(&study->arena, *note));
	study->notes = notes;
}

bool studies_agree(const Study *a, const Study *b)
{
	bool agree = !settings_differ(a->settings, b->settings, REACH_ANALYSIS) && a->notes.count == b->notes.count;
	VEC_EACH (note, a->notes)
		agree = agree && names_find(b->notes, *note) >= 0;
	return agree;
}
