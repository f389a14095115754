/* The limit on one trial's bugs. A bug that a log lacks counts as missed, so none may be dropped. */
#pragma once

#include "core/model/record.h"

#define TOO_MANY_BUGS "a trial has more bugs than the limit of 10,000"

/* Like bug_log_add, but false for a new bug past the limit. */
static inline bool bug_log_add_within_limit(Arena *arena, BugLog *log, BugEvent event)
{
	if (log->events.count >= MOST_BUGS && !bug_log_find(log, event.name))
		return false;
	bug_log_add(arena, log, event);
	return true;
}
