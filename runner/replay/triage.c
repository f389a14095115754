#include "runner/replay/triage.h"

static TriagedTarget *target_named(Triage *triage, const char *name)
{
	for (size_t i = triage->targets.count; i-- > 0;)
		if (text_equal(triage->targets.at[i].name, name))
			return &triage->targets.at[i];
	VEC_PUSH(&triage->arena, triage->targets, (TriagedTarget){name});
	return &VEC_LAST(triage->targets);
}

static TriagedTrial list_trial(Arena *arena, const Trial *trial, const Map *shared)
{
	TriagedTrial listed = {trial};
	SavedCrashList crashes = saved_crashes(arena, trial, shared);
	VEC_EACH (crash, crashes)
		VEC_PUSH(arena, listed.crashes, (TriagedCrash){*crash});
	double recorded = recorded_crashes(trial);
	listed.lacks_files = !crashes.count && (known(recorded) ? recorded > 0 : !trial->workplaces.count);
	return listed;
}

bool triage_prepare(Triage *triage, const Analysis *analysis, const ReplayOptions *options, Error *error)
{
	*triage = (Triage){0};
	Arena *arena = &triage->arena;
	Map shared = shared_folders(analysis->campaign);
	VEC_EACH (member, analysis->members) {
		if (!member_readable(member))
			continue;
		TriagedTarget *target = target_named(triage, member->trial->label_as_read[ROLE_TARGET]);
		VEC_PUSH(arena, target->trials, list_trial(arena, member->trial, &shared));
		triage->crashes += VEC_LAST(target->trials).crashes.count;
	}
	map_free(&shared);
	VEC_EACH (target, triage->targets)
		if (!binary_open(arena, &target->binary, options->command, target->name, error) ||
		    !(target->reproducer = reproducer_new(&target->binary, options, error)))
			return false;
	return true;
}

typedef struct CrashTask {
	Reproducer *reproducer;
	TriagedCrash *crash;
	Progress *progress;
} CrashTask;

static bool reproduce_one(void *tasks, size_t index, Error *error)
{
	const CrashTask *task = (const CrashTask *)tasks + index;
	bool done = reproduce(task->reproducer, task->crash->saved.path, &task->crash->reproduction, error);
	task->progress->files++;
	return done;
}

bool triage_run(Triage *triage, const ReplayOptions *options, int depth, Error *error)
{
	VEC(CrashTask) tasks = {0};
	VEC_EACH (target, triage->targets)
		VEC_EACH (trial, target->trials)
			VEC_EACH (crash, trial->crashes)
				VEC_PUSH(&triage->arena, tasks, (CrashTask){target->reproducer, crash, options->progress});
	if (!run_tasks(options, options->jobs, tasks.count, reproduce_one, tasks.at, error))
		return false;
	VEC_EACH (task, tasks)
		if (task->crash->reproduction.crash)
			task->crash->bug = crash_bug_name(&triage->arena, task->crash->reproduction.crash, depth);
	return true;
}

void triage_free(Triage *triage)
{
	VEC_EACH (target, triage->targets) {
		reproducer_free(target->reproducer);
		binary_close(&target->binary);
	}
	arena_free(&triage->arena);
}
