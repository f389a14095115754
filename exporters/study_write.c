#include "exporters/study_write.h"

#include "exporters/atomic_file.h"
#include "exporters/markup/json_text.h"

/* The components of a path with the links in its folder resolved. Its own name stays, as the source is called by it. */
static NameList real_components(Arena *arena, const char *path, bool keep_name)
{
	NameList parts = names_split(arena, path, '/');
	const char *name =
	    keep_name && parts.count && !text_among(VEC_LAST(parts), ". ..") ? parts.at[--parts.count] : NULL;
	char *real =
	    realpath(arena_printf(arena, "%s%s", path[0] == '/' ? "/" : "./", names_join(arena, parts, "/")), NULL);
	if (real)
		parts = names_split(arena, real, '/');
	free(real);
	if (name)
		VEC_PUSH(arena, parts, name);
	return parts;
}

static const char *relative_to(Arena *arena, NameList folder, const char *source)
{
	if (!source_is_path(source))
		return source;
	NameList parts = real_components(arena, source, true), relative = {0};
	size_t shared = 0;
	while (shared < folder.count && shared < parts.count && text_equal(folder.at[shared], parts.at[shared]))
		shared++;
	for (size_t i = shared; i < folder.count; i++)
		VEC_PUSH(arena, relative, "..");
	for (size_t i = shared; i < parts.count; i++)
		VEC_PUSH(arena, relative, parts.at[i]);
	const char *path = names_join(arena, relative, "/");
	return !*path ? "." : strchr("-@", *path) ? arena_printf(arena, "./%s", path) : path;
}

static void add_entry(json_t *settings, json_t *exclusions, const SettingEntry *entry)
{
	const char *name = setting_specs[entry->id].name;
	if (exclusions && entry->id == SETTING_EXCLUDE) {
		json_array_append_new(exclusions, json_pack("{ss ss}", "trial", entry->key, "reason", entry->value));
		return;
	}
	if (entry->key && !json_object_get(settings, name))
		json_object_set_new(settings, name, json_object());
	json_object_set_new(entry->key ? json_object_get(settings, name) : settings, entry->key ? entry->key : name,
	                    json_string(entry->value));
}

static json_t *json_of_outputs(const Study *study)
{
	json_t *outputs = json_array();
	VEC_EACH (output, study->outputs) {
		json_t *object = json_object(), *settings = json_object();
		EACH (field, output_fields, OUTPUT_FIELD_COUNT)
			if (output_text(output, field))
				json_object_set_new(object, field->key, json_string(output_text(output, field)));
		VEC_EACH (entry, output->settings)
			add_entry(settings, NULL, entry);
		json_object_set_new(object, "settings", settings);
		json_array_append_new(outputs, object);
	}
	return outputs;
}

bool study_write(const Study *study, const char *path, Error *error)
{
	Arena arena = {0};
	NameList folder = real_components(&arena, path, true), sources = {0};
	folder.count -= folder.count > 0;
	VEC_EACH (source, study->sources)
		VEC_PUSH(&arena, sources, relative_to(&arena, folder, *source));
	json_t *paths = json_of_names(sources), *settings = json_object(), *exclusions = json_array();
	bool named = json_array_size(paths) == sources.count ||
	             error_set(error, "cannot write %s: the name of a source is not UTF-8", path);
	VEC_EACH (entry, study->settings->entries)
		add_entry(settings, exclusions, entry);
	Buffer text = {0};
	buffer_add_json(&text,
	                json_pack("{si so so so so so*}", "fuzzstat_study", STUDY_FORMAT, "sources", paths, "settings",
	                          settings, "exclusions", exclusions, "notes", json_of_names(study->notes), "outputs",
	                          study->outputs.count ? json_of_outputs(study) : NULL));
	bool written = named && file_replace(path, span_of_buffer(&text), error);
	buffer_free(&text);
	arena_free(&arena);
	return written;
}
