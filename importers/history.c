#include "importers/history.h"

#include "importers/guess/propose.h"
#include "importers/source/file_names.h"

/* How the series of a reading lie in the entries of the folder. */
typedef struct Entries {
	Arena arena;
	size_t depth;          /* the components of a path above its entry */
	const char **versions; /* of each series */
	NameList names;        /* of all, in order */
	bool are_files;
} Entries;

/* Empty where the path has no such component. */
static Span component_of(const char *path, size_t depth, bool *is_last)
{
	Span rest = span_of(path), part = {"", 0};
	for (size_t i = 0; i <= depth; i++)
		if (!span_next(&rest, '/', &part))
			return (Span){"", 0};
	*is_last = !rest.length;
	return part;
}

static const char *version_of(Arena *arena, const char *path, size_t depth, bool *is_file)
{
	Span part = component_of(path, depth, is_file);
	char *name = arena_span(arena, part.at, part.length);
	name[length_without_archive(name)] = 0;
	if (!*is_file)
		return name;
	name[length_without_compression(name)] = 0;
	char *dot = strrchr(name, '.');
	if (dot && dot > name && is_letter(dot[1]))
		*dot = 0;
	return name;
}

static bool share_component(const Reading *reading, size_t depth)
{
	bool is_last = false;
	Span first = component_of(reading->series.at->file->path, depth, &is_last);
	VEC_EACH (series, reading->series) {
		Span own = component_of(series->file->path, depth, &is_last);
		if (is_last || own.length != first.length || memcmp(own.at, first.at, own.length) != 0)
			return false;
	}
	return true;
}

/* Several sources are the entries themselves, and several runs part where the entries do. An archive may hold the
 * folder. */
static size_t depth_of_entries(const Reading *reading, NameList sources)
{
	size_t depth = 0;
	if (sources.count > 1 || reading->runs.count > 1) {
		while (share_component(reading, depth))
			depth++;
		return depth;
	}
	bool is_archive = length_without_archive(sources.at[0]) < strlen(sources.at[0]);
	return is_archive && share_component(reading, 1) ? 2 : 1;
}

static Entries entries_of(const Reading *reading, NameList sources)
{
	Entries entries = {.depth = depth_of_entries(reading, sources), .are_files = true};
	entries.versions = ARENA_NEW(&entries.arena, const char *, reading->series.count);
	for (size_t i = 0; i < reading->series.count; i++) {
		const SeriesReading *series = &reading->series.at[i];
		if (i && series->file == series[-1].file) {
			entries.versions[i] = entries.versions[i - 1];
			continue;
		}
		bool is_file = true;
		entries.versions[i] = version_of(reading->arena, series->file->path, entries.depth, &is_file);
		entries.are_files &= is_file;
		if (!i || !text_equal(entries.versions[i], entries.versions[i - 1]))
			VEC_PUSH(&entries.arena, entries.names, entries.versions[i]);
	}
	names_sort(&entries.names);
	return entries;
}

typedef struct Spread {
	size_t names;
	bool is_nested; /* each name occurs in one entry alone */
} Spread;

static Spread spread_of(const Reading *reading, const Entries *entries, Role role)
{
	Map homes = {0};
	Spread spread = {.is_nested = true};
	for (size_t i = 0; i < reading->series.count; i++) {
		MapEntry *entry = map_entry(&homes, span_of(reading->series.at[i].labels->name[role]));
		entry->value = entry->value ? entry->value : &entries->versions[i];
		spread.is_nested &= text_equal(*(const char **)entry->value, entries->versions[i]);
	}
	spread.names = homes.count;
	map_free(&homes);
	return spread;
}

/* The rest of a name such as "v3:afl" or "afl:v3"; NULL if the version is no part of it. */
static const char *without_version(Arena *arena, const char *name, const char *version)
{
	size_t length = strlen(version), rest = strlen(name) - MIN(strlen(name), length + 1);
	if (text_starts(name, version) && (!name[length] || name[length] == ':'))
		return name + length + (name[length] != 0);
	return rest && text_ends(name, version) && name[rest] == ':' ? arena_span(arena, name, rest) : NULL;
}

