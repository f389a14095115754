#include "core/model/settings.h"

#include "core/base/suggest.h"
#include "core/base/unicode.h"
#include "core/model/role.h"

_Static_assert(sizeof(Family) == sizeof(int), "choices are stored as int");

static bool parse_value(Settings *settings, SettingId id, const char *text, Error *error)
{
	const SettingSpec *spec = &setting_specs[id];
	if (!spec->choices)
		return !spec->parse || spec->parse(settings, text, error);
	NameList choices = names_split(&settings->arena, spec->choices, ' ');
	int index = (int)names_find(choices, text);
	if (index < 0)
		return error_set(error, "%s", names_suggest(&settings->arena, choices, text));
	memcpy((char *)settings + spec->offset, &index, sizeof index);
	return true;
}

static void derive(Settings *settings)
{
	parse_value(settings, SETTING_PRESET, settings_text(settings, SETTING_PRESET), NULL);
	settings->preset = presets[settings->preset_id];
	for (SettingId id = 0; id < SETTING_COUNT; id++)
		parse_value(settings, id, settings_text(settings, id), NULL);
	if (settings->preset.has_own_test && !settings_given(settings, SETTING_TEST, NULL))
		settings->test = settings->preset.test;
}

Settings *settings_new(void)
{
	Settings *settings = NEW(Settings, 1);
	derive(settings);
	return settings;
}

static void append(Settings *settings, SettingEntry entry)
{
	entry.key = arena_string(&settings->arena, entry.key);
	entry.value = arena_string(&settings->arena, entry.value);
	VEC_PUSH(&settings->arena, settings->entries, entry);
}

Settings *settings_copy(const Settings *settings)
{
	Settings *copy = NEW(Settings, 1);
	VEC_EACH (entry, settings->entries)
		append(copy, *entry);
	derive(copy);
	return copy;
}

void settings_free(Settings *settings)
{
	if (settings)
		arena_free(&settings->arena);
	free(settings);
}

SettingId setting_named(const char *name)
{
	SettingId id = 0;
	while (id < SETTING_COUNT && !text_equal(setting_specs[id].name, name))
		id++;
	return id;
}

static SettingEntry *find_entry(const Settings *settings, SettingId id, const char *key)
{
	VEC_EACH (entry, settings->entries)
		if (entry->id == id && text_equal(entry->key, key))
			return entry;
	return NULL;
}

static bool check_entry(SettingEntry entry, Error *error)
{
	const SettingSpec *spec = &setting_specs[entry.id];
	if (spec->keyed != (entry.key && *entry.key) || (spec->keyed && !*entry.value && entry.id != SETTING_EXCLUDE))
		return error_set(error, "--%s takes %s", spec->name, spec->argument ? spec->argument : spec->choices);
	if (entry.id == SETTING_COLUMN && role_named(entry.key) == ROLE_NONE)
		return error_set(error, "--column knows no role '%s': name %s", entry.key, spec->help);
	Settings trial = {0};
	Error cause;
	bool valid = parse_value(&trial, entry.id, entry.value, &cause);
	arena_free(&trial.arena);
	return valid || error_set(error, "--%s cannot be '%s': %s", spec->name, entry.value, cause.message);
}

bool settings_put(Settings *settings, SettingEntry entry, Error *error)
{
	/* Names are made printable when they are read, so these must be too. */
	if (entry.key)
		entry.key = text_printable(&settings->arena, span_of(entry.key));
	if (entry.value) {
		entry.value = text_printable(&settings->arena, span_of(entry.value));
		if (!check_entry(entry, error))
			return false;
	}
	SettingEntry *old = find_entry(settings, entry.id, entry.key);
	if (old && entry.value) {
		*old = entry;
	} else if (old) {
		memmove(old, old + 1, (size_t)(&VEC_LAST(settings->entries) - old) * sizeof *old);
		settings->entries.count--;
	} else if (entry.value) {
		append(settings, entry);
	}
	if (!setting_specs[entry.id].keyed)
		derive(settings);
	return true;
}

/* Either name may hold an =. The one between them is the last that is outside brackets and not written as \=. */
static const char *old_name_end(const char *text)
{
	const char *end = NULL, *bracketed = NULL;
	int depth = 0;
	for (const char *at = text; *at; at++) {
		depth += (strchr("([{", *at) != NULL) - (depth && strchr(")]}", *at));
		if (*at == '=' && (at == text || at[-1] != '\\'))
			*(depth ? &bracketed : &end) = at;
	}
	return end ? end : bracketed;
}

