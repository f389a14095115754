#include "runner/executors/backlog.h"

#include "core/model/provenance.h"
#include "runner/trial/results.h"
#include "workspace/say.h"

static bool is_done(Runner *runner, const PlannedTrial *trial, bool any_build)
{
	const RunTrial *record = ledger_trial(&runner->ledger, trial->id);
	if (!record || record->state == RUN_RUNNING)
		return runner->request.only_replays;
	return !trial_needs_replay(runner, trial, record, any_build);
}

Backlog backlog_new(Runner *runner)
{
	Backlog backlog = {runner, ARENA_NEW(&runner->arena, BacklogItem, runner->schedule.count)};
	VEC_EACH (trial, runner->schedule) {
		const RunTrial *record = ledger_trial(&runner->ledger, trial->id);
		Stage stage =
		    (runner->only && trial != runner->only) || is_done(runner, trial, false) ? STAGE_DONE : STAGE_WAITING;
		*backlog_item(&backlog, trial) = (BacklogItem){stage, .is_replay = record && record->state != RUN_RUNNING};
		backlog.counts[stage]++;
	}
	return backlog;
}

BacklogItem *backlog_item(const Backlog *backlog, const PlannedTrial *trial)
{
	return &backlog->items[trial - backlog->runner->schedule.at];
}

void backlog_move(Backlog *backlog, const PlannedTrial *trial, Stage stage)
{
	BacklogItem *item = backlog_item(backlog, trial);
	backlog->counts[item->stage]--;
	backlog->counts[item->stage = stage]++;
	item->attempts += stage == STAGE_OUT;
	if (stage == STAGE_WAITING)
		backlog->first_waiting = MIN(backlog->first_waiting, (size_t)(item - backlog->items));
}

const PlannedTrial *backlog_next(Backlog *backlog)
{
	Runner *runner = backlog->runner;
	for (; backlog->first_waiting < runner->schedule.count; backlog->first_waiting++) {
		const PlannedTrial *trial = &runner->schedule.at[backlog->first_waiting];
		if (backlog_item(backlog, trial)->stage != STAGE_WAITING)
			continue;
		if (!is_done(runner, trial, false))
			return trial;
		backlog_move(backlog, trial, STAGE_DONE);
	}
	return NULL;
}

static const char *words_end(Arena *arena, const RunTrial *record)
{
	const char *restarts = record->restarts ? arena_printf(arena, ", after %d restart%s", record->restarts,
	                                                       plural((size_t)record->restarts))
	                                        : "";
	if (record->state == RUN_FINISHED)
		return arena_printf(arena, "finished%s", restarts);
	if (record->state == RUN_EXITED)
		return arena_printf(arena, "ended by itself after %s", number_duration(arena, record->ran_s));
	return arena_printf(arena, "died after %s with %s", number_duration(arena, record->ran_s), record->ending);
}

bool backlog_settle(Backlog *backlog, const PlannedTrial *trial, bool any_build)
{
	Runner *runner = backlog->runner;
	if (!is_done(runner, trial, any_build))
		return false;
	backlog_move(backlog, trial, STAGE_DONE);
	const RunTrial *record = ledger_trial(&runner->ledger, trial->id);
	if (!record || record->state == RUN_SPARED)
		return true;
	Arena arena = {0};
	const char *progress =
	    runner->only ? "" : arena_printf(&arena, "[%zu/%zu] ", backlog->counts[STAGE_DONE], runner->schedule.count);
	say("%s%s %s", progress, trial->id,
	    backlog_item(backlog, trial)->is_replay ? "is replayed" : words_end(&arena, record));
	if (text_equal(record->log, LOG_CUT))
		say("warning: some of the log of %s could not be written", trial->id);
	if (record->trouble)
		say("warning: %s: %s", trial->id, record->trouble);
	arena_free(&arena);
	return true;
}
