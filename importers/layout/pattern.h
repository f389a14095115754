/* --layout: a template, or a PCRE2 pattern with named groups. */
#pragma once

#include "importers/layout/sites.h"

/* Labels the sites, and marks those that it does not match. False for a bad pattern. */
bool apply_layout(Arena *arena, const char *layout, SiteList sites, Error *error);
