/* The manifest of `fuzzstat run`. */
#pragma once

#include "core/base/problem.h"
#include "core/model/manifest.h"

/* The error does not name the file. */
bool manifest_parse(Arena *arena, Span text, Manifest *manifest, Error *error);
