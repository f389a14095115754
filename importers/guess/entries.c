#include "importers/guess/entries.h"

#include "core/base/unicode.h"
#include "importers/guess/evidence.h"
#include "importers/guess/sift.h"
#include "importers/guess/vocabulary.h"
#include "importers/reading/pattern.h"

typedef struct Collector {
	Campaign *campaign;
	Arena *arena;
	const Settings *settings;
	Layout *layout; /* NULL without --layout */
	SeriesGroups groups;
	Map by_signature;
	NameList unmatched;
	size_t matched;
	Map where_names; /* the keys that --where names, and each with its values */
} Collector;

typedef struct NumberedEntry {
	NamedSeries entry;
	size_t index; /* in its group */
} NumberedEntry;

static const Record empty_folder = {.problem = "the folder holds no statistics"};

uint64_t file_fingerprint(const InputFile *file)
{
	enum { FEWEST_TELLING_RECORDS = 4 };
	uint64_t sum = 0;
	EACH (record, file->records,
	      file->record_count < FEWEST_TELLING_RECORDS || !is_table_kind(file->kind) ? 0 : file->record_count) {
		uint64_t hash = record_fingerprint(record);
		EACH (key, record->keys.at, record->keys.count)
			hash = hash_bytes(hash, key->value, strlen(key->value));
		sum += hash;
	}
	return sum;
}

static unsigned defined_roles(Keys keys)
{
	unsigned roles = 0;
	EACH (key, keys.at, keys.count)
		roles |= key->force == FORCE_DEFINES ? 1U << key->role : 0;
	return roles;
}

static Keys keys_joined(Arena *arena, Keys a, Keys b)
{
	if (!a.count || !b.count)
		return a.count ? a : b;
	Key *all = ARENA_NEW(arena, Key, a.count + b.count);
	memcpy(all, a.at, a.count * sizeof *all);
	memcpy(all + a.count, b.at, b.count * sizeof *all);
	return (Keys){all, a.count + b.count};
}

/* A trial's other files go with the one that matches. A template may also spell out an extension or the wrappers. */
static bool layout_matches_home(Layout *layout, const Home *home)
{
	if (layout_is_template(layout) && layout_matches(layout, home->path))
		return true;
	VEC_EACH (resident, home->files)
		if (layout_matches(layout, resident->file->path))
			return true;
	return false;
}

static bool names_all_levels(Keys keys)
{
	unsigned roles = 0;
	EACH (key, keys.at, keys.count)
		roles |= key->force && key->force != FORCE_QUALIFIES ? 1U << key->role : 0;
	return (roles & 7) == 7;
}

/* The keys that --layout gives in place of the path; false if it leaves the home aside. */
static bool apply_layout(Collector *collector, const Home *home, Keys own, Keys *keys)
{
	Arena *arena = collector->arena;
	*keys = (Keys){0};
	if (names_all_levels(own))
		return true;
	if (!layout_matches_home(collector->layout, home)) {
		VEC_EACH (resident, home->files)
			if (resident->file->kind != KIND_FOLDER)
				list_as_skipped(collector->campaign, resident->file->path, "--layout does not match it");
		if (home->files.at->file->kind != KIND_FOLDER)
			VEC_PUSH(arena, collector->unmatched, home->path);
		return false;
	}
	VEC(Key) given = {0};
	for (Role role = 0; role < ID_ROLES; role++)
		if (layout_has_group(collector->layout, role) && !(defined_roles(own) >> role & 1))
			VEC_PUSH(arena, given,
			         (Key){arena_printf(arena, "{%s}", role_name(role)),
			               text_printable(arena, layout_group(collector->layout, role)), role, FORCE_DEFINES});
	collector->matched += given.count > 0;
	*keys = (Keys){given.at, given.count};
	return true;
}

static bool is_wanted(Collector *collector, Keys keys)
{
	bool wanted = true;
	VEC_EACH (setting, collector->settings->entries)
		EACH (key, keys.at, setting->id == SETTING_WHERE ? keys.count : 0) {
			const char *name = key->name;
			if (column_named((NameList){&name, 1}, setting->key) < 0)
				continue;
			MapEntry *seen = map_entry(&collector->where_names, span_of(setting->key));
			NameList *values = seen->value = seen->value ? seen->value : ARENA_NEW(collector->arena, NameList, 1);
			if (!values->count || !text_equal(VEC_LAST(*values), key->value))
				VEC_PUSH(collector->arena, *values, key->value);
			Arena scratch = {0};
			wanted &= names_find(names_parse(&scratch, setting->value), key->value) >= 0;
			arena_free(&scratch);
		}
	return wanted;
}

/* A table whose keys never change is one trial, like any fuzzer's file. */
static bool open_keys_vary(const InputFile *file)
{
	Keys first = file->record_count ? file->records->keys : (Keys){0};
	EACH (record, file->records, file->record_count)
		for (size_t i = 0; i < MIN(record->keys.count, first.count); i++)
			if (first.at[i].force < FORCE_QUALIFIES && !text_equal(record->keys.at[i].value, first.at[i].value))
				return true;
	return false;
}

