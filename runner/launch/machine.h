/* This machine: what it is, and the CPUs that trials get. */
#pragma once

#include "core/base/problem.h"
#include "core/model/manifest.h"

typedef VEC(int) CpuList;

Machine machine_describe(Arena *arena);
/*
 * Those that the plan lists, or else one thread of each physical core that this process may use. `jobs` is 0 unless it
 * is given. What the user should know of the choice goes into the notices.
 */
bool cpus_choose(Arena *arena, const Plan *plan, const char *plan_path, int jobs, CpuList *cpus, NoticeList *notices,
                 Error *error);
