#include "core/assemble/assemble.h"

#include "core/assemble/reported_bugs.h"
#include "core/assemble/spellings.h"
#include "core/assemble/trial.h"
#include "core/assemble/variants.h"

static int by_labels(const char *const *a, const char *const *b)
{
	static const Role levels[] = {ROLE_TARGET, ROLE_CONFIG, ROLE_TRIAL};
	int order = 0;
	for (size_t i = 0; i < COUNT_OF(levels) && !order; i++)
		order = a[levels[i]] == b[levels[i]] ? 0 : text_order(a[levels[i]], b[levels[i]]);
	return order;
}

static int by_place(const void *a, const void *b)
{
	const Placement *first = a, *second = b;
	int order = by_labels(first->label, second->label);
	if (!order)
		order = ORDER(first->origin, second->origin);
	if (!order)
		order = text_order(first->home, second->home);
	if (!order)
		order = text_order(first->file, second->file);
	return order ? order : ORDER(first->record, second->record);
}

static int by_name(const void *a, const void *b)
{
	const Trial *first = a, *second = b;
	int order = by_labels(first->label, second->label);
	return order ? order : text_order(first->id_as_read, second->id_as_read);
}

static const char *id_of(Arena *arena, const Trial *trial)
{
	const char *parts[] = {trial->label[ROLE_CONFIG], trial->label[ROLE_TARGET], trial->label[ROLE_TRIAL]};
	return names_join(arena, (NameList){parts, COUNT_OF(parts)}, "/");
}

static bool check_renames(Campaign *campaign, const Settings *settings, Error *error)
{
	VEC_EACH (entry, settings->entries) {
		bool found = entry->id != SETTING_RENAME;
		VEC_EACH (trial, campaign->trials)
			found = found || text_equal(trial->label_as_read[ROLE_CONFIG], entry->key) ||
			        text_equal(trial->label_as_read[ROLE_TARGET], entry->key) ||
			        (trial->bugs.labelled && bug_log_find(&trial->bugs, entry->key));
		if (!found && !entry->from_study)
			return error_set(error, "--rename: no config, target or bug is called '%s'; ids look like %s", entry->key,
			                 campaign->trials.at[0].id_as_read);
		if (!found)
			notice_add(&campaign->arena, &campaign->notices, SEVERITY_WARNING,
			           "the study renames %s, but nothing is called that", entry->key);
	}
	return true;
}

static const char *new_name(Campaign *campaign, const Settings *settings, const char *name)
{
	VEC_EACH (respelling, campaign->respellings)
		if (text_equal(respelling->name, name))
			return respelling->value;
	const char *printed = settings_printed_name(settings, name);
	return printed == name ? name : arena_string(&campaign->arena, printed);
}

/* Trials that come to share an id are kept apart by the names that they had. */
static void rename_trials(Campaign *campaign, const Settings *settings)
{
	Arena *arena = &campaign->arena;
	bool renamed = false;
	VEC_EACH (trial, campaign->trials)
		EACH (label, trial->label, ROLE_TRIAL) {
			const char *printed = new_name(campaign, settings, *label);
			renamed |= printed != *label;
			*label = printed;
		}
	VEC_SORT(campaign->trials, by_name);
	if (!renamed)
		return;
	Trial *trials = campaign->trials.at;
	for (size_t start = 0, end = 0; start < campaign->trials.count; start = end) {
		while (end < campaign->trials.count && !by_labels(trials[start].label, trials[end].label))
			end++;
		EACH (trial, trials + start, end - start) {
			NameList old = names_split(arena, trial->id_as_read, '/'), parts = {0};
			for (size_t level = 0; level < ROLE_TRIAL && level < old.count && end - start > 1; level++)
				if (!text_equal(old.at[level], trial->label[level]))
					VEC_PUSH(arena, parts, old.at[level]);
			VEC_PUSH(arena, parts, trial->label[ROLE_TRIAL]);
			trial->label[ROLE_TRIAL] = names_join(arena, parts, ":");
			trial->id = id_of(arena, trial);
		}
	}
	VEC_SORT(campaign->trials, by_name);
}

