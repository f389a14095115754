/* Which trials of the schedule still need work, and which an executor has in hand. */
#pragma once

#include "runner/record/runner.h"

typedef enum Stage { STAGE_WAITING, STAGE_OUT, STAGE_DONE } Stage;

typedef struct BacklogItem {
	Stage stage;
	int attempts;
	bool is_replay; /* it had run already */
} BacklogItem;

typedef struct Backlog {
	Runner *runner;
	BacklogItem *items; /* one for each trial of the schedule */
	size_t counts[STAGE_DONE + 1];
	size_t first_waiting; /* none before it waits */
} Backlog;

/* By the ledger as it was last read. It lives in the runner's arena. */
Backlog backlog_new(Runner *runner);
BacklogItem *backlog_item(const Backlog *backlog, const PlannedTrial *trial);
void backlog_move(Backlog *backlog, const PlannedTrial *trial, Stage stage);
/* The first that waits, or NULL. Those that another process has meanwhile done or spared are passed over. */
const PlannedTrial *backlog_next(Backlog *backlog);
/* Marks one that is out as done, and says so, if the ledger shows that. `any_build` is as for trial_needs_replay. */
bool backlog_settle(Backlog *backlog, const PlannedTrial *trial, bool any_build);
