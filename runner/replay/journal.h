/* The trials that a measurement has finished, kept in a hidden folder beside its output until that is written. */
#pragma once

#include "runner/replay/queue.h"

/* NULL for standard output or a device, beside which nothing can be kept. The functions below accept that. */
const char *journal_path(Arena *arena, const char *output);
/* The key stands for all that the result depends on. */
bool journal_get(const char *journal, Digest key, Buffer *content);
/* A failure only costs the time to replay the trial again, so it is no error. */
void journal_put(const char *journal, Digest key, Span content);
bool journal_exists(const char *journal);
void journal_remove(const char *journal);
