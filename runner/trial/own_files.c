#include "runner/trial/own_files.h"

#include "core/run/run_provenance.h"

Data *own_sources_read(NameList sources, Error *error)
{
	Study *study = study_new(sources, NULL, (NameList){0});
	Data *data = data_for(study, NULL, REREAD_ALL, (ReadOptions){.progress = &(Progress){0}, .jobs = 1}, error);
	study_free(study);
	return data;
}

/* From its folder, else from its log; NULL if neither has values. */
static Data *read_trial(const char *folder)
{
	Arena arena = {0};
	const char *paths[] = {folder, arena_printf(&arena, "%s" LOG_SUFFIX, folder)};
	Data *found = NULL;
	for (size_t i = 0; i < COUNT_OF(paths) && !found; i++) {
		Data *data = own_sources_read((NameList){&paths[i], 1, 1}, &(Error){0});
		if (data)
			VEC_EACH (trial, data->campaign->trials)
				found = trial->coverages.count || trial->corpus.series.count || trial->execs_per_s > 0 ? data : found;
		if (!found)
			data_release(data);
	}
	arena_free(&arena);
	return found;
}

bool trial_has_values(const char *folder, const RunTrial *record)
{
	if (record->inputs + record->crashes > 0)
		return true;
	Data *data = read_trial(folder);
	bool has_values = data;
	data_release(data);
	return has_values;
}

OwnFiles own_files_read(Arena *arena, const Runner *runner, const PlannedTrial *trial, RunTrial *record)
{
	record->folder = trial_folder(arena, runner, trial);
	OwnFiles files = {{.crashes.at_end = NAN}, record->crashes > 0 ? NULL : read_trial(record->folder)};
	Trial *own = &files.trial;
	/* The fuzzer's own files tell whether crashes are missing, and where inputs lie that the runner did not note. */
	if (files.data)
		*own = files.data->campaign->trials.at[0];
	Provenance provenance = run_provenance(arena, &runner->ledger.manifest, record);
	const char *const labels[ID_ROLES] = {record->config, record->target, run_trial_name(arena, record->number)};
	memcpy(own->label, labels, sizeof labels);
	memcpy(own->label_as_read, labels, sizeof labels);
	own->id = trial->id;
	own->provenance = provenance_keep(arena, &provenance);
	own->run_record = record;
	own->plan = &runner->plan;
	own->open_ended = false;
	own->end_s = record->state == RUN_FINISHED ? runner->plan.duration_s : record->ran_s;
	return files;
}

void own_files_free(OwnFiles *files)
{
	data_release(files->data);
}
