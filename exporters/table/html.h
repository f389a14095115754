#pragma once

#include "core/base/map.h"
#include "core/present/table.h"

/* With its words, but no page around it. A target's name leads to its anchor, if it has one. */
void html_add_table(Buffer *out, const Table *table, const Map *anchors);