static SeriesGroup *group_for(Collector *collector, const InputFile *file, Keys keys)
{
	struct {
		uint8_t roles;
		bool is_results, lacks_own, has_bugs, is_keyed;
	} signature = {(uint8_t)defined_roles(keys), file->kind == KIND_RESULTS, is_table_kind(file->kind)};
	EACH (record, file->records, is_table_kind(file->kind) ? file->record_count : 0) {
		signature.lacks_own &= record->measurement || (!record->problem && !record->timeline && !record->totals);
		signature.has_bugs |= record->bugs && record->bugs->labelled;
	}
	signature.lacks_own &= file->kind == KIND_TABLE;
	/* One run of a config is a sheet like those with several. */
	bool melted = false;
	EACH (key, keys.at, keys.count)
		melted |= text_equal(key->name, "header");
	signature.is_keyed = (signature.roles & 7) != 7 && (melted || open_keys_vary(file));
	MapEntry *entry = map_entry(&collector->by_signature, (Span){(const char *)&signature, sizeof signature});
	if (!entry->value) {
		entry->value = ARENA_NEW(collector->arena, SeriesGroup, 1);
		VEC_PUSH(collector->arena, collector->groups, entry->value);
	}
	return entry->value;
}

static void write_key(Buffer *text, Keys keys)
{
	buffer_cut(text, 0);
	buffer_add_char(text, '\n');
	EACH (key, keys.at, keys.count)
		buffer_append(text, key->value, strlen(key->value) + 1);
}

/* The records of a home that have the same keys are one entry. */
static void add_home(Collector *collector, const Home *home)
{
	Arena *arena = collector->arena;
	const InputFile *first = home->files.at->file;
	Keys own = first->record_count ? first->records->keys : (Keys){0}, given = home->keys;
	if (collector->layout && !apply_layout(collector, home, own, &given))
		return;
	NameList path = home->parts;
	path.count = collector->layout ? 0 : path.count - home->defined;
	SeriesGroup *group = group_for(collector, first, keys_joined(arena, given, own));
	Map places = {0};
	Buffer text = {0};
	VEC_EACH (resident, home->files) {
		const InputFile *file = resident->file;
		uint64_t content = file_fingerprint(file);
		EACH (record, file->kind == KIND_FOLDER ? &empty_folder : file->records,
		      file->kind == KIND_FOLDER ? 1 : file->record_count) {
			if (!is_wanted(collector, record->keys))
				continue;
			write_key(&text, record->keys);
			MapEntry *place = map_entry(&places, span_of_buffer(&text));
			if (!place->value) {
				NumberedEntry numbered = {{path, home->outer, home->is_file && !home->defined,
				                           keys_joined(arena, given, record->keys), evidence_unknown(), home->path,
				                           file->kind == KIND_TABLE},
				                          group->entries.count};
				place->value = ARENA_COPY(arena, &numbered, 1);
				VEC_PUSH(NULL, group->entries, place->value);
			}
			NumberedEntry *numbered = place->value;
			evidence_add(arena, &numbered->entry.evidence, record, file->producer, content);
			VEC_PUSH(NULL, group->finds, (Find){record, resident, home, NULL, numbered->index});
		}
	}
	map_free(&places);
	buffer_free(&text);
}

static bool check_where(Collector *collector, Error *error)
{
	Campaign *campaign = collector->campaign;
	VEC_EACH (setting, collector->settings->entries) {
		if (setting->id != SETTING_WHERE)
			continue;
		NameList *values = map_get(&collector->where_names, setting->key),
		         wanted = names_parse(collector->arena, setting->value);
		if (!values)
			return error_set(error, "--where: no file has a column or key '%s'", setting->key);
		names_sort(values);
		VEC_EACH (value, wanted)
			if (names_search(*values, *value) < 0)
				return error_set(error, "--where: there is no %s '%s'; choose from %s", setting->key, *value,
				                 names_in_words(collector->arena, *values, 20));
		notice_add(collector->arena, &campaign->notices, SEVERITY_NOTE,
		           "only the trials whose %s is %s are read, of %zu values", setting->key, setting->value,
		           values->count);
	}
	return true;
}

static bool check_layout(Collector *collector, const char *text, HomeList homes, Error *error)
{
	Campaign *campaign = collector->campaign;
	NameList unmatched = collector->unmatched;
	if (unmatched.count && !collector->groups.count)
		return error_set(error, "no trials: --layout '%s' matches none of the paths, which look like %s", text,
		                 homes.at[0]->files.at->file->path) ||
		       error_code(error, CODE_NO_TRIALS);
	/* With --value, the layout is what picks the files. */
	if (unmatched.count && collector->settings->value_role == VALUE_NONE)
		notice_add(collector->arena, &campaign->notices, SEVERITY_WARNING,
		           "--layout does not match %zu trial%s, left aside: %s", unmatched.count, plural(unmatched.count),
		           names_in_words(collector->arena, unmatched, 3));
	if (!unmatched.count && !collector->matched && homes.count)
		notice_add(collector->arena, &campaign->notices, SEVERITY_WARNING,
		           "--layout has no effect, since the files themselves name what it gives; --column changes that");
	return true;
}

bool gather_entries(Campaign *campaign, HomeList homes, const Settings *settings, SeriesGroups *groups, Error *error)
{
	const char *text = settings_given(settings, SETTING_LAYOUT, NULL);
	Collector collector = {campaign, &campaign->arena, settings, text ? layout_new(text, error) : NULL};
	if (text && !collector.layout)
		return false;
	VEC_EACH (home, homes)
		add_home(&collector, *home);
	bool valid = (!text || layout_check_limit(collector.layout, error)) &&
	             (!homes.count || check_where(&collector, error)) &&
	             (!text || check_layout(&collector, text, homes, error));
	*groups = collector.groups;
	layout_free(collector.layout);
	map_free(&collector.by_signature);
	map_free(&collector.where_names);
	return valid;
}

void series_groups_free(SeriesGroups groups)
{
	VEC_EACH (group, groups) {
		free((*group)->entries.at);
		free((*group)->finds.at);
	}
}
