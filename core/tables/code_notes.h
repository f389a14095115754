/* What the tables of source coverage share. */
#pragma once

#include "core/present/table.h"

/* Notes the trials that the table cannot count. False where none was measured on a coverage build. */
bool code_notes_add(Table *table, const Analysis *analysis, Error *error);
