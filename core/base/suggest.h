/* What a mistyped name may have meant. */
#pragma once

#include "core/base/text.h"

/* NULL where none is near enough. */
const char *names_nearest(NameList names, const char *typed);
/* The end of a message: "did you mean a? Else choose from a, b and c", or only the choices. */
const char *names_suggest(Arena *arena, NameList names, const char *typed);
