#include "workspace/disguise/excerpt.h"

#include "exporters/manifest_write.h"
#include "importers/format/secrets.h"
#include "importers/grid/where.h"

#include <jansson.h>

static bool passes_where(const Excerpt *excerpt, const char *name, const json_t *value)
{
	if (!excerpt->drops_rows || !(json_is_string(value) || json_is_number(value)))
		return true;
	Arena arena = {0};
	ConditionList conditions = conditions_for(&arena, excerpt->settings, (NameList){&name, 1});
	const char *text =
	    json_is_string(value) ? json_string_value(value) : number_exact(&arena, json_number_value(value));
	bool passes = true;
	VEC_EACH (condition, conditions)
		passes &= condition_admits(&arena, condition, span_of(text));
	arena_free(&arena);
	return passes;
}

/* Whether it is a record, or a row, of a trial that is left out. */
static bool is_unwanted(const Excerpt *excerpt, json_t *value)
{
	const char *name;
	size_t index;
	json_t *part;
	json_object_foreach (value, name, part)
		if ((json_is_string(part) && map_get(&excerpt->unwanted, json_string_value(part))) ||
		    !passes_where(excerpt, name, part))
			return true;
	json_array_foreach(value, index, part) if (json_is_string(part) &&
	                                           map_get(&excerpt->unwanted, json_string_value(part))) return true;
	return false;
}

static json_t *kept_of(const Excerpt *excerpt, json_t *value)
{
	if (json_is_string(value))
		return json_string(disguised(excerpt->disguise, json_string_value(value)));
	if (!json_is_object(value) && !json_is_array(value))
		return json_incref(value);
	json_t *kept = json_is_object(value) ? json_object() : json_array(), *part;
	const char *name;
	size_t index;
	json_object_foreach (value, name, part) {
		Span key = span_of(name);
		if (json_is_string(part) && may_name_secret(key))
			json_object_set_new(
			    kept, name,
			    json_string(variable_value(&excerpt->disguise->arena, key, span_of(json_string_value(part)))));
		else if (!map_get(&excerpt->unwanted, name) && !is_unwanted(excerpt, part))
			json_object_set_new(kept, disguised(excerpt->disguise, name), kept_of(excerpt, part));
	}
	json_array_foreach(value, index, part) if (!is_unwanted(excerpt, part))
	    json_array_append_new(kept, kept_of(excerpt, part));
	return kept;
}

static int append(const char *bytes, size_t length, void *out)
{
	buffer_append(out, bytes, length);
	return 0;
}

/* Values may follow each other, as in JSON Lines. */
bool excerpt_json(const Excerpt *excerpt, Buffer *out, Span text)
{
	for (text = span_trim(text); text.length;) {
		json_error_t end;
		json_t *value = json_loadb(text.at, text.length, JSON_DISABLE_EOF_CHECK, &end);
		if (!value) {
			buffer_cut(out, 0);
			return false;
		}
		if (!is_unwanted(excerpt, value)) {
			json_t *kept = kept_of(excerpt, value);
			json_dump_callback(kept, append, out, JSON_REAL_PRECISION(15));
			buffer_add_char(out, '\n');
			json_decref(kept);
		}
		json_decref(value);
		text = span_after(text, (size_t)end.position);
		while (text.length && (unsigned char)*text.at <= ' ')
			text = span_after(text, 1);
	}
	return true;
}

/* That of the folder which all its files lie in, if that is more than a top folder. */
static size_t source_folder_length(Span text)
{
	Span folder = {0};
	for (Span line; span_next(&text, '\n', &line) && !span_starts(line, "trial\t");) {
		if (!span_starts(line, "file\t"))
			continue;
		size_t shared = 0;
		folder = folder.at ? folder : line;
		for (size_t i = 0; i < MIN(folder.length, line.length) && folder.at[i] == line.at[i]; i++)
			shared = line.at[i] == '/' ? i + 1 : shared;
		folder.length = shared;
	}
	size_t slashes = 0;
	EACH (byte, folder.at, folder.length)
		slashes += *byte == '/';
	return slashes > 2 ? folder.length : 0;
}

