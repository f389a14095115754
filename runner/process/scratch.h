/* A temporary folder that is gone after any exit, even by SIGKILL, since a process of its own removes it. */
#pragma once

#include "core/base/problem.h"

typedef struct Scratch Scratch;

/* In TMPDIR. Call it while there are no other threads. */
Scratch *scratch_new(Error *error);
/* Returns when the folder is gone. */
void scratch_free(Scratch *scratch);
/* A new folder inside it, by its absolute path; NULL if it cannot be made. Any thread may call it. */
const char *scratch_folder(Arena *arena, Scratch *scratch, Error *error);
/* With all that it holds. Links are not followed. */
void remove_tree(const char *path);
