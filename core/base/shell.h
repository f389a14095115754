/* Words as a shell takes them. */
#pragma once

#include "core/base/text.h"

/* Quoted where it must be. */
const char *shell_word(Arena *arena, const char *word);
