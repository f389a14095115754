#include "cli/dataset.h"

#include "cli/ticker.h"
#include "core/base/shell.h"
#include "core/base/unicode.h"
#include "core/present/reading_words.h"
#include "importers/source/threads.h"
#include "workspace/safe_output.h"
#include "workspace/store.h"

#include <langinfo.h>
#include <stdio.h>

/* Of standard error, for what a command says of its result. */
enum { LINES_LEFT = 3 };

/* They are not applied, since a command's result must follow from its words alone. */
static void mention_saved_exclusions(const Study *study, const Campaign *campaign)
{
	Store store;
	size_t count = 0;
	if (store_open(&store, NULL, study->sources, campaign, NULL) && store.last)
		VEC_EACH (entry, store.last->settings->entries)
			count += entry->id == SETTING_EXCLUDE && !settings_given(study->settings, SETTING_EXCLUDE, entry->key);
	Arena arena = {0};
	if (count)
		say("note: the workbench has saved %zu exclusion%s for these sources, which this result does not apply; "
		    "--study %s does",
		    count, plural(count), shell_word(&arena, store.path));
	arena_free(&arena);
	store_close(&store);
}

static bool output_is_safe(const Dataset *dataset, const Options *options, const char *output, Error *error)
{
	return output_spares_sources(output, dataset->study->sources, error) &&
	       output_spares_file(output, options->value[OPTION_STUDY], "the study", error) &&
	       output_spares_document(output, error) &&
	       (!dataset->data || output_spares_inputs(output, dataset->data, error));
}

/* Asked before reading, to be quick, and after it. */
static bool outputs_are_safe(const Dataset *dataset, const Options *options, Error *error)
{
	VEC_EACH (output, options->outputs)
		if (!output_is_safe(dataset, options, *output, error))
			return false;
	return output_is_safe(dataset, options, options->value[OPTION_FLOAT], error);
}

static bool open_sources(Dataset *dataset, const Options *options, ReadOptions reading, Error *error)
{
	*dataset = (Dataset){.study = options_study(options, false, error)};
	const Study *study = dataset->study;
	bool watching = options->value[OPTION_WATCH];
	if (!study || (watching && !require_directories(study->sources, "--watch", error)) ||
	    !outputs_are_safe(dataset, options, error))
		return false;
	dataset->cache.workers = (Workers){run_on_threads, options->jobs};
	Progress progress = {0};
	reading.watch = watching;
	reading.progress = &progress;
	reading.jobs = reading.tap ? 1 : options->jobs;
	Ticker *ticker = ticker_start(&progress, "reading", 0);
	Data *data = dataset->data = data_for(study, NULL, REREAD_ALL, reading, error);
	ticker_stop(ticker);
	if (!data)
		return false;
	dataset->inventory = data->inventory;
	dataset->campaign = data->campaign;
	if (!outputs_are_safe(dataset, options, error))
		return false;

	/* Damage comes first: it may be why a name in the settings is missing. */
	if (notices_count(dataset->campaign->notices, SEVERITY_DAMAGE) && !options->value[OPTION_KEEP_GOING])
		return notices_permit(dataset->campaign->notices, options->tolerance, error);
	dataset->snapshot = snapshot_new(study, data, &dataset->cache, error);
	Analysis *analysis = dataset->analysis = dataset->snapshot ? dataset->snapshot->analysis : NULL;
	NoticeList notices = analysis ? analysis_notices(&analysis->arena, analysis) : dataset->campaign->notices;
	Arena arena = {0};
	say("%s", reading_account(&arena, dataset->campaign));
	arena_free(&arena);
	if (!options->value[OPTION_STUDY])
		mention_saved_exclusions(study, dataset->campaign);
	say_notices(notices, LINES_LEFT, "`fuzzstat table sources`");
	return analysis && notices_permit(notices, options->tolerance, error);
}

bool dataset_open(Dataset *dataset, const Options *options, ReadOptions reading, Error *error)
{
	if (!open_sources(dataset, options, reading, error))
		return false;
	Analysis *analysis = dataset->analysis;
	return !options->failing || !analysis->baseline_guessed ||
	       error_set(error, "--fail-on refuses a baseline that is a guess; say --baseline %s, or name another",
	                 shell_word(&analysis->arena, analysis->baseline));
}

bool dataset_open_history(Dataset *dataset, Options *options, Error *error)
{
	static const SettingId of_pairs[] = {SETTING_BASELINE, SETTING_COMPARE, SETTING_BUDGET, SETTING_BATCH};
	*dataset = (Dataset){0};
	EACH (id, of_pairs, COUNT_OF(of_pairs))
		if (settings_given(options->settings, *id, NULL))
			return error_set(error, "--%s has no meaning for a trend, which follows all versions",
			                 setting_specs[*id].name);
	if (!settings_given(options->settings, SETTING_HISTORY, NULL))
		settings_set(options->settings, SETTING_HISTORY, "yes", NULL);
	return open_sources(dataset, options, (ReadOptions){0}, error);
}

void dataset_close(Dataset *dataset)
{
	snapshot_release(dataset->snapshot);
	data_release(dataset->data);
	rank_cache_free(&dataset->cache);
	study_free(dataset->study);
}