static Coverage *own_coverage(Trial *trial)
{
	return trial->coverages.count && text_equal(trial->coverages.at->measurement, OWN_MEASUREMENT) ? trial->coverages.at
	                                                                                               : NULL;
}

static bool counts_in(Trial *trial, Unit unit)
{
	return own_coverage(trial) && text_equal(own_coverage(trial)->unit, unit);
}

static const char *given_map_size(Arena *arena, const Settings *settings, const Trial *trial)
{
	const char *given = settings_given(settings, SETTING_MAP_SIZE, trial->label[ROLE_CONFIG]);
	return given ? given
	             : settings_given(settings, SETTING_MAP_SIZE,
	                              arena_span(arena, trial->id_as_read, strcspn(trial->id_as_read, "/")));
}

static bool check_map_sizes(Campaign *campaign, const Settings *settings, Error *error)
{
	Arena *arena = &campaign->arena;
	VEC_EACH (entry, settings->entries) {
		if (entry->id != SETTING_MAP_SIZE)
			continue;
		bool found = false, used = false;
		VEC_EACH (trial, campaign->trials)
			if (given_map_size(arena, settings, trial) == entry->value) {
				found = true;
				used |= counts_in(trial, UNIT_MAP_PERCENT);
			}
		if (!found && !entry->from_study)
			return error_set(error, "--map-size: there is no config '%s'; ids look like %s", entry->key,
			                 campaign->trials.at[0].id);
		if (!used)
			notice_add(arena, &campaign->notices, SEVERITY_WARNING,
			           "--map-size has no effect on %s, which has no trial that counts a percentage of the map",
			           entry->key);
	}
	return true;
}

/* That is an estimate, so it is made only where shares cannot be compared as they are, or the user gave the size. */
static void convert_shares(Campaign *campaign, const Settings *settings, Trial *trials, size_t count)
{
	bool needed = false;
	size_t converted = 0;
	Extent sizes = no_extent();
	EACH (trial, trials, count) {
		needed |= counts_in(trial, UNIT_EDGES);
		if (!counts_in(trial, UNIT_MAP_PERCENT))
			continue;
		const char *given = given_map_size(&campaign->arena, settings, trial);
		trial->map_size = given ? strtod(given, NULL) : trial->map_size;
		needed |= given != NULL;
		extent_add(&sizes, trial->map_size);
	}
	if (!needed && !(sizes.low < sizes.high))
		return;
	EACH (trial, trials, count) {
		if (!counts_in(trial, UNIT_MAP_PERCENT) || !known(trial->map_size))
			continue;
		Coverage *own = own_coverage(trial);
		own->curve.series = series_transformed(&campaign->arena, own->curve.series, 0, trial->map_size / 100);
		own->curve.at_end = round(own->curve.at_end * trial->map_size / 100);
		own->unit = UNIT_EDGES;
		converted++;
	}
	if (converted)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_NOTE,
		           "%s: %zu trial%s with a percentage of the map, which is converted to edges to within 0.005%% of "
		           "the map's size",
		           trials->label[ROLE_TARGET], converted, plural(converted));
}

static void list_names(Campaign *campaign, const Settings *settings)
{
	Arena *arena = &campaign->arena;
	Trial *trials = campaign->trials.at;
	Map seen = {0};
	for (size_t start = 0, end = 0; start < campaign->trials.count; start = end) {
		for (; end < campaign->trials.count &&
		       text_equal(trials[end].label[ROLE_TARGET], trials[start].label[ROLE_TARGET]);
		     end++) {
			if (end == start || !text_equal(trials[end].label[ROLE_CONFIG], trials[end - 1].label[ROLE_CONFIG]))
				VEC_PUSH(arena, campaign->configs, trials[end].label[ROLE_CONFIG]);
			VEC_EACH (coverage, trials[end].coverages) {
				if (map_add(&seen, coverage->measurement))
					VEC_PUSH(arena, campaign->measurements, coverage->measurement);
				campaign->has_source_coverage |= coverage->reach != NULL;
			}
			VEC_EACH (timing, trials[end].bug_timings) {
				if (map_add(&seen, timing->measurement))
					VEC_PUSH(arena, campaign->measurements, timing->measurement);
				if (trials[end].bugs.labelled && map_add(&seen, OWN_MEASUREMENT))
					VEC_PUSH(arena, campaign->measurements, OWN_MEASUREMENT);
			}
			campaign->interim |= trials[end].running;
		}
		VEC_PUSH(arena, campaign->targets, trials[start].label[ROLE_TARGET]);
		convert_shares(campaign, settings, trials + start, end - start);
		reported_bugs_adopt(campaign, trials + start, end - start);
	}
	map_free(&seen);
	names_sort(&campaign->configs);
	names_sort(&campaign->measurements);
}

