#include "importers/import.h"
#include "importers/format/bug_naming.h"
#include "importers/guess/names.h"
#include "importers/guess/propose.h"
#include "importers/history.h"
#include "importers/intake/pack_options.h"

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

/* The refused file that seems most meant: one that was warned of, else the first with a remedy. */
static const InputFile *likeliest_refused(FileList files)
{
	const InputFile *likeliest = NULL;
	VEC_EACH (file, files)
		if ((*file)->remedies.count && (!likeliest || (likeliest->guessed && !(*file)->guessed)))
			likeliest = *file;
	return likeliest;
}

static bool explain_emptiness(Reading *reading, const Campaign *campaign, FileList files, const Settings *settings,
                              Error *error)
{
	enum { MOST_SHOWN = 3 };
	Arena *arena = reading->arena;
	NameList causes = {0}, outcomes = {0};
	const InputFile *refused = likeliest_refused(files);
	VEC_EACH (notice, campaign->notices)
		if (notice->severity >= SEVERITY_WARNING && causes.count < MOST_SHOWN)
			VEC_PUSH(arena, causes, notice->text);
	if (refused && (!causes.count || !refused->guessed)) {
		reading->remedies = refused->remedies;
		return error_set(error, "no trials could be read. %s: %s", refused->path, refused->cause) ||
		       error_code(error, CODE_NO_TRIALS);
	}
	if (causes.count)
		return error_set(error, "no trials could be read. %s", names_join(arena, causes, "; ")) ||
		       error_code(error, CODE_NO_TRIALS);
	VEC_EACH (line, campaign->skipped)
		if (causes.count < MOST_SHOWN && names_find(outcomes, line->outcome) < 0) {
			VEC_PUSH(arena, outcomes, line->outcome);
			VEC_PUSH(arena, causes, arena_printf(arena, "%s: %s", line->path, line->outcome));
		}
	return error_set(
	           error,
	           "no trials in %s, among %zu file%s%s%s. Point fuzzstat at AFL's plot_data or fuzzer_stats, a fuzzer's "
	           "logs, a benchmark's results, coverage reports, or a table, workbook or JSON file of coverage%s",
	           campaign->title, campaign->skipped.count, plural(campaign->skipped.count), causes.count ? ". " : "",
	           names_join(arena, causes, "; "),
	           settings->value_role ? "" : "; for files of one number each, use --value") ||
	       error_code(error, CODE_NO_TRIALS);
}

static bool build(Campaign *campaign, Reading *reading, const Inventory *inventory, const Settings *settings,
                  bool watching, Error *error)
{
	bool proposed = settings->history ? propose_history(reading, inventory, settings, error)
	                                  : propose_reading(reading, inventory->files, settings, error);
	NoticeList notices = {0};
	VEC_EACH (batch, inventory->batches)
		VEC_EACH (notice, (*batch)->notices)
			VEC_PUSH(reading->arena, notices, *notice);
	VEC_EACH (notice, reading->notices)
		VEC_PUSH(reading->arena, notices, *notice);
	reading->notices = notices;
	bool built = proposed && reading_apply(reading, settings, watching, inventory->workers, campaign, error);
	free(reading->series.at);
	if (!built)
		return false;
	campaign->baselines = baselines_among(&campaign->arena, campaign->configs);
	note_shared_corpora(campaign);
	note_early_crashes(campaign);
	VEC_EACH (trial, campaign->trials)
		if (!trial->problem || (watching && trial->running))
			return true;
	return explain_emptiness(reading, campaign, inventory->files, settings, error);
}

Campaign *campaign_import(const Inventory *inventory, const Settings *settings, bool watching, Remedies *remedies,
                          Error *error)
{
	Campaign *campaign = NEW(Campaign, 1);
	campaign->title = names_in_words(&campaign->arena, inventory->source_names, 3);
	campaign->read_unix_s = (double)time(NULL);
	Reading reading = {&campaign->arena};
	Settings *joined = settings_copy(settings);
	pack_options_add(joined, inventory->batches);
	bool built = bug_naming_check(settings, error) &&
	             (!pack_options_conflict(settings, inventory->batches) ||
	              error_set(error, "these packs name their factors in different ways; say which holds with --column "
	                               "factor=NAME or --layout")) &&
	             build(campaign, &reading, inventory, joined, watching, error);
	/* The campaign may quote them. */
	arena_adopt(&campaign->arena, &joined->arena);
	settings_free(joined);
	if (built) {
		/* Only a manifest can say that no more trials will come. */
		campaign->interim |= watching && !campaign->runs.count;
		return campaign;
	}
	if (remedies)
		VEC_EACH (remedy, reading.remedies)
			remedies_add(&remedies->arena, &remedies->list, *remedy);
	campaign_free(campaign);
	return NULL;
}
