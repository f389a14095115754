#include "importers/import.h"

#include "importers/guess/mapping.h"
#include "importers/guess/outputs.h"
#include "importers/guess/place.h"
#include "importers/guess/sift.h"

#include <time.h>

static void note_shared_corpora(Campaign *campaign)
{
	NameList cells = {0};
	VEC_EACH (trial, campaign->trials)
		if (trial > campaign->trials.at && trial->setup.shares_corpus && trial[-1].setup.shares_corpus &&
		    text_equal(path_folder(&campaign->arena, trial->path), path_folder(&campaign->arena, trial[-1].path)))
			VEC_PUSH(&campaign->arena, cells, path_folder(&campaign->arena, trial->id));
	names_sort(&cells);
	if (cells.count)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_NOTE,
		           "the logs of %s are named like the jobs of one libFuzzer run; if they shared a corpus, they are not "
		           "independent trials",
		           names_in_words(&campaign->arena, cells, 4));
}

static void note_early_crashes(Campaign *campaign)
{
	size_t count = 0;
	VEC_EACH (trial, campaign->trials)
		count += trial->setup.dates_crash_early;
	if (count)
		notice_add(&campaign->arena, &campaign->notices, SEVERITY_NOTE,
		           "%zu libFuzzer log%s a crash only by the line before it, so the time is a lower bound, up to half "
		           "too early; -print_final_stats=1 gives it",
		           count, count == 1 ? " dates" : "s date");
}

static bool explain_emptiness(Campaign *campaign, const Settings *settings, Error *error)
{
	enum { MOST_SHOWN = 3 };
	Arena *arena = &campaign->arena;
	NameList causes = {0};
	VEC_EACH (notice, campaign->notices)
		if (notice->severity >= SEVERITY_WARNING && causes.count < MOST_SHOWN)
			VEC_PUSH(arena, causes, notice->text);
	if (causes.count)
		return error_set(error, "no trials could be read. %s", names_join(arena, causes, "; ")) ||
		       error_code(error, CODE_NO_TRIALS);
	NameList outcomes = {0};
	VEC_EACH (line, campaign->skipped)
		if (causes.count < MOST_SHOWN && names_find(outcomes, line->outcome) < 0) {
			VEC_PUSH(arena, outcomes, line->outcome);
			VEC_PUSH(arena, causes, arena_printf(arena, "%s: %s", line->path, line->outcome));
		}
	return error_set(error,
	                 "no trials in %s, among %zu file%s%s%s. Point fuzzstat at AFL's plot_data or fuzzer_stats, "
	                 "a fuzzer's logs, a benchmark's results, coverage reports, "
	                 "or a table, workbook or JSON file of coverage%s",
	                 campaign->title, campaign->skipped.count, plural(campaign->skipped.count),
	                 causes.count ? ". " : "", names_join(arena, causes, "; "),
	                 settings->value_role ? "" : "; for files of one number each, use --value") ||
	       error_code(error, CODE_NO_TRIALS);
}

static bool build(Campaign *campaign, const Inventory *inventory, const Settings *settings, bool watching, Error *error)
{
	Arena *arena = &campaign->arena;
	VEC_EACH (batch, inventory->batchs)
		VEC_EACH (notice, (*batch)->notices)
			VEC_PUSH(arena, campaign->notices, *notice);
	RecordedTrials recorded = {0};
	FileList files = outputs_gather(campaign, sift_files(campaign, inventory->files), &recorded);
	HomeList homes = outputs_rehome(campaign, &recorded, find_homes(campaign, files));
	unsigned used_columns = 0;
	bool used_step = false;
	VEC_EACH (file, files) {
		used_columns |= (*file)->used_columns;
		used_step |= (*file)->used_step;
	}
	if (known(settings->step_s) && !used_step)
		notice_add(arena, &campaign->notices, SEVERITY_WARNING,
		           "--step has no effect: every curve that was read has a clock");
	SeriesGroups groups = {0};
	bool mapped = gather_entries(campaign, homes, settings, &groups, error) &&
	              map_groups(campaign, groups, settings, used_columns, error);
	PlacementList placements = mapped ? place_records(campaign, homes, groups, files, watching) : (PlacementList){0};
	outputs_annotate(campaign, &recorded, placements);
	outputs_free(&recorded);
	series_groups_free(groups);
	bool assembled = mapped && campaign_assemble(campaign, placements, settings, error);
	free(placements.at);
	if (!assembled)
		return false;
	note_shared_corpora(campaign);
	note_early_crashes(campaign);
	VEC_EACH (trial, campaign->trials)
		if (!trial->problem || (watching && trial->running))
			return true;
	return explain_emptiness(campaign, settings, error);
}

Campaign *campaign_import(const Inventory *inventory, const Settings *settings, bool watching, Error *error)
{
	Campaign *campaign = NEW(Campaign, 1);
	campaign->title = names_in_words(&campaign->arena, inventory->source_names, 3);
	campaign->read_unix_s = (double)time(NULL);
	if (build(campaign, inventory, settings, watching, error)) {
		/* Only a manifest can say that no more trials will come. */
		campaign->interim |= watching && !campaign->runs.count;
		return campaign;
	}
	campaign_free(campaign);
	return NULL;
}