static void note_pooling(Campaign *campaign, BundleList bundles)
{
	Arena *arena = &campaign->arena;
	NameList origins = {0};
	const Bundle *example = NULL;
	VEC_EACH (bundle, bundles)
		if (bundle->origin) {
			VEC_PUSH(arena, origins, bundle->origin);
			example = example ? example : bundle;
		}
	names_sort(&origins);
	if (example)
		notice_add(arena, &campaign->notices, SEVERITY_NOTE,
		           "%s hold trials of the same configs and targets, which are pooled under names such as %s",
		           names_in_words(arena, origins, 4), example->name);
}

enum { TRIALS_PER_ITEM = 64 };

typedef struct Assembling {
	BundleList bundles;
	Trial *trials;
	Assembly *items;
} Assembling;

static void assemble_item(void *context, size_t item)
{
	const Assembling *all = context;
	Assembly *assembly = &all->items[item];
	for (size_t i = item * TRIALS_PER_ITEM; i < MIN((item + 1) * TRIALS_PER_ITEM, all->bundles.count); i++) {
		Trial *trial = &all->trials[i];
		*trial = trial_assemble(assembly, &all->bundles.at[i]);
		trial->id = trial->id_as_read = id_of(&assembly->arena, trial);
		memcpy(trial->label_as_read, trial->label, sizeof trial->label);
		VEC_EACH (part, all->bundles.at[i].parts)
			if ((*part)->variant)
				trial->variant = (*part)->variant;
	}
}

static void assemble_trials(Campaign *campaign, BundleList bundles, Workers workers)
{
	size_t items = (bundles.count + TRIALS_PER_ITEM - 1) / TRIALS_PER_ITEM;
	Assembling all = {bundles, ARENA_NEW(&campaign->arena, Trial, bundles.count), NEW(Assembly, items)};
	workers_share(workers, items, assemble_item, &all);
	campaign->trials.at = all.trials;
	campaign->trials.count = campaign->trials.capacity = bundles.count;
	EACH (assembly, all.items, items) {
		VEC_EACH (notice, assembly->notices)
			VEC_PUSH(&campaign->arena, campaign->notices, *notice);
		arena_adopt(&campaign->arena, &assembly->arena);
	}
	free(all.items);
}

bool campaign_assemble(Campaign *campaign, PlacementList placements, const Settings *settings, Workers workers,
                       Error *error)
{
	Arena *arena = &campaign->arena;
	VEC_SORT(placements, by_place);
	BundleList bundles = {0};
	for (size_t start = 0, end = 0; start < placements.count; start = end) {
		while (end < placements.count && !by_labels(placements.at[start].label, placements.at[end].label))
			end++;
		if (!bundle_namesakes(arena, placements.at + start, end - start, &bundles, error))
			return false;
	}
	if (bundles.count > MOST_TRIALS)
		return error_set(error, "there are %zu trials, over the limit of 1,000,000", bundles.count);
	assemble_trials(campaign, bundles, workers);
	note_pooling(campaign, bundles);
	spellings_review(campaign, settings);
	rename_trials(campaign, settings);
	if (bundles.count && !check_map_sizes(campaign, settings, error))
		return false;
	list_names(campaign, settings);
	variants_settle(campaign);
	if (!bug_names_settle(campaign, settings, error) || (bundles.count && !check_renames(campaign, settings, error)))
		return false;
	bug_names_rename(campaign, settings);
	return true;
}