static const char *with_signs_as(Arena *arena, const char *text, const char *from, const char *to)
{
	Buffer result = {0};
	for (const char *sign; (sign = strstr(text, from)); text = sign + strlen(from))
		buffer_printf(&result, "%.*s%s", (int)(sign - text), text, to);
	buffer_add(&result, text);
	return buffer_finish(&result, arena);
}

/* Where the key of a keyed option ends, or NULL. */
static const char *key_end(SettingId id, const char *text)
{
	if (id == SETTING_COLUMNS) {
		const char *end = text + strcspn(text, ":=,");
		return *end == ':' ? end : NULL;
	}
	/* A config or a target may have = in its name, so the reason starts after the id's second slash. */
	for (int slashes = 0; id == SETTING_EXCLUDE && slashes < 2 && strchr(text, '/'); slashes++)
		text = strchr(text, '/') + 1;
	return id == SETTING_RENAME ? old_name_end(text) : id == SETTING_MACRO ? strrchr(text, '=') : strchr(text, '=');
}

bool settings_set(Settings *settings, SettingId id, const char *text, Error *error)
{
	SettingEntry entry = {.id = id, .value = text};
	if (!setting_specs[id].keyed) {
		if (!*text && !*setting_specs[id].fallback)
			entry.value = NULL;
		return settings_put(settings, entry, error);
	}
	const char *end = key_end(id, text);
	if (end) {
		entry.key = arena_span(&settings->arena, text, (size_t)(end - text));
		entry.value = id == SETTING_RENAME ? with_signs_as(&settings->arena, end + 1, "\\=", "=") : end + 1;
	} else if (id == SETTING_COLUMNS) {
		entry.key = "summary";
	} else {
		entry.key = text;
		entry.value = "";
	}
	const char *earlier = id == SETTING_COLUMN ? settings_given(settings, id, entry.key) : NULL;
	if (earlier && role_repeats(role_named(entry.key)) && *entry.value)
		entry.value = arena_printf(&settings->arena, "%s,%s", earlier, entry.value);
	return settings_put(settings, entry, error);
}

bool settings_typed(const Settings *settings, SettingId id, const char *key)
{
	const SettingEntry *entry = find_entry(settings, id, key);
	return entry && !entry->from_study;
}

const char *settings_given(const Settings *settings, SettingId id, const char *key)
{
	const SettingEntry *entry = find_entry(settings, id, key);
	return entry ? entry->value : NULL;
}

const char *settings_text(const Settings *settings, SettingId id)
{
	const char *given = settings_given(settings, id, NULL);
	if (given)
		return given;
	return id == SETTING_FAMILY && settings->preset.family ? settings->preset.family : setting_specs[id].fallback;
}

bool settings_preset_decides(const Settings *settings, SettingId id)
{
	return (id == SETTING_FAMILY && settings->preset.family) || (id == SETTING_TEST && settings->preset.has_own_test);
}

const char *setting_argument(Arena *arena, const SettingEntry *entry)
{
	if (!entry->key || !*entry->value)
		return entry->key ? entry->key : entry->value;
	const char *text =
	    arena_printf(arena, "%s%c%s", entry->key, entry->id == SETTING_COLUMNS ? ':' : '=', entry->value);
	if (entry->id == SETTING_RENAME && old_name_end(text) != text + strlen(entry->key))
		return arena_printf(arena, "%s=%s", entry->key, with_signs_as(arena, entry->value, "=", "\\="));
	return text;
}

const char *settings_printed_name(const Settings *settings, const char *name)
{
	const char *printed = settings_given(settings, SETTING_RENAME, name);
	return printed ? printed : name;
}

static bool lacks_some(const Settings *settings, const Settings *other, Reach least)
{
	VEC_EACH (entry, other->entries)
		if (setting_specs[entry->id].reach >= least &&
		    !text_equal(settings_given(settings, entry->id, entry->key), entry->value))
			return true;
	return false;
}

bool settings_differ(const Settings *a, const Settings *b, Reach least)
{
	return lacks_some(a, b, least) || lacks_some(b, a, least);
}

void settings_apply_changes(Settings *settings, const Settings *before, const Settings *after)
{
	VEC_EACH (entry, before->entries)
		if (!settings_given(after, entry->id, entry->key))
			settings_put(settings, (SettingEntry){.id = entry->id, .key = entry->key}, NULL);
	VEC_EACH (entry, after->entries)
		if (!text_equal(settings_given(before, entry->id, entry->key), entry->value))
			settings_put(settings, *entry, NULL);
}

const char *setting_choice(Arena *arena, SettingId id, int index)
{
	NameList choices = names_split(arena, setting_specs[id].choices, ' ');
	return choices.at[(size_t)index % choices.count];
}
