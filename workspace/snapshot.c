#include "workspace/snapshot.h"

#include "core/analysis/flags.h"
#include "core/claims/overall.h"
#include "importers/import.h"
#include "workspace/remedies.h"

#include <sys/stat.h>

/* A fuzzer can die without touching a file. */
static bool has_running_trials(const Data *data)
{
	VEC_EACH (trial, data->campaign->trials)
		if (trial->running)
			return true;
	VEC_EACH (run, data->campaign->runs)
		if (run->is_active)
			return true;
	return false;
}

static Inventory *inventory_for(const Study *study, const Data *previous, Rereading rereading, ReadOptions reading,
                                Error *error)
{
	bool reads_alike = previous && !settings_differ(previous->settings, study->settings, REACH_READING);
	if (reads_alike && rereading == REREAD_NOTHING)
		return inventory_share(previous->inventory);
	if (previous && names_find(study->sources, "-") >= 0) {
		error_set(error, "standard input cannot be read again; start anew for that");
		return NULL;
	}
	reading.settings = study->settings;
	return inventory_read(study->sources, &reading,
	                      reads_alike && rereading == REREAD_CHANGES ? previous->inventory : NULL, error);
}

/* Remedies are offered only where the sources can be read again, with `reading`. */
static Data *import(Inventory *inventory, const Study *study, bool watched, const ReadOptions *reading, Error *error)
{
	Remedies remedies = {0};
	Campaign *campaign = inventory ? campaign_import(inventory, study->settings, watched, &remedies, error) : NULL;
	if (!campaign) {
		inventory_free(inventory);
		if (reading && error && !watched)
			offer_remedies(study, remedies.list, *reading, error);
		arena_free(&remedies.arena);
		return NULL;
	}
	Data *data = NEW(Data, 1);
	*data = (Data){inventory, campaign, settings_copy(study->settings), 1};
	return data;
}

Data *data_of(Inventory *inventory, const Study *study, bool watched, Error *error)
{
	return import(inventory, study, watched, NULL, error);
}

/* The names of configs and targets may settle which are which. */
static bool names_differ(const Data *data, const Settings *settings)
{
	static const SettingId by_name[] = {SETTING_BASELINE, SETTING_COMPARE, SETTING_CONFIGS, SETTING_TARGETS};
	EACH (id, by_name, COUNT_OF(by_name))
		if (data->campaign->rests_on_names &&
		    !text_equal(settings_given(data->settings, *id, NULL), settings_given(settings, *id, NULL)))
			return true;
	return false;
}

Data *data_for(const Study *study, Data *previous, Rereading rereading, ReadOptions reading, Error *error)
{
	bool assembles_alike = previous && !settings_differ(previous->settings, study->settings, REACH_ASSEMBLY) &&
	                       !names_differ(previous, study->settings);
	if (assembles_alike && rereading == REREAD_NOTHING)
		return data_hold(previous);
	Inventory *inventory = inventory_for(study, previous, rereading, reading, error);
	if (inventory && assembles_alike && rereading == REREAD_CHANGES && !inventory->changed &&
	    !has_running_trials(previous)) {
		inventory_free(inventory);
		return data_hold(previous);
	}
	return import(inventory, study, reading.watch, &reading, error);
}

Data *data_hold(Data *data)
{
	if (data)
		data->users++;
	return data;
}

void data_release(Data *data)
{
	if (!data || --data->users)
		return;
	campaign_free(data->campaign);
	inventory_free(data->inventory);
	settings_free(data->settings);
	free(data);
}

/* In a history, --configs may have chosen what to read of each version, and so be spent. */
static Analysis *analyse(const Campaign *campaign, const Settings *settings, RankCache *cache, Error *error)
{
	Settings *left = settings_copy(settings);
	VEC_EACH (notice, campaign->notices)
		if (notice->code == CODE_CONFIGS_CHOSEN)
			settings_put(left, (SettingEntry){.id = SETTING_CONFIGS}, NULL);
	Analysis *analysis = analysis_new(campaign, left, cache, error);
	settings_free(left);
	return analysis;
}

Snapshot *snapshot_new(const Study *study, Data *data, RankCache *cache, Error *error)
{
	Analysis *analysis = analyse(data->campaign, study->settings, cache, error);
	if (!analysis)
		return NULL;
	Snapshot *snapshot = NEW(Snapshot, 1);
	*snapshot = (Snapshot){study_copy(study), data_hold(data), analysis, .users = 1};
	return snapshot;
}

static void find_automatic_horizons(Snapshot *snapshot)
{
	Analysis *analysis = snapshot->analysis, *automatic = NULL;
	if (settings_given(snapshot->study->settings, SETTING_HOURS, NULL)) {
		Settings *settings = settings_copy(snapshot->study->settings);
		settings_put(settings, (SettingEntry){.id = SETTING_HOURS}, NULL);
		automatic = analyse(analysis->campaign, settings, analysis->cache, NULL);
		settings_free(settings);
	}
	snapshot->automatic_horizons_s = ARENA_NEW(&analysis->arena, double, analysis->scopes.count);
	for (size_t i = 0; i < analysis->scopes.count; i++) {
		const Scope *scope = analysis_scope(automatic ? automatic : analysis, analysis->scopes.at[i].target);
		snapshot->automatic_horizons_s[i] = scope ? scope->horizon_s : NAN;
	}
	analysis_free(automatic);
}

void snapshot_settle(Snapshot *snapshot)
{
	analysis_flag(snapshot->analysis);
	analysis_overall(snapshot->analysis);
	find_automatic_horizons(snapshot);
}

Snapshot *snapshot_hold(Snapshot *snapshot)
{
	if (snapshot)
		snapshot->users++;
	return snapshot;
}

void snapshot_release(Snapshot *snapshot)
{
	if (!snapshot || --snapshot->users)
		return;
	analysis_free(snapshot->analysis);
	data_release(snapshot->data);
	study_free(snapshot->study);
	free(snapshot);
}

bool require_directories(NameList sources, const char *who, Error *error)
{
	VEC_EACH (source, sources) {
		struct stat status;
		if (!source_is_path(*source) || (!stat(*source, &status) && !S_ISDIR(status.st_mode)))
			return error_set(error, "%s needs directories, and %s is none", who, *source);
	}
	return true;
}
