#include "importers/study_read.h"

#include "core/base/unicode.h"
#include "importers/source/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <jansson.h>
#include <unistd.h>

enum { MOST_STUDY_BYTES = 16 << 20 };

static bool put(Settings *into, SettingId id, const char *key, const json_t *value, Error *error)
{
	const char *text = json_is_number(value)    ? arena_printf(&into->arena, "%.15g", json_number_value(value))
	                   : json_is_boolean(value) ? (json_is_true(value) ? "yes" : "no")
	                                            : json_string_value(value);
	if (!text)
		return error_set(error, "the value of %s is no string", setting_specs[id].name);
	return settings_put(into, (SettingEntry){id, key, text, true}, error);
}

static bool read_settings(Settings *into, json_t *settings, Error *error)
{
	const char *name, *key;
	json_t *value, *keyed;
	json_object_foreach (settings, name, value) {
		SettingId id = setting_named(name);
		if (id == SETTING_COUNT)
			return error_set(error, "there is no setting '%s'", name);
		if (!json_is_object(value) && !put(into, id, NULL, value, error))
			return false;
		json_object_foreach (value, key, keyed)
			if (!put(into, id, key, keyed, error))
				return false;
	}
	return true;
}

static bool read_strings(Arena *arena, const json_t *array, NameList *strings, const char *what, Error *error)
{
	for (size_t i = 0; i < json_array_size(array); i++) {
		const char *text = json_string_value(json_array_get(array, i));
		if (!text)
			return error_set(error, "one of the %s is no string", what);
		VEC_PUSH(arena, *strings, arena_string(arena, text));
	}
	return true;
}

static bool read_output_part(StudyOutput *output, Settings *own, const char *key, json_t *value, Error *error)
{
	if (text_equal(key, "settings"))
		return json_is_object(value) ? read_settings(own, value, error)
		                             : error_set(error, "its settings must be an object");
	EACH (field, output_fields, OUTPUT_FIELD_COUNT)
		if (text_equal(key, field->key)) {
			*output_field(output, field) = json_string_value(value);
			return json_is_string(value) || error_set(error, "its %s is no string", key);
		}
	return error_set(error, "it has no part '%s'%s", key,
	                 setting_named(key) < SETTING_COUNT ? "; that belongs in its settings" : "");
}

static bool read_output(Study *study, json_t *object, Error *error)
{
	StudyOutput output = {0};
	Settings *own = settings_new();
	const char *key;
	json_t *value;
	bool read = true;
	json_object_foreach (object, key, value)
		read = read && read_output_part(&output, own, key, value, error);
	output.settings.at = own->entries.at;
	output.settings.count = own->entries.count;
	if (read && study_output(study, output.file))
		read = error_set(error, "an earlier one has the file %s too", output.file);
	read = read && study_add_output(study, &output, error);
	settings_free(own);
	return read;
}

static bool read_body(Study *study, json_t *root, const char *path, Error *error)
{
	json_t *sources = NULL, *settings = NULL, *exclusions = NULL, *notes = NULL, *outputs = NULL;
	json_error_t failure;
	int format;
	/* Strictly: what is not understood would be lost at the next save. */
	if (json_unpack_ex(root, &failure, JSON_STRICT, "{si s?o s?o s?o s?o s?o}", "fuzzstat_study", &format, "sources",
	                   &sources, "settings", &settings, "exclusions", &exclusions, "notes", &notes, "outputs",
	                   &outputs))
		return error_set(error, "%s", failure.text);
	if ((sources && !json_is_array(sources)) || (settings && !json_is_object(settings)) ||
	    (exclusions && !json_is_array(exclusions)) || (notes && !json_is_array(notes)) ||
	    (outputs && !json_is_array(outputs)))
		return error_set(error, "settings must be an object, and sources, exclusions, notes and outputs must be lists");
	if (!read_strings(&study->arena, sources, &study->sources, "sources", error) ||
	    !read_strings(&study->arena, notes, &study->notes, "notes", error) ||
	    !read_settings(study->settings, settings, error))
		return false;
	for (size_t i = 0; i < json_array_size(exclusions); i++) {
		const char *trial, *reason = "";
		if (json_unpack_ex(json_array_get(exclusions, i), &failure, JSON_STRICT, "{ss s?s}", "trial", &trial, "reason",
		                   &reason))
			return error_set(error, "exclusion %zu: %s", i + 1, failure.text);
		if (!settings_put(study->settings, (SettingEntry){SETTING_EXCLUDE, trial, reason, true}, error))
			return false;
	}
	for (size_t i = 0; i < json_array_size(outputs); i++) {
		Error cause;
		if (!read_output(study, json_array_get(outputs, i), &cause))
			return error_set(error, "output %zu: %s", i + 1, cause.message);
	}
	VEC_EACH (note, study->notes)
		*note = text_printable(&study->arena, span_of(*note));
	VEC_EACH (source, study->sources)
		if (**source != '/' && source_is_path(*source))
			*source = arena_printf(&study->arena, "%.*s%s", (int)(path_base(path) - path), path, *source);
	return true;
}

Study *study_parse(Span text, const char *path, Error *error)
{
	json_error_t failure;
	json_t *root = json_loadb(text.at, text.length, JSON_REJECT_DUPLICATES, &failure);
	json_int_t format = json_integer_value(json_object_get(root, "fuzzstat_study"));
	Study *study = study_new((NameList){0}, NULL, (NameList){0});
	Error cause;
	bool read = false;
	if (!root)
		error_set(error, "%s:%d: the study is damaged: %s. It is left as it is", path, failure.line, failure.text);
	else if (format < 1)
		error_set(error, "%s is not a study: it has no \"fuzzstat_study\" with a format version. It is left as it is",
		          path);
	else if (format > STUDY_FORMAT)
		error_set(
		    error,
		    "%s has the study format %lld, which takes a newer fuzzstat; this one reads up to %d. It is left as it is",
		    path, (long long)format, STUDY_FORMAT);
	else
		read = read_body(study, root, path, &cause) ||
		       error_set(error, "%s: the study is damaged: %s. It is left as it is", path, cause.message);
	json_decref(root);
	if (read)
		return study;
	study_free(study);
	return NULL;
}

Study *study_read(const char *path, Error *error)
{
	int descriptor = open(path, O_RDONLY | O_CLOEXEC);
	if (descriptor < 0) {
		error_set(error, "cannot read the study %s: %s. To start one, open the workbench with that --study", path,
		          strerror(errno));
		return NULL;
	}
	Progress progress = {0};
	Stream *stream = stream_as_text(stream_from_descriptor(descriptor, &progress));
	Span text = stream_peek(stream, MOST_STUDY_BYTES);
	const char *problem = text.length >= MOST_STUDY_BYTES ? "it is over the limit of 16 MiB" : stream->problem;
	Study *study = *problem ? NULL : study_parse(text, path, error);
	if (*problem)
		error_set(error, "cannot read the study %s: %s", path, problem);
	stream_close(stream, NULL);
	close(descriptor);
	return study;
}
