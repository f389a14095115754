#include "workspace/shareable.h"

#include "importers/format/secrets.h"
#include "importers/intake/pack_options.h"
#include "workspace/disguise/excerpt.h"

#include <archive.h>
#include <archive_entry.h>

typedef struct SharedFile {
	const InputFile *input;
	VEC(const Record *) records[2]; /* of trials that are left out, and of the others */
	bool describes;                 /* other files */
} SharedFile;

static bool is_shown(const Snapshot *snapshot, const Trial *trial)
{
	bool shown = names_find(snapshot->analysis->configs, trial->label[ROLE_CONFIG]) >= 0;
	Arena arena = {0};
	VEC_EACH (output, snapshot->study->outputs)
		VEC_EACH (entry, output->settings) {
			if (entry->id != SETTING_CONFIGS)
				continue;
			NameList names = names_parse(&arena, entry->value ? entry->value : "");
			shown |= !names.count || names_find(names, trial->label[ROLE_CONFIG]) >= 0 ||
			         names_find(names, trial->label_as_read[ROLE_CONFIG]) >= 0;
		}
	arena_free(&arena);
	return shown;
}

Shareable shareable_new(const Snapshot *snapshot)
{
	const Campaign *campaign = snapshot->data->campaign;
	Shareable shareable = {.snapshot = snapshot, .disguise = disguise_new(campaign, snapshot->study->sources)};
	Arena *arena = &shareable.arena;
	VEC_EACH (input, snapshot->data->inventory->files)
		map_put(&shareable.files, (*input)->path, arena_copy(arena, &(SharedFile){*input}, 1, sizeof(SharedFile)));
	VEC_EACH (trial, campaign->trials) {
		bool shown = is_shown(snapshot, trial);
		VEC_EACH (part, trial->parts) {
			SharedFile *file = map_get(&shareable.files, part->file);
			if (file)
				VEC_PUSH(arena, file->records[shown], part->record);
		}
		if (shown)
			continue;
		shareable.hidden_count += map_add(&shareable.hidden, trial->label[ROLE_CONFIG]);
		map_add(&shareable.hidden, trial->label_as_read[ROLE_CONFIG]);
	}
	VEC_EACH (line, campaign->read) {
		SharedFile *file = map_get(&shareable.files, line->path);
		if (file && file->input->kind == KIND_SIDECAR)
			file->describes = true;
	}
	VEC_EACH (entry, snapshot->study->settings->entries)
		shareable.drops_rows |= entry->id == SETTING_WHERE;
	VEC_EACH (output, snapshot->study->outputs)
		VEC_EACH (entry, output->settings)
			shareable.drops_rows &= entry->id != SETTING_WHERE;
	return shareable;
}

void shareable_free(Shareable *shareable)
{
	disguise_free(&shareable->disguise);
	map_free(&shareable->hidden);
	map_free(&shareable->files);
	arena_free(&shareable->arena);
}

/* NULL unless it goes into the bundle. Saved crashes and a monitor's files are known by their folder. */
static SharedFile *shared_file(const Shareable *shareable, const char *path)
{
	SharedFile *file = map_get(&shareable->files, path);
	if (!file && path_base(path) > path) {
		file = map_find(&shareable->files, (Span){path, (size_t)(path_base(path) - path) - 1});
		file = file && file->input->kind != KIND_FOLDER ? file : NULL;
	}
	return file && (file->describes || file->records[true].count) ? file : NULL;
}

static void sort_config(const Shareable *shareable, SharedFile *file, const char *name, Excerpt *excerpt)
{
	map_put(map_get(&shareable->hidden, name) ? &excerpt->unwanted : &excerpt->wanted, name, file);
}

static void find_names(const Shareable *shareable, SharedFile *file, Excerpt *excerpt)
{
	VEC_EACH (record, file->records[true])
		EACH (key, (*record)->keys.at, (*record)->keys.count)
			map_put(&excerpt->wanted, key->value, file);
	/* A number may be a result too. */
	VEC_EACH (record, file->records[false])
		EACH (key, (*record)->keys.at, (*record)->keys.count)
			if (!map_get(&excerpt->wanted, key->value) && key->value[strspn(key->value, "0123456789.")])
				map_put(&excerpt->unwanted, key->value, file);
	if (file->input->format != &manifest_format)
		return;
	const Manifest *manifest = file->input->records->manifest;
	VEC_EACH (config, manifest->plan.configs)
		sort_config(shareable, file, config->name, excerpt);
	VEC_EACH (trial, manifest->trials)
		sort_config(shareable, file, trial->config, excerpt);
}