/* Whether the version is a part of every config's name, and not the whole of some. */
static bool configs_extend_versions(const Reading *reading, Entries *entries)
{
	bool any = false;
	for (size_t i = 0; i < reading->series.count; i++) {
		const char *rest =
		    without_version(&entries->arena, reading->series.at[i].labels->name[ROLE_CONFIG], entries->versions[i]);
		if (!rest)
			return false;
		any |= *rest != 0;
	}
	return any;
}

/* A replay beside the results goes by the configs as they are read. */
static bool has_entry_of_replays(const Reading *reading, const Entries *entries)
{
	Map fuzzed = {0};
	for (size_t i = 0; i < reading->series.count; i++)
		if (!reading->series.at[i].record->neutral || reading->series.at[i].run_record)
			map_add(&fuzzed, entries->versions[i]);
	bool has = fuzzed.count && fuzzed.count < entries->names.count;
	map_free(&fuzzed);
	return has;
}

static bool configs_are_versions(const Reading *reading, Entries *entries)
{
	size_t count = entries->names.count;
	Spread configs = spread_of(reading, entries, ROLE_CONFIG), targets = spread_of(reading, entries, ROLE_TARGET);
	if ((count == 1 && (entries->are_files || !reading->runs.count)) || has_entry_of_replays(reading, entries))
		return count > 1 || !configs_extend_versions(reading, entries);
	if (reading->doubtful || configs_extend_versions(reading, entries))
		return false;
	/* Names alone may be taken for targets because each version has its own binary, but a manifest is sure. */
	bool entries_are_targets = targets.is_nested && (configs.names > 1 || reading->runs.count);
	return count > 1 && (configs.is_nested || entries_are_targets);
}

/* The columns that make the entries configs; NULL where a manifest or the user has given the roles. */
static const char *config_columns(Arena *arena, const Reading *reading, const Entries *entries,
                                  const Settings *settings)
{
	if (reading->runs.count || settings_given(settings, SETTING_LAYOUT, NULL) || chosen_column(settings, ROLE_CONFIG))
		return NULL;
	const char *level = entries->are_files ? "file" : arena_printf(arena, "path:%zu", entries->depth + 1);
	Keys keys = reading->series.at->record->keys;
	EACH (key, keys.at, keys.count)
		if (key->role == ROLE_CONFIG && key->force >= FORCE_NAME)
			return arena_printf(arena, "%s+%s", key->name, level);
	return level;
}

/* Frees settings that the reading may quote. */
static void give_over(Reading *reading, Settings *settings)
{
	arena_adopt(reading->arena, &settings->arena);
	settings_free(settings);
}

/* Dates and numbers look like trials, so the solver is told that they are not. */
static void propose_anew(Reading *reading, const Inventory *inventory, const Entries *entries, const Settings *settings)
{
	const char *columns = config_columns(reading->arena, reading, entries, settings);
	if (!columns)
		return;
	Settings *told = settings_copy(settings);
	Reading anew = {reading->arena};
	settings_put(told, (SettingEntry){SETTING_COLUMN, role_name(ROLE_CONFIG), columns}, NULL);
	if (propose_reading(&anew, inventory->files, told, NULL) && anew.series.count == reading->series.count) {
		Reading first = *reading;
		*reading = anew;
		anew = first;
	}
	free(anew.series.at);
	give_over(reading, told);
}

static const char *inner_config(Arena *arena, const SeriesReading *series, const char *version)
{
	const char *name = series->labels->name[ROLE_CONFIG], *rest = without_version(arena, name, version);
	return rest ? rest : name;
}

/* --configs names versions, or else what ran within each. */
static void keep_chosen_configs(Reading *reading, Entries *entries, NameList chosen)
{
	NameList inner = {0};
	for (size_t i = 0; i < reading->series.count; i++)
		VEC_PUSH(&entries->arena, inner, inner_config(&entries->arena, &reading->series.at[i], entries->versions[i]));
	VEC_EACH (name, chosen)
		if (names_search(entries->names, *name) >= 0 || names_find(inner, *name) < 0)
			return;
	size_t kept = 0;
	for (size_t i = 0; i < inner.count; i++)
		if (names_find(chosen, inner.at[i]) >= 0) {
			entries->versions[kept] = entries->versions[i];
			reading->series.at[kept++] = reading->series.at[i];
		}
	reading->series.count = kept;
	notice_add(reading->arena, &reading->notices, SEVERITY_NOTE, "of each version, only the trials of %s are read",
	           names_in_words(reading->arena, chosen, 4));
	VEC_LAST(reading->notices).code = CODE_CONFIGS_CHOSEN;
}

