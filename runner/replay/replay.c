#include "runner/replay/replay.h"

#include "importers/source/threads.h"

typedef struct TaskPool {
	Task *task;
	void *context;
	size_t count;
	const atomic_bool *cancelled;
	atomic_size_t next;
	atomic_bool failed;
	Error error;
} TaskPool;

bool error_interrupted(Error *error)
{
	return error_set(error, "the replay was interrupted");
}

static void *work(void *argument)
{
	TaskPool *pool = argument;
	Error error = {""};
	for (size_t index; !pool->failed && !*pool->cancelled && (index = pool->next++) < pool->count;)
		if (!pool->task(pool->context, index, &error) && !atomic_exchange(&pool->failed, true))
			pool->error = error;
	return NULL;
}

bool run_tasks(const ReplayOptions *options, int jobs, size_t count, Task *task, void *context, Error *error)
{
	TaskPool pool = {task, context, count, &options->progress->cancelled};
	run_on_threads((int)MIN((size_t)jobs, count), work, &pool);
	if (*pool.cancelled)
		return error_interrupted(error);
	if (pool.failed)
		*error = pool.error;
	return !pool.failed;
}

bool replay_suits_targets(const ReplayOptions *options, ReplayedTrials trials, Error *error)
{
	bool is_meant = options->trusts_command;
	VEC_EACH (word, options->command)
		is_meant |= strstr(*word, "{target}") != NULL;
	VEC_EACH (other, trials)
		if (!is_meant && !text_equal(other->trial->label[ROLE_TARGET], trials.at->trial->label[ROLE_TARGET]))
			return error_set(error,
			                 "the targets %s and %s would run on one binary; write {target} in the command, choose one "
			                 "with --targets, or add " TRUST_OPTION " if that is meant",
			                 trials.at->trial->label[ROLE_TARGET], other->trial->label[ROLE_TARGET]);
	return true;
}