/* Its variables' values run to the end of the line. */
static void add_fuzzer_setup(Disguise *disguise, Buffer *out, Span text)
{
	for (Span line, name; span_next(&text, '\n', &line);) {
		Span value = line;
		if (span_find(line, "=") && !span_starts(line, "'") && !span_starts(line, "#") && span_next(&value, '=', &name))
			line = span_of(arena_printf(&disguise->arena, "%.*s=%s", (int)name.length, name.at,
			                            variable_value(&disguise->arena, name, value)));
		disguise_add(disguise, out, line);
		buffer_add_char(out, '\n');
	}
}

static void rewrite(Shareable *shareable, SharedFile *file, Span content, Buffer *out)
{
	const InputFile *input = file->input;
	Excerpt excerpt = {&shareable->disguise, shareable->snapshot->study->settings,
	                   shareable->drops_rows && input->where.count};
	find_names(shareable, file, &excerpt);
	VEC_EACH (item, input->items)
		if (item->kind == ITEM_SHEET && item->role == ROLE_IGNORED)
			VEC_PUSH(&shareable->arena, excerpt.ignored_sheets, item->name);
	bool is_cut = excerpt.unwanted.count || excerpt.drops_rows,
	     is_json = span_starts(span_trim(content), "{") || span_starts(span_trim(content), "[");
	if (input->format == &manifest_format) {
		excerpt_manifest(&excerpt, out, input->records->manifest);
	} else if (input->format == &source_coverage_format) {
		excerpt_coverage(&excerpt, out, content);
	} else if (input->format == &afl_setup_format) {
		add_fuzzer_setup(&shareable->disguise, out, content);
	} else if (input->format == &afl_bitmap_format) {
		buffer_append(out, content.at, content.length);
	} else if (!excerpt_workbook(&excerpt, out, content) && !(is_json && excerpt_json(&excerpt, out, content))) {
		if (is_cut || input->format == &crash_table_format)
			excerpt_table(&excerpt, out, content);
		else
			disguise_add(&shareable->disguise, out, content);
	}
	map_free(&excerpt.wanted);
	map_free(&excerpt.unwanted);
}

/* Two passes over a pack: one learns the names, and which files others are links to. */
typedef struct Copying {
	Shareable *shareable;
	Pack *pack; /* NULL in the first */
	Map linked; /* a Span of the content of each */
	NameList sources;
} Copying;

static void learn(Copying *copying, const SharedFile *file, const char *link, Span content)
{
	Shareable *shareable = copying->shareable;
	if (link)
		map_put(&copying->linked, link, ARENA_NEW(&shareable->arena, Span, 1));
	if (file->input->format == &manifest_format) {
		Plan plan = plan_without_secrets(&shareable->arena, &file->input->records->manifest->plan);
		VEC_EACH (target, plan.targets)
			disguise_learn(&shareable->disguise, span_of(names_join(&shareable->arena, target->environment, "\n")));
		VEC_EACH (config, plan.configs)
			disguise_learn(&shareable->disguise, span_of(names_join(&shareable->arena, config->environment, "\n")));
	}
	if (file->input->format != &afl_bitmap_format && !span_starts(content, "PK\3\4"))
		disguise_learn(&shareable->disguise, content);
}

static void copy(Copying *copying, SharedFile *file, const char *path, const Span *content)
{
	Shareable *shareable = copying->shareable;
	Buffer out = {0};
	if (content && content->length)
		rewrite(shareable, file, *content, &out);
	Span safe = span_of_buffer(&out);
	if (safe.length || file->input->format != &manifest_format) {
		pack_add(copying->pack, disguised(&shareable->disguise, path), content ? &safe : NULL, NULL);
		VEC_PUSH(&shareable->arena, copying->sources, disguised(&shareable->disguise, file->input->source));
	}
	buffer_free(&out);
}

static void take_entry(Copying *copying, struct archive_entry *entry, Span content)
{
	Arena *arena = &copying->shareable->arena;
	const char *name = archive_entry_pathname(entry), *link = archive_entry_hardlink(entry);
	const char *path = arena_span(arena, name, strlen(name) - text_ends(name, "/"));
	SharedFile *file = shared_file(copying->shareable, path);
	Span *kept = map_get(&copying->linked, link ? link : path);
	if (copying->pack && kept && !link)
		*kept = (Span){arena_span(arena, content.at, content.length), content.length};
	if (file && !copying->pack)
		learn(copying, file, link, content);
	else if (file)
		copy(copying, file, path, archive_entry_filetype(entry) == AE_IFDIR ? NULL : kept ? kept : &content);
}