/* Empty unless some version has several. */
static NameList rival_configs(const Reading *reading, Entries *entries)
{
	Map firsts = {0}, seen = {0};
	NameList all = {0};
	bool several = false;
	for (size_t i = 0; i < reading->series.count; i++) {
		const char *config = inner_config(&entries->arena, &reading->series.at[i], entries->versions[i]);
		MapEntry *first = map_entry(&firsts, span_of(entries->versions[i]));
		first->value = first->value ? first->value : arena_string(&entries->arena, config);
		several |= !text_equal(first->value, config);
		if (map_add(&seen, config))
			VEC_PUSH(&entries->arena, all, config);
	}
	map_free(&firsts);
	map_free(&seen);
	return several ? all : (NameList){0};
}

/* Configs that ran side by side must not be pooled, so each is followed as a target of its own. */
static void relabel(Reading *reading, Entries *entries)
{
	Arena *arena = reading->arena;
	NameList rivals = rival_configs(reading, entries);
	for (size_t i = 0; i < reading->series.count; i++) {
		SeriesReading *series = &reading->series.at[i];
		Labels *labels = ARENA_COPY(arena, series->labels, 1);
		if (rivals.count)
			labels->name[ROLE_TARGET] = arena_printf(arena, "%s:%s", inner_config(arena, series, entries->versions[i]),
			                                         labels->name[ROLE_TARGET]);
		labels->name[ROLE_CONFIG] = entries->versions[i];
		series->labels = labels;
	}
	if (rivals.count)
		notice_add(arena, &reading->notices, SEVERITY_NOTE,
		           "the versions hold the configs %s, which are followed apart, as CONFIG:TARGET; --configs picks one",
		           names_in_words(arena, rivals, 4));
	reading->rests_on_names = true;
}

/* A night that left nothing must not pass for one that was never run. */
static void warn_of_empty_versions(Reading *reading, FileList files, Entries *entries)
{
	NameList empty = {0};
	VEC_EACH (file, files) {
		bool is_file = true;
		const char *version = version_of(&entries->arena, (*file)->path, entries->depth, &is_file);
		if ((!is_file || (*file)->format || (*file)->is_unread) && !is_hidden_name(version) && *version &&
		    names_search(entries->names, version) < 0)
			VEC_PUSH(&entries->arena, empty, version);
	}
	names_sort(&empty);
	if (empty.count)
		notice_add(reading->arena, &reading->notices, SEVERITY_WARNING,
		           "no trial was read from %s, which the history therefore lacks; `fuzzstat table sources` says why",
		           names_in_words(reading->arena, empty, 4));
}

static void find_versions(Reading *reading, const Inventory *inventory, const Settings *settings, NameList chosen)
{
	Entries entries = entries_of(reading, inventory->source_names);
	if (configs_are_versions(reading, &entries)) {
		if (spread_of(reading, &entries, ROLE_CONFIG).is_nested && entries.names.count > 1)
			warn_of_empty_versions(reading, inventory->files, &entries);
		arena_free(&entries.arena);
		return;
	}
	if (reading->doubtful || !configs_extend_versions(reading, &entries)) {
		propose_anew(reading, inventory, &entries, settings);
		arena_free(&entries.arena);
		entries = entries_of(reading, inventory->source_names);
	}
	warn_of_empty_versions(reading, inventory->files, &entries);
	if (chosen.count)
		keep_chosen_configs(reading, &entries, chosen);
	relabel(reading, &entries);
	arena_free(&entries.arena);
}

bool propose_history(Reading *reading, const Inventory *inventory, const Settings *settings, Error *error)
{
	/* --configs may name what ran within a version, so it is no evidence of what the configs are. */
	Settings *own = settings_copy(settings);
	settings_put(own, (SettingEntry){.id = SETTING_CONFIGS}, NULL);
	bool proposed = propose_reading(reading, inventory->files, own, error);
	if (proposed && reading->series.count)
		find_versions(reading, inventory, own, settings->configs);
	give_over(reading, own);
	return proposed;
}
