/* A set of caveats in words, in the order of their table. */
#pragma once

#include "core/base/text.h"

NameList caveat_names(Arena *arena, unsigned caveats);
/* "name: meaning." */
NameList caveat_meanings(Arena *arena, unsigned caveats);
