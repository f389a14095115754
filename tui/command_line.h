/* The command that gives a result again, ready for a shell. */
#pragma once

#include "core/model/study.h"

/* Adds a space and the word, quoted if it must be. */
void command_add_word(Buffer *command, const char *word);
/* Every setting as an option, then the sources. */
void command_add_study(Buffer *command, const Study *study);
