/* The manifest of `fuzzstat run`. */
#pragma once

#include "core/base/problem.h"
#include "core/model/manifest.h"

/* The error does not name the file. */
bool manifest_parse(Arena *arena, Span text, Manifest *manifest, Error *error);

/* Takes the whole lines off the text. A last one without an end is still being written. */
bool journal_parse(Arena *arena, Span *text, Manifest *journal, Error *error);
