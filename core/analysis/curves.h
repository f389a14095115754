/* Coverage of a whole cell over time or executions. */
#pragma once

#include "core/analysis/sample.h"

/* MemberValues; the context points to a double: a time in seconds, or a number of executions. */
double member_coverage_at(const Member *member, const void *time_s);
double member_coverage_after(const Member *member, const void *executions);
/* Executions a second in the window that ends at that time, or in the first one. */
double member_rate_at(const Member *member, double time_s, double window_s);
/* The same, but a trial that has ended has no rate, and neither has one whose times are estimates. */
double member_running_rate(const Member *member, double time_s, double window_s);
/* The quantity that a metric's sparkline follows; the context is a Reading. */
double member_progress(const Member *member, const void *reading);

/* Whether so many trials with a value stand for all that have one in the end: the first to write a row do not. */
static inline bool stands_for_cell(size_t count, size_t in_the_end)
{
	return 2 * count > in_the_end;
}
