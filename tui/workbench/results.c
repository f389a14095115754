#include "tui/workbench/results.h"

enum { PATIENCE_MS = 40 };

/* It has an analysis of its own, so that it shares nothing that changes. */
typedef struct TableJob {
	Task task;
	const TableSpec *spec;
	Data *data;
	Settings *settings;
	bool outdated;
	Arena arena;
	const Table *table;
	Error error;
} TableJob;

static void build(Task *task)
{
	TableJob *job = (TableJob *)task;
	RankCache cache = {0};
	Analysis *analysis = analysis_new(job->data->campaign, job->settings, &cache, &job->error);
	if (analysis)
		job->table = table_build(&job->arena, job->spec, analysis, &job->error);
	analysis_free(analysis);
	rank_cache_free(&cache);
}

static void free_outdated_jobs(Workbench *bench)
{
	size_t kept = 0;
	VEC_EACH (entry, bench->jobs) {
		TableJob *job = *entry;
		if (!job->outdated || !task_wait(&job->task, 0)) {
			bench->jobs.at[kept++] = job;
			continue;
		}
		arena_free(&job->arena);
		settings_free(job->settings);
		data_release(job->data);
		free(job);
	}
	bench->jobs.count = kept;
}

/* One job for a table at a time, or a key that is held down would start a thread for each repeat. */
static Result result_from_job(Workbench *bench, const TableSpec *spec, bool patient)
{
	free_outdated_jobs(bench);
	TableJob *job = NULL;
	VEC_EACH (entry, bench->jobs)
		job = (*entry)->spec == spec ? *entry : job;
	bool fresh = !job;
	if (fresh) {
		job = NEW(TableJob, 1);
		*job = (TableJob){{build}, spec, data_hold(bench->data), settings_copy(bench->study->settings)};
		VEC_PUSH(NULL, bench->jobs, job);
		task_start(&job->task);
	}
	if (job->outdated || !task_wait(&job->task, fresh && patient ? PATIENCE_MS : 0))
		return (Result){0};
	return (Result){job->table, job->table ? NULL : job->error.message};
}

Result result_of(Workbench *bench, const TableSpec *spec, bool patient)
{
	if (spec != &overview_spec && spec != table_named("trials"))
		return result_from_job(bench, spec, patient);
	Result *result = map_get(&bench->made, spec->title);
	if (result)
		return *result;
	Error error;
	result = ARENA_NEW(&bench->derived, Result, 1);
	result->table = table_build(&bench->derived, spec, bench->analysis, &error);
	result->problem = result->table ? NULL : arena_string(&bench->derived, error.message);
	map_put(&bench->made, spec->title, result);
	return *result;
}

const Figure *figure_of(Workbench *bench, const char *kind, Subject subject)
{
	Buffer key = {0};
	buffer_printf(&key, "%s\n%s\n%s\n%s", kind, subject.target ? subject.target : "", subject.bug ? subject.bug : "",
	              subject.trial ? subject.trial->id : "");
	MapEntry *entry = map_entry(&bench->made, span_of_buffer(&key));
	buffer_free(&key);
	subject.metric = METRIC_COUNT;
	if (!entry->value) {
		const Figure *figure = figure_build(&bench->derived, figure_named(kind), bench->analysis, subject, NULL);
		entry->value = arena_copy(&bench->derived, &figure, 1, sizeof(const Figure *));
	}
	return *(const Figure **)entry->value;
}

void rows_forget(Workbench *bench)
{
	EACH (place, bench->places, VIEW_COUNT)
		place->rows = NULL;
}

void results_forget(Workbench *bench)
{
	VEC_EACH (job, bench->jobs)
		(*job)->outdated = true;
	free_outdated_jobs(bench);
	rows_forget(bench);
	map_free(&bench->made);
	bench->made = (Map){0};
	arena_free(&bench->derived);
}

void results_free(Workbench *bench)
{
	VEC_EACH (job, bench->jobs)
		task_wait(&(*job)->task, PATIENCE_MS);
	results_forget(bench);
	if (!bench->jobs.count)
		free(bench->jobs.at);
}
