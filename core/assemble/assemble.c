#include "core/assemble/assemble.h"

#include "core/assemble/trial.h"
#include "core/base/unicode.h"

static int by_labels(const char *const *a, const char *const *b)
{
	static const Level levels[] = {LEVEL_TARGET, LEVEL_CONFIG, LEVEL_TRIAL};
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
	return arena_printf(arena, "%s/%s/%s", trial->label[LEVEL_CONFIG], trial->label[LEVEL_TARGET],
	                    trial->label[LEVEL_TRIAL]);
}

static bool check_renames(Campaign *campaign, const Settings *settings, Error *error)
{
	VEC_EACH (entry, settings->entries) {
		bool found = entry->id != SETTING_RENAME;
		VEC_EACH (trial, campaign->trials)
			found = found || text_equal(trial->label[LEVEL_CONFIG], entry->key) ||
			        text_equal(trial->label[LEVEL_TARGET], entry->key);
		if (!found && !entry->from_study)
			return error_set(error, "--rename: no config or target is called '%s'; ids look like %s", entry->key,
			                 campaign->trials.at[0].id_as_read);
		if (!found)
			notice_add(&campaign->arena, &campaign->notices, SEVERITY_WARNING,
			           "the study renames %s, but nothing is called that", entry->key);
	}
	return true;
}

/* Trials that come to share an id are kept apart by the names that they had. */
static void rename_trials(Campaign *campaign, const Settings *settings)
{
	Arena *arena = &campaign->arena;
	bool renamed = false;
	VEC_EACH (trial, campaign->trials)
		EACH (label, trial->label, LEVEL_TRIAL) {
			const char *printed = settings_printed_name(settings, *label);
			renamed |= printed != *label;
			*label = printed == *label ? printed : arena_string(arena, printed);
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
			for (size_t level = 0; level < LEVEL_TRIAL && level < old.count && end - start > 1; level++)
				if (!text_equal(old.at[level], trial->label[level]))
					VEC_PUSH(arena, parts, old.at[level]);
			VEC_PUSH(arena, parts, trial->label[LEVEL_TRIAL]);
			trial->label[LEVEL_TRIAL] = names_join(arena, parts, ":");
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

/* Shares of the map become edges only on a target where other trials count edges, since that is an estimate. */
static void convert_shares(Campaign *campaign, Trial *trials, size_t count)
{
	bool any_edges = false;
	size_t converted = 0;
	EACH (trial, trials, count)
		any_edges |= own_coverage(trial) && own_coverage(trial)->unit == UNIT_EDGES;
	EACH (trial, trials, any_edges ? count : 0) {
		Coverage *own = own_coverage(trial);
		if (!own || own->unit != UNIT_MAP_PERCENT || !known(trial->map_size))
			continue;
		own->curve = (Curve){series_transformed(&campaign->arena, own->curve.series, 0, trial->map_size / 100),
		                     round(own->curve.at_end * trial->map_size / 100)};
		own->unit = UNIT_EDGES;
		converted++;
	}
	if (converted)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_NOTE,
		           "%s: %zu trial%s with a percentage of the map, which is converted to edges to within 0.005%% of "
		           "the map's size",
		           trials->label[LEVEL_TARGET], converted, plural(converted));
}

static void list_names(Campaign *campaign)
{
	Arena *arena = &campaign->arena;
	Trial *trials = campaign->trials.at;
	Map seen = {0};
	for (size_t start = 0, end = 0; start < campaign->trials.count; start = end) {
		for (; end < campaign->trials.count &&
		       text_equal(trials[end].label[LEVEL_TARGET], trials[start].label[LEVEL_TARGET]);
		     end++) {
			if (end == start || !text_equal(trials[end].label[LEVEL_CONFIG], trials[end - 1].label[LEVEL_CONFIG]))
				VEC_PUSH(arena, campaign->configs, trials[end].label[LEVEL_CONFIG]);
			VEC_EACH (coverage, trials[end].coverages)
				if (map_add(&seen, coverage->measurement))
					VEC_PUSH(arena, campaign->measurements, coverage->measurement);
			campaign->interim |= trials[end].running;
		}
		VEC_PUSH(arena, campaign->targets, trials[start].label[LEVEL_TARGET]);
		convert_shares(campaign, trials + start, end - start);
	}
	map_free(&seen);
	names_sort(&campaign->configs);
	names_sort(&campaign->measurements);
}

static void note_lookalikes(Campaign *campaign, NameList names, const char *kind)
{
	Map seen = {0};
	VEC_EACH (name, names) {
		const char *loose = text_folded(&campaign->arena, *name), *const *other = map_get(&seen, loose);
		if (other)
			notice_add(&campaign->arena, &campaign->notices, SEVERITY_NOTE,
			           "the %s '%s' and '%s' are spelt almost alike, and count as two; --rename merges them", kind,
			           *other, *name);
		map_put(&seen, loose, name);
	}
	map_free(&seen);
}

bool campaign_assemble(Campaign *campaign, PlacementList placements, const Settings *settings, Error *error)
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
	campaign->trials.at = ARENA_NEW(arena, Trial, bundles.count);
	campaign->trials.capacity = bundles.count;
	VEC_EACH (bundle, bundles) {
		Trial trial = trial_assemble(campaign, bundle);
		trial.id = trial.id_as_read = id_of(arena, &trial);
		VEC_PUSH(arena, campaign->trials, trial);
	}
	if (bundles.count && !check_renames(campaign, settings, error))
		return false;
	rename_trials(campaign, settings);
	list_names(campaign);
	note_lookalikes(campaign, campaign->configs, "configs");
	note_lookalikes(campaign, campaign->targets, "targets");
	return true;
}
