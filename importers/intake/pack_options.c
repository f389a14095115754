#include "importers/intake/pack_options.h"

#include "importers/reading/pattern.h"

/* Those that say what the files mean, and not which of the results to look at. */
static bool is_carried(SettingId id)
{
	return id < SETTING_COUNT && text_among(setting_specs[id].name, "layout column header decimal step value line");
}

static bool names_factors(const Settings *settings)
{
	const char *pattern = settings_given(settings, SETTING_LAYOUT, NULL);
	Layout *layout = pattern ? layout_new(pattern, NULL) : NULL;
	bool has_any = layout && layout_has_factors(layout);
	layout_free(layout);
	return has_any || settings_given(settings, SETTING_COLUMN, role_name(ROLE_FACTOR));
}

/* A line for each: its name, key and value, with tabs between. No setting holds a control character. */
void pack_options_offer(const ReadOptions *options)
{
	if (!options->tap || !names_factors(options->settings))
		return;
	Buffer text = {0};
	VEC_EACH (entry, options->settings->entries)
		if (is_carried(entry->id))
			buffer_printf(&text, "%s\t%s\t%s\n", setting_specs[entry->id].name, entry->key ? entry->key : "",
			              entry->value);
	Span content = span_of_buffer(&text);
	options->tap(options->tap_context, PACK_OPTIONS, &content, NULL);
	buffer_free(&text);
}

static bool put_line(Settings *settings, Span line)
{
	Arena *arena = &settings->arena;
	Span name, key;
	if (!span_next(&line, '\t', &name) || !span_next(&line, '\t', &key))
		return false;
	SettingId id = setting_named(arena_span(arena, name.at, name.length));
	return is_carried(id) && setting_specs[id].keyed == (key.length > 0) &&
	       settings_put(settings,
	                    (SettingEntry){id, key.length ? arena_span(arena, key.at, key.length) : NULL,
	                                   line.length ? arena_span(arena, line.at, line.length) : "", .from_study = true},
	                    NULL);
}

/* Whether it has a say in what the configs are. */
static bool shapes_configs(const SettingEntry *entry)
{
	return entry->id == SETTING_LAYOUT || (entry->id == SETTING_COLUMN && (role_named(entry->key) == ROLE_FACTOR ||
	                                                                       role_named(entry->key) == ROLE_CONFIG));
}

static bool states_configs(const Settings *settings)
{
	VEC_EACH (entry, settings->entries)
		if (shapes_configs(entry))
			return true;
	return false;
}

/* Half of one design and half of another would be neither. */
static void add_open(Settings *settings, const Settings *packed)
{
	bool is_stated = states_configs(settings);
	VEC_EACH (entry, packed->entries)
		if (!settings_given(settings, entry->id, entry->key) && !(is_stated && shapes_configs(entry)))
			settings_put(settings, *entry, NULL);
}

/* What is read may quote them, so they last as long as the batch. */
static const Settings *kept_in(Arena *arena, Settings *settings)
{
	arena_adopt(arena, &settings->arena);
	const Settings *kept = ARENA_COPY(arena, settings, 1);
	free(settings);
	return kept;
}

void pack_options_take(Intake *intake, const char *path, Stream *content)
{
	Arena *arena = &intake->batch->arena;
	const ReadOptions *outer = intake->options;
	const Span text = stream_peek(content, HEAD_BYTES);
	Settings *packed = settings_new(), *joined = settings_copy(outer->settings);
	bool is_sound = true;
	for (Span rest = text, line; span_next(&rest, '\n', &line);)
		is_sound &= !line.length || put_line(packed, line);
	if (!is_sound)
		intake_damage(intake, path, "the pack's options are damaged, or of a newer fuzzstat");
	add_open(joined, packed);
	ReadOptions *inner = ARENA_COPY(arena, outer, 1);
	inner->settings = kept_in(arena, joined);
	intake->options = inner;
	VEC_PUSH(arena, intake->batch->packed, kept_in(arena, packed));
	if (outer->tap)
		outer->tap(outer->tap_context, path, &text, NULL);
}

void pack_options_add(Settings *settings, BatchList batches)
{
	VEC_EACH (batch, batches)
		VEC_EACH (packed, (*batch)->packed)
			add_open(settings, *packed);
}

bool pack_options_conflict(const Settings *settings, BatchList batches)
{
	const Settings *first = NULL;
	if (states_configs(settings))
		return false;
	VEC_EACH (batch, batches)
		VEC_EACH (packed, (*batch)->packed) {
			first = first ? first : *packed;
			VEC_EACH (entry, (*packed)->entries)
				if (shapes_configs(entry) && !text_equal(entry->value, settings_given(first, entry->id, entry->key)))
					return true;
		}
	return false;
}
