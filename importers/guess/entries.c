#include "importers/guess/entries.h"

#include "core/base/unicode.h"
#include "importers/guess/evidence.h"
#include "importers/guess/meaning.h"
#include "importers/guess/sift.h"
#include "importers/guess/statements.h"
#include "importers/reading/pattern.h"
#include "importers/reading/table_reading.h"

typedef struct Collector {
	Reading *reading;
	Arena *arena;
	const Settings *settings;
	Layout *layout; /* NULL without --layout */
	SeriesGroups groups;
	Map by_signature;
	NameList unmatched;
	size_t matched;
	bool has_where;
	Map conditions; /* of --where, by the name of a key */
} Collector;

typedef struct NumberedEntry {
	NamedSeries entry;
	size_t index; /* in its group */
} NumberedEntry;

static const Record empty_folder = {.problem = "the folder holds no statistics"};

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
	if (names_all_levels(own) && !layout_has_factors(collector->layout))
		return true;
	if (!layout_matches_home(collector->layout, home)) {
		VEC_EACH (resident, home->files)
			if (resident->file->kind != KIND_FOLDER)
				reading_skip(collector->reading, resident->file->path, "--layout does not match it");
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
	FactList levels = layout_levels(arena, collector->layout);
	VEC_EACH (level, levels)
		VEC_PUSH(arena, given,
		         (Key){arena_printf(arena, "{" FACTOR_PREFIX "%s}", level->name), level->value, ROLE_NONE});
	collector->matched += given.count > 0;
	*keys = (Keys){given.at, given.count};
	return true;
}

/* A file's own columns have been seen to. */
static bool is_wanted(Collector *collector, const InputFile *file, Keys keys)
{
	bool wanted = true;
	EACH (key, keys.at, keys.count) {
		MapEntry *entry = map_entry(&collector->conditions, span_of(key->name));
		if (!entry->value) {
			ConditionList conditions =
			    conditions_for(collector->arena, collector->settings, (NameList){&(const char *){key->name}, 1});
			entry->value = ARENA_COPY(collector->arena, &conditions, 1);
		}
		VEC_EACH (condition, *(ConditionList *)entry->value) {
			bool is_column = false;
			VEC_EACH (tally, file->where)
				is_column |= text_equal(tally->key, condition->tally.key);
			wanted &= is_column || condition_admits(collector->arena, condition, span_of(key->value));
		}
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
		melted |= text_equal(key->name, HEADER_KEY);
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
			if (collector->has_where && !is_wanted(collector, file, record->keys))
				continue;
			write_key(&text, record->keys);
			MapEntry *place = map_entry(&places, span_of_buffer(&text));
			if (!place->value) {
				NumberedEntry numbered = {{path, home->outer, home->is_file && !home->defined,
				                           keys_joined(arena, given, record->keys), evidence_unknown(), home->path,
				                           file->kind != KIND_RESULTS && !home->keys.count, file->kind == KIND_TABLE},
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

static bool check_layout(Collector *collector, const char *text, HomeList homes, Error *error)
{
	Reading *reading = collector->reading;
	NameList unmatched = collector->unmatched;
	if (unmatched.count && !collector->groups.count)
		return error_set(error, "no trials: --layout '%s' matches none of the paths, which look like %s", text,
		                 homes.at[0]->files.at->file->path) ||
		       error_code(error, CODE_NO_TRIALS);
	/* With --value, the layout is what picks the files. */
	if (unmatched.count && collector->settings->value_role == VALUE_NONE)
		notice_add(collector->arena, &reading->notices, SEVERITY_WARNING,
		           "--layout does not match %zu trial%s, left aside: %s", unmatched.count, plural(unmatched.count),
		           names_in_words(collector->arena, unmatched, 3));
	const char *cause = "the files themselves name what it gives";
	return unmatched.count || collector->matched || !homes.count ||
	       warn_if_stored(reading, collector->settings, SETTING_LAYOUT, NULL, cause) ||
	       error_set(error, "--layout has no effect, since %s; leave it out, or choose other names with --column",
	                 cause);
}

bool gather_entries(Reading *reading, HomeList homes, const Settings *settings, SeriesGroups *groups,
                    WhereTallies *where, Error *error)
{
	const char *text = settings_given(settings, SETTING_LAYOUT, NULL);
	Collector collector = {reading, reading->arena, settings, text ? layout_new(text, error) : NULL};
	if (text && !collector.layout)
		return false;
	VEC_EACH (setting, settings->entries)
		collector.has_where |= setting->id == SETTING_WHERE;
	VEC_EACH (home, homes)
		add_home(&collector, *home);
	EACH (entry, collector.conditions.entries, collector.conditions.capacity)
		if (entry->value)
			VEC_EACH (condition, *(ConditionList *)entry->value)
				VEC_PUSH(reading->arena, *where, condition->tally);
	bool valid = (!text || layout_check_limit(collector.layout, error)) &&

	             (!text || check_layout(&collector, text, homes, error));
	*groups = collector.groups;
	layout_free(collector.layout);
	map_free(&collector.by_signature);
	map_free(&collector.conditions);
	return valid;
}

void series_groups_free(SeriesGroups groups)
{
	VEC_EACH (group, groups) {
		free((*group)->entries.at);
		free((*group)->finds.at);
	}
}
