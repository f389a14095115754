/* --layout: a template, or a PCRE2 pattern with named groups. */
#pragma once

#include "core/base/text.h"
#include "core/model/fact.h"
#include "core/model/record.h"

#define FACTOR_PREFIX "factor."

typedef struct Layout Layout;

/* NULL for a bad one. */
Layout *layout_new(const char *text, Error *error);
void layout_free(Layout *layout);
bool layout_is_template(const Layout *layout);
bool layout_has_group(const Layout *layout, Role role);
bool layout_matches(Layout *layout, const char *path);
/* False if it gave up on some path, which it may match all the same. */
bool layout_check_limit(const Layout *layout, Error *error);
/* Of the last match; empty if the group took no part. */
Span layout_group(const Layout *layout, Role role);
bool layout_has_factors(const Layout *layout);
/* Of the last match, by factor. */
FactList layout_levels(Arena *arena, const Layout *layout);
/* The same text with config and target exchanged. */
const char *layout_swapped(Arena *arena, const char *text);
