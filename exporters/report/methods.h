/* A methods paragraph that is true of the settings used. */
#pragma once

#include "core/present/table.h"

/* `main_table` is the one that the conclusion rests on. */
const char *methods_paragraph(Arena *arena, const Analysis *analysis, const Table *main_table);
