/* Which changes to a plan can go on in the same output. */
#pragma once

#include "core/base/problem.h"
#include "core/model/manifest.h"

/*
 * False, naming the change, if it would make new trials unlike the recorded ones. Configs and targets may be added, and
 * changed while they have no trials; so may trials, which with a batch become a further experiment of `written`. The
 * plan has its hashes.
 */
bool plan_continues(const Manifest *stored, Plan *written, const char *plan_path, Error *error);
