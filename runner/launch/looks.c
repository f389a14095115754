#include "runner/launch/looks.h"

#include "core/analysis/comparison.h"
#include "core/present/sentences.h"
#include "workspace/snapshot.h"

static Data *read_sources(NameList sources, Error *error)
{
	Study *study = study_new(sources, NULL, (NameList){0});
	Data *data = data_for(study, NULL, REREAD_ALL, (ReadOptions){.progress = &(Progress){0}, .jobs = 1}, error);
	study_free(study);
	return data;
}

bool trial_has_values(const char *folder, const char *log)
{
	const char *paths[] = {folder, log};
	bool found = false;
	EACH (path, paths, COUNT_OF(paths)) {
		Data *data = found ? NULL : read_sources((NameList){path, 1, 1}, &(Error){0});
		if (data)
			VEC_EACH (trial, data->campaign->trials)
				found |= trial->coverages.count || trial->corpus.series.count || trial->execs_per_s > 0;
		data_release(data);
	}
	return found;
}

int rounds_complete(const Ledger *ledger, PlannedList schedule)
{
	VEC_EACH (trial, schedule) {
		const RunTrial *record = ledger_trial(ledger, trial->id);
		if (!record || record->state == RUN_RUNNING)
			return trial->number - 1;
	}
	return VEC_LAST(schedule).number;
}

bool find_decided(Arena *arena, const char *output, StopList *stops, Error *error)
{
	NameList sources = {&output, 1, 1};
	Data *data = read_sources(sources, error);
	RankCache cache = {0};
	Analysis *analysis = data ? analysis_new(data->campaign, data->settings, &cache, error) : NULL;
	ComparisonList rows = analysis ? compare(&analysis->arena, analysis, (Question){0}) : (ComparisonList){0};
	VEC_EACH (row, rows)
		if (row->reading.metric == analysis->metrics.at[0] && verdict_significant(row->claim.verdict) &&
		    row->sequence.latest)
			VEC_PUSH(arena, *stops,
			         (RunStop){arena_string(arena, row->config.config), arena_string(arena, row->scope->target),
			                   words_verdict(row->claim.verdict), (int)row->sequence.latest});
	bool done = analysis;
	analysis_free(analysis);
	rank_cache_free(&cache);
	data_release(data);
	return done;
}

static bool is_stopped(const Manifest *manifest, const char *config, const char *target)
{
	VEC_EACH (stop, manifest->stops)
		if (text_equal(stop->config, config) && text_equal(stop->target, target))
			return true;
	return false;
}

bool trial_is_needed(const Manifest *manifest, const Plan *plan, const char *config, const char *target)
{
	if (!text_equal(config, plan->baseline) || !manifest->stops.count)
		return !is_stopped(manifest, config, target);
	VEC_EACH (other, plan->configs)
		if (!text_equal(other->name, config) && !is_stopped(manifest, other->name, target))
			return true;
	return false;
}

size_t record_stops(Ledger *ledger, PlannedList schedule, const Plan *plan, StopList stops)
{
	Manifest *manifest = &ledger->manifest;
	size_t before = manifest->stops.count;
	VEC_EACH (stop, stops)
		if (!is_stopped(manifest, stop->config, stop->target))
			VEC_PUSH(&ledger->arena, manifest->stops, *stop);
	VEC_EACH (trial, schedule)
		if (!ledger_trial(ledger, trial->id) &&
		    !trial_is_needed(manifest, plan, trial->config->name, trial->target->name))
			ledger_add(ledger, (RunTrial){trial->config->name, trial->target->name, trial->number, NAN, RUN_SPARED,
			                              .start_unix_s = NAN, .end_unix_s = NAN, .ran_s = NAN});
	return manifest->stops.count - before;
}
