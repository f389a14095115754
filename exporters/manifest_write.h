/* A manifest as JSON. */
#pragma once

#include "core/model/manifest.h"

void manifest_write(Buffer *out, const Manifest *manifest);

/* The first line of a journal, whose mark tells it from the one before; and a further line. */
void journal_begin(Buffer *out, const char *mark);
void journal_add(Buffer *out, const RunTrial *trial);
