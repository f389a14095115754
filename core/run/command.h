/* A plan's commands: split into words first, and filled in afterwards, so that no value can become syntax. */
#pragma once

#include "core/base/problem.h"
#include "core/model/fact.h"

enum { MOST_WORD_BYTES = 1 << 16 };

/* As a shell would, by blanks, quotes and backslashes alone. False for an open quote, or what only a shell could do. */
bool command_split(Arena *arena, const char *text, NameList *words, Error *error);
/* The names in {braces} that the word holds, in lower case. ${NAME} is none. */
NameList word_placeholders(Arena *arena, const char *word);
/* A placeholder that the facts lack stays as it is. */
const char *word_filled(Arena *arena, const char *word, FactList facts);
/* NAME=value */
bool is_assignment(const char *word);
