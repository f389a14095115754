/* What a study file holds: all that it takes to get a result again. */
#pragma once

#include "core/model/settings.h"

/* The source that stands for the campaign that ships with fuzzstat. */
#define DEMO_SOURCE "@demo"

enum { STUDY_FORMAT = 1 };

typedef struct Study {
	Arena arena;
	NameList sources; /* as they can be opened from the working directory */
	Settings *settings;
	NameList notes;
} Study;

/* Copies what it is given. */
Study *study_new(NameList sources, const Settings *settings, NameList notes);
void study_free(Study *study);
/* Makes in `study` every change that leads from `before` to `after`. */
void study_apply_changes(Study *study, const Study *before, const Study *after);
/* Whether they have the same settings and notes. */
bool studies_agree(const Study *a, const Study *b);

static inline Study *study_copy(const Study *study)
{
	return study_new(study->sources, study->settings, study->notes);
}

/* Standard input and the demo are not. */
static inline bool source_is_path(const char *source)
{
	return !text_equal(source, "-") && !text_equal(source, DEMO_SOURCE);
}