void excerpt_coverage(const Excerpt *excerpt, Buffer *out, Span text)
{
	size_t folder = source_folder_length(text);
	bool is_wanted = true;
	for (Span line; span_next(&text, '\n', &line);) {
		Span fields = line, word = {"", 0}, config = {"", 0};
		span_next(&fields, '\t', &word);
		span_next(&fields, '\t', &config);
		is_wanted = span_is(word, "trial") ? !map_find(&excerpt->unwanted, config) : is_wanted || span_is(word, "end");
		if (!is_wanted || !line.length)
			continue;
		if (span_is(word, "file") && folder) {
			buffer_add(out, "file\tsrc/");
			line = span_after(line, folder);
		}
		if (span_among(word, "file input provenance trial name"))
			disguise_add(excerpt->disguise, out, line);
		else
			buffer_append(out, line.at, line.length);
		buffer_add_char(out, '\n');
	}
}

static FactList disguised_facts(Arena *arena, Disguise *disguise, FactList facts)
{
	FactList safe = {0};
	VEC_EACH (fact, facts)
		VEC_PUSH(arena, safe, (Fact){disguised(disguise, fact->name), disguised(disguise, fact->value)});
	return safe;
}

static SectionList disguised_sections(Arena *arena, const Excerpt *excerpt, SectionList sections, bool are_configs)
{
	Disguise *disguise = excerpt->disguise;
	SectionList kept = {0};
	VEC_EACH (section, sections) {
		if (are_configs && !map_get(&excerpt->wanted, section->name))
			continue;
		PlanSection safe = {section->name, .options = disguised_facts(arena, disguise, section->options),
		                    .values = disguised_facts(arena, disguise, section->values),
		                    .hashes = disguised_facts(arena, disguise, section->hashes), .variant = section->variant};
		VEC_EACH (command, section->commands)
			VEC_PUSH(arena, safe.commands, disguised(disguise, *command));
		VEC_EACH (variable, section->environment)
			VEC_PUSH(arena, safe.environment, disguised(disguise, *variable));
		VEC_PUSH(arena, kept, safe);
	}
	return kept;
}

/* The plan's own text goes, with its comments. */
void excerpt_manifest(const Excerpt *excerpt, Buffer *out, const Manifest *manifest)
{
	Arena arena = {0};
	Manifest kept = {plan_without_secrets(&arena, &manifest->plan), manifest->version, .restarts = manifest->restarts,
	                 .is_journal = manifest->is_journal};
	kept.plan.text = kept.plan.path = NULL;
	FactList options = kept.plan.options;
	kept.plan.options = (FactList){0};
	/* What is passed to sbatch names a site's accounts and partitions. */
	VEC_EACH (option, options)
		if (!text_equal(option->name, "sbatch"))
			VEC_PUSH(&arena, kept.plan.options, (Fact){option->name, disguised(excerpt->disguise, option->value)});
	kept.plan.configs = disguised_sections(&arena, excerpt, kept.plan.configs, true);
	kept.plan.targets = disguised_sections(&arena, excerpt, kept.plan.targets, false);
	if (!manifest->is_journal)
		kept.plan.baseline = map_get(&excerpt->unwanted, kept.plan.baseline) ? "" : kept.plan.baseline;
	VEC_EACH (machine, manifest->machines) {
		VEC_PUSH(&arena, kept.machines, *machine);
		VEC_LAST(kept.machines).name = disguised(excerpt->disguise, machine->name);
		VEC_LAST(kept.machines).system = disguised(excerpt->disguise, machine->system);
	}
	VEC_EACH (trial, manifest->trials)
		if (map_get(&excerpt->wanted, trial->config)) {
			VEC_PUSH(&arena, kept.trials, *trial);
			VEC_LAST(kept.trials).trouble = NULL;
			VEC_LAST(kept.trials).machine = disguised(excerpt->disguise, trial->machine);
		}
	VEC_EACH (stop, manifest->stops)
		if (map_get(&excerpt->wanted, stop->config))
			VEC_PUSH(&arena, kept.stops, *stop);
	if (kept.trials.count || kept.plan.configs.count)

		manifest_write(out, &kept);
	arena_free(&arena);
}
