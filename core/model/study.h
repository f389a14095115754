/* What a study file holds: all that it takes to get a result again. */
#pragma once

#include "core/model/settings.h"

/* The source that stands for the campaign that ships with fuzzstat. */
#define DEMO_SOURCE "@demo"

enum { STUDY_FORMAT = 1 };

/* A table or figure that a report makes again, under the study's settings with its own on top. */
typedef struct StudyOutput {
	const char *file;         /* its name in the report's folder paper/ */
	const char *table, *plot; /* one of them */
	/* These may be NULL. Without a format, the file's extension decides. */
	const char *format, *target, *bug, *zoom, *filter, *sort;
	VEC(SettingEntry) settings;
} StudyOutput;

/* An output's texts, by their keys in the study file. */
typedef struct OutputField {
	const char *key;
	size_t offset;
} OutputField;

enum { OUTPUT_FIELD_COUNT = 9 };
extern const OutputField output_fields[OUTPUT_FIELD_COUNT];

static inline const char **output_field(StudyOutput *output, const OutputField *field)
{
	return (const char **)((char *)output + field->offset);
}

static inline const char *output_text(const StudyOutput *output, const OutputField *field)
{
	return *(const char *const *)((const char *)output + field->offset);
}

typedef struct Study {
	Arena arena;
	NameList sources; /* as they can be opened from the working directory */
	Settings *settings;
	NameList notes;
	VEC(StudyOutput) outputs;
} Study;

/* Copies what it is given. */
Study *study_new(NameList sources, const Settings *settings, NameList notes);
Study *study_copy(const Study *study);
/* Copies the output, in place of any with its file. False, and no change, if it is not well formed. */
bool study_add_output(Study *study, const StudyOutput *output, Error *error);
void study_add_outputs_of(Study *study, const Study *other);
/* NULL when there is none with that file. */
const StudyOutput *study_output(const Study *study, const char *file);
void study_free(Study *study);
/* Makes in `study` every change that leads from `before` to `after`. */
void study_apply_changes(Study *study, const Study *before, const Study *after);
/* Whether they have the same settings, notes and outputs. */
bool studies_agree(const Study *a, const Study *b);

/* Standard input and the demo are not. */
static inline bool source_is_path(const char *source)
{
	return !text_equal(source, "-") && !text_equal(source, DEMO_SOURCE);
}
