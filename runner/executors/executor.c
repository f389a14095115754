#include "runner/executors/executor.h"

static const Executor *const executors[] = {&local_executor, &slurm_executor};

static const Executor *planned_executor(const Plan *plan)
{
	const char *name = fact_named(plan->options, "executor");
	EACH (executor, executors, COUNT_OF(executors))
		if (name && text_among(name, (*executor)->name))
			return *executor;
	return &local_executor;
}

const Executor *executor_of(const Runner *runner)
{
	return runner->request.only || runner->request.only_replays ? &local_executor : planned_executor(&runner->plan);
}

bool is_executors_job(const Runner *runner)
{
	return runner->request.only && planned_executor(&runner->plan)->outlives_runner && getenv("SLURM_ARRAY_TASK_ID");
}
