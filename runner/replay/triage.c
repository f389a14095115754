#include "runner/replay/triage.h"
#include "importers/format/bug_naming.h"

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
	bool has_folder = trial->workplaces.count || (trial->run_record && trial->run_record->folder);
	listed.lacks_files = !crashes.count && (known(recorded) ? recorded > 0 : !has_folder);
	return listed;
}

bool triage_prepare(Triage *triage, ReplayedTrials trials, const ReplayOptions *options, Error *error)
{
	*triage = (Triage){0};
	Arena *arena = &triage->arena;
	if (!replay_suits_targets(options, trials, error))
		return false;
	Map shared = shared_folders(trials);
	VEC_EACH (listed, trials) {
		TriagedTarget *target = target_named(triage, listed->trial->label_as_read[ROLE_TARGET]);
		VEC_PUSH(arena, target->trials, list_trial(arena, listed->trial, &shared));
		triage->crashes += VEC_LAST(target->trials).crashes.count;
	}
	map_free(&shared);
	VEC_EACH (target, triage->targets)
		if (!binary_open(arena, &target->binary, options, target->name, error) ||
		    !(target->reproducer = reproducer_new(&target->binary, options, error)))
			return false;
	return true;
}

CrashOutcome crash_outcome(const TriagedCrash *crash)
{
	static const CrashOutcome by_kind[] = {
	    [FIND_SEED_CRASH] = OUTCOME_SEED, [FIND_HANG] = OUTCOME_HANG, [FIND_EXHAUSTED] = OUTCOME_EXHAUSTED};
	return crash->saved.kind == FIND_CRASH ? crash->reproduction.outcome : by_kind[crash->saved.kind];
}

NameList target_bugs(Arena *arena, const TriagedTarget *target)
{
	NameList bugs = {0};
	VEC_EACH (trial, target->trials)
		VEC_EACH (crash, trial->crashes)
			if (crash_is_find(crash))
				VEC_PUSH(arena, bugs, crash->bug);
	names_sort(&bugs);
	return bugs;
}

/* A few may well be rejected by this build. */
static bool check_variety(const TriagedTarget *target, const ReplayOptions *options, Error *error)
{
	size_t count = 0;
	int status = 0;
	VEC_EACH (trial, target->trials)
		VEC_EACH (crash, trial->crashes) {
			if (crash->saved.kind != FIND_CRASH)
				continue;
			if (crash->reproduction.outcome != OUTCOME_NOT_REPRODUCED ||
			    (count++ && crash->reproduction.status != status))
				return true;
			status = crash->reproduction.status;
		}
	return count < 3 || !status || options->trusts_command ||
	       error_set(error,
	                 "%s ends with status %d and no report on all %zu crashes; check its arguments, where @@ stands "
	                 "for the input, or add " TRUST_OPTION " if that is meant",
	                 target->binary.path, status, count);
}

typedef struct CrashTask {
	Reproducer *reproducer;
	TriagedCrash *crash;
	Progress *progress;
} CrashTask;

static bool reproduce_one(void *tasks, size_t index, Error *error)
{
	const CrashTask *task = (const CrashTask *)tasks + index;
	bool done = task->crash->saved.kind > FIND_SEED_CRASH ||
	            reproduce(task->reproducer, task->crash->saved.path, &task->crash->reproduction, error);
	task->progress->files++;
	return done;
}

bool triage_run(Triage *triage, const ReplayOptions *options, const Settings *settings, Error *error)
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
			task->crash->bug = bug_name_under(&triage->arena, settings, task->crash->reproduction.crash);
	VEC_EACH (target, triage->targets)
		if (!check_variety(target, options, error))
			return false;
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
