#include "core/model/study.h"

#define FIELD(name) \
	{ \
#name, offsetof(StudyOutput, name) \
	}
const OutputField output_fields[OUTPUT_FIELD_COUNT] = {FIELD(file),   FIELD(table),  FIELD(plot),
                                                       FIELD(format), FIELD(target), FIELD(bug),
                                                       FIELD(zoom),   FIELD(filter), FIELD(sort)};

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

Study *study_copy(const Study *study)
{
	Study *copy = study_new(study->sources, study->settings, study->notes);
	study_add_outputs_of(copy, study);
	return copy;
}

const StudyOutput *study_output(const Study *study, const char *file)
{
	VEC_EACH (output, study->outputs)
		if (text_equal(output->file, file))
			return output;
	return NULL;
}

/* LaTeX must be able to name it, and it must stay in its folder. */
static bool is_plain_file_name(const char *name)
{
	for (const char *at = name; *at; at++)
		if (!is_letter(*at) && !is_digit(*at) && !strchr("-_.", *at))
			return false;
	return *name && *name != '.' && strlen(name) <= 100;
}

static bool check_output(const StudyOutput *output, Error *error)
{
	if (!output->file || !is_plain_file_name(output->file))
		return error_set(error, "an output needs a file name of letters, digits, - and _, such as coverage.tex");
	if (!output->table == !output->plot)
		return error_set(error, "the output %s needs either a table or a plot", output->file);
	if (output->table ? output->target || output->bug || output->zoom : output->filter || output->sort)
		return error_set(error,
		                 "in the output %s, filter and sort are for a table, and target, bug and zoom for a plot",
		                 output->file);
	Settings *settings = settings_new();
	bool valid = true;
	VEC_EACH (entry, output->settings)
		valid = valid && settings_put(settings, *entry, error);
	settings_free(settings);
	return valid;
}

bool study_add_output(Study *study, const StudyOutput *output, Error *error)
{
	Arena *arena = &study->arena;
	StudyOutput copy = {0};
	EACH (field, output_fields, OUTPUT_FIELD_COUNT) {
		const char *text = output_text(output, field);
		*output_field(&copy, field) = text && *text ? arena_string(arena, text) : NULL;
	}
	VEC_EACH (entry, output->settings)
		VEC_PUSH(arena, copy.settings,
		         (SettingEntry){entry->id, arena_string(arena, entry->key),
		                        arena_string(arena, entry->value ? entry->value : ""), true});
	if (!check_output(&copy, error))
		return false;
	const StudyOutput *old = study_output(study, copy.file);
	if (old)
		study->outputs.at[old - study->outputs.at] = copy;
	else
		VEC_PUSH(arena, study->outputs, copy);
	return true;
}

void study_add_outputs_of(Study *study, const Study *other)
{
	VEC_EACH (output, other->outputs)
		study_add_output(study, output, NULL);
}

/* `other` may be NULL. */
static bool outputs_agree(const StudyOutput *output, const StudyOutput *other)
{
	if (!other || output->settings.count != other->settings.count)
		return false;
	EACH (field, output_fields, OUTPUT_FIELD_COUNT)
		if (!text_equal(output_text(output, field), output_text(other, field)))
			return false;
	size_t shared = 0;
	VEC_EACH (ours, output->settings)
		VEC_EACH (theirs, other->settings)
			shared +=
			    ours->id == theirs->id && text_equal(ours->key, theirs->key) && text_equal(ours->value, theirs->value);
	return shared >= output->settings.count;
}

static void apply_output_changes(Study *study, const Study *before, const Study *after)
{
	size_t kept = 0;
	VEC_EACH (output, study->outputs)
		if (!study_output(before, output->file) || study_output(after, output->file))
			study->outputs.at[kept++] = *output;
	study->outputs.count = kept;
	VEC_EACH (output, after->outputs)
		if (!outputs_agree(output, study_output(before, output->file)))
			study_add_output(study, output, NULL);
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
	apply_output_changes(study, before, after);
}

bool studies_agree(const Study *a, const Study *b)
{
	bool agree = !settings_differ(a->settings, b->settings, REACH_ANALYSIS) && a->notes.count == b->notes.count;
	VEC_EACH (note, a->notes)
		agree = agree && names_find(b->notes, *note) >= 0;
	VEC_EACH (output, a->outputs)
		agree = agree && outputs_agree(output, study_output(b, output->file));
	return agree && a->outputs.count == b->outputs.count;
}
