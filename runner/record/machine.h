/* This machine: what it is, and the CPUs that trials get. */
#pragma once

#include "core/base/problem.h"
#include "core/model/manifest.h"

typedef VEC(int) CpuList;

Machine machine_describe(Arena *arena);
/*
 * Those that the plan lists, or else all that this process may use, with one thread of each physical core first. `most`
 * becomes the number to use at once. `jobs` is 0 unless it is given. What the user should know goes into the notices.
 */
bool cpus_choose(Arena *arena, const Plan *plan, const char *plan_path, int jobs, CpuList *cpus, size_t *most,
                 NoticeList *notices, Error *error);
/* For each of those, the processes that are pinned to it; one that may use two CPUs counts as half on each. */
double *cpus_load(Arena *arena, CpuList cpus);
/* "2,3" */
const char *cpus_text(Arena *arena, CpuList cpus);
