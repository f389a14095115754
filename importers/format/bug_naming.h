/* The name of a crash's bug under --depth and --ignore-frames. */
#pragma once

#include "core/model/crash.h"
#include "core/model/settings.h"

/* False for a pattern of --ignore-frames that is none. */
bool bug_naming_check(const Settings *settings, Error *error);
const char *bug_name_under(Arena *arena, const Settings *settings, const Crash *crash);