static bool pass_over(Copying *copying, const char *path, Error *error)
{
	enum { PIECE_BYTES = 1 << 16 };
	struct archive *archive = memory_granted(archive_read_new());
	archive_read_support_filter_zstd(archive);
	archive_read_support_format_tar(archive);
	int status = archive_read_open_filename(archive, path, PIECE_BYTES);
	Buffer content = {0};
	for (struct archive_entry *entry; status >= ARCHIVE_WARN &&
	                                  (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF &&
	                                  status >= ARCHIVE_WARN;) {
		char piece[PIECE_BYTES];
		la_ssize_t length;
		buffer_cut(&content, 0);
		while ((length = archive_read_data(archive, piece, sizeof piece)) > 0)
			buffer_append(&content, piece, (size_t)length);
		status = length < 0 ? ARCHIVE_FATAL : status;
		take_entry(copying, entry, span_of_buffer(&content));
	}
	buffer_free(&content);
	if (status != ARCHIVE_EOF)
		memory_check_cause();
	archive_read_free(archive);
	return status == ARCHIVE_EOF || error_set(error, "cannot read %s back", path);
}

bool shareable_copy(Shareable *shareable, const char *whole_pack, Pack *pack, Error *error)
{
	Copying copying = {shareable};
	bool done = pass_over(&copying, whole_pack, error);
	copying.pack = pack;
	done = done && pass_over(&copying, whole_pack, error);
	map_free(&copying.linked);
	Span manifest = span_of(pack_manifest(&shareable->arena, copying.sources));
	pack_add(pack, PACK_MANIFEST, &manifest, NULL);
	return done;
}

/* False for one that has no place without the data that are left out. */
static bool share_entry(Shareable *shareable, SettingEntry *entry)
{
	if (entry->id == SETTING_WHERE && shareable->drops_rows)
		return false;
	if (entry->key && entry->id != SETTING_COLUMN &&
	    map_find(&shareable->hidden, (Span){entry->key, strcspn(entry->key, "/")}))
		return false;
	if (entry->id == SETTING_ORDER) {
		NameList names = names_parse(&shareable->arena, entry->value), shown = {0};
		VEC_EACH (name, names)
			if (!map_get(&shareable->hidden, *name))
				VEC_PUSH(&shareable->arena, shown, *name);
		entry->value = names_as_typed(&shareable->arena, shown);
	}
	entry->key = disguised(&shareable->disguise, entry->key);
	/* A pattern is no prose, and its slashes begin no path. */
	if (entry->id != SETTING_LAYOUT && entry->id != SETTING_LINE)
		entry->value = disguised(&shareable->disguise, entry->value);
	return entry->id != SETTING_ORDER || *entry->value;
}

Study *shareable_study(Shareable *shareable)
{
	const Study *own = shareable->snapshot->study;
	Study *study = study_new((NameList){0}, NULL, (NameList){0});
	VEC_EACH (entry, own->settings->entries) {
		SettingEntry shared = *entry;
		if (share_entry(shareable, &shared))
			settings_put(study->settings, shared, NULL);
	}
	pack_options_add(study->settings, shareable->snapshot->data->inventory->batches);
	VEC_EACH (note, own->notes)
		VEC_PUSH(&study->arena, study->notes, arena_string(&study->arena, disguised(&shareable->disguise, *note)));
	/* Their names are private, but not that they were run. */
	if (shareable->hidden_count)
		VEC_PUSH(&study->arena, study->notes,
		         arena_printf(&study->arena, "The data of %zu further config%s are not included.",
		                      shareable->hidden_count, plural(shareable->hidden_count)));
	if (shareable->drops_rows)
		VEC_PUSH(&study->arena, study->notes, "The data are a selection, by the values of some columns or names.");
	VEC_EACH (output, own->outputs) {
		StudyOutput shared = *output;
		shared.settings.at = ARENA_COPY(&shareable->arena, output->settings.at, output->settings.count);
		shared.settings.count = 0;
		VEC_EACH (entry, output->settings) {
			shared.settings.at[shared.settings.count] = *entry;
			shared.settings.count += share_entry(shareable, &shared.settings.at[shared.settings.count]);
		}
		study_add_output(study, &shared, NULL);
	}
	return study;
}
