/* Names that a file system and LaTeX both take. */
#pragma once

#include "core/base/text.h"

#define SAFE_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"

/* Of those characters alone, and different for different names. */
const char *file_safe_name(Arena *arena, const char *name);
