#include "importers/import.h"

#include "importers/layout/infer.h"
#include "importers/layout/pattern.h"
#include "importers/layout/place.h"
#include "importers/layout/sift.h"

static void note_doubt(Campaign *campaign, const Site *example, Inference inference)
{
	Arena *arena = &campaign->arena;
	notice_add(arena, &campaign->notices, SEVERITY_NOTE,
	           "the layout is a guess, --layout '%s': %s is read as config %s, target %s, trial %s; %s",
	           inference.layout, example->home, example->label[LEVEL_CONFIG], example->label[LEVEL_TARGET],
	           example->label[LEVEL_TRIAL],
	           inference.swapped ? arena_printf(arena, "--layout '%s' swaps config and target", inference.swapped)
	                             : "another --layout changes that");
}

/* Sites that need different levels of their paths are laid out apart. */
static void infer_all(Campaign *campaign, SiteList sites)
{
	campaign->layout = "as the files name it";
	for (unsigned needs = 1; needs < 1U << LEVEL_COUNT; needs++) {
		SiteList alike = {0};
		VEC_EACH (site, sites)
			if ((*site)->needs == needs && !(*site)->by_convention)
				VEC_PUSH(&campaign->arena, alike, *site);
		if (!alike.count)
			continue;
		Inference inference = infer_layout(&campaign->arena, alike);
		if (*inference.layout)
			campaign->layout = inference.layout;
		campaign->swapped_layout = inference.swapped;
		if (inference.doubtful)
			note_doubt(campaign, alike.at[0], inference);
	}
}

static const char *with_levels_swapped(Arena *arena, const char *layout)
{
	Buffer swapped = {0};
	for (const char *at = layout; *at; at++) {
		buffer_add_char(&swapped, *at);
		const char *other = !strchr("{<", *at)              ? ""
		                    : text_starts(at + 1, "config") ? "target"
		                    : text_starts(at + 1, "target") ? "config"
		                                                    : "";
		buffer_add(&swapped, other);
		at += strlen(other);
	}
	return buffer_finish(&swapped, arena);
}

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

static bool explain_emptiness(Campaign *campaign, const Survey *survey, const Settings *settings, Error *error)
{
	enum { MOST_SHOWN = 3 };
	Arena *arena = &campaign->arena;
	NameList causes = {0};
	if (survey->sites.count && survey->sites.at[0]->unmatched && !campaign->read.count)
		return error_set(error, "no trials: --layout '%s' matches none of the paths, which look like %s",
		                 campaign->layout, survey->sites.at[0]->file->path);
	VEC_EACH (notice, campaign->notices)
		if (notice->severity >= SEVERITY_WARNING && causes.count < MOST_SHOWN)
			VEC_PUSH(arena, causes, notice->text);
	if (causes.count)
		return error_set(error, "no trials could be read. %s", names_join(arena, causes, "; "));
	NameList outcomes = {0};
	VEC_EACH (line, campaign->skipped)
		if (causes.count < MOST_SHOWN && names_find(outcomes, line->outcome) < 0) {
			VEC_PUSH(arena, outcomes, line->outcome);
			VEC_PUSH(arena, causes, arena_printf(arena, "%s: %s", line->path, line->outcome));
		}
	return error_set(error,
	                 "no trials in %s, among %zu file%s%s%s. Point fuzzstat at AFL's plot_data or fuzzer_stats, "
	                 "libFuzzer logs, honggfuzz, FuzzBench, Magma or ProFuzzBench results, "
	                 "or a table with the columns config, target, trial and edges%s",
	                 campaign->title, campaign->skipped.count, plural(campaign->skipped.count),
	                 causes.count ? ". " : "", names_join(arena, causes, "; "),
	                 settings->value_role ? "" : "; for files of one number each, use --value");
}

static bool build(Campaign *campaign, const Inventory *inventory, const Settings *settings, bool watching, Error *error)
{
	Arena *arena = &campaign->arena;
	VEC_EACH (batch, inventory->batchs)
		VEC_EACH (notice, (*batch)->notices)
			VEC_PUSH(arena, campaign->notices, *notice);
	FileList files = sift_files(campaign, arena, inventory->files);
	Survey survey = survey_files(arena, files);
	campaign->layout = arena_string(arena, settings_given(settings, SETTING_LAYOUT, NULL));
	if (!campaign->layout)
		infer_all(campaign, survey.sites);
	else if (apply_layout(arena, campaign->layout, survey.sites, error))
		campaign->swapped_layout = with_levels_swapped(arena, campaign->layout);
	else
		return false;

	PlacementList placements = place_records(campaign, &survey, files, settings, watching);
	bool assembled = campaign_assemble(campaign, placements, settings, error);
	free(placements.at);
	if (!assembled)
		return false;
	note_shared_corpora(campaign);
	VEC_EACH (trial, campaign->trials)
		if (!trial->problem)
			return true;
	return explain_emptiness(campaign, &survey, settings, error);
}

Campaign *campaign_import(const Inventory *inventory, const Settings *settings, bool watching, Error *error)
{
	Campaign *campaign = NEW(Campaign, 1);
	campaign->title = names_in_words(&campaign->arena, inventory->source_names, 3);
	campaign->interim = watching;
	if (build(campaign, inventory, settings, watching, error))
		return campaign;
	campaign_free(campaign);
	return NULL;
}
