/* Flattens JSON of any nesting into records. Keys that name no field, and places in lists, become key columns. */
#pragma once

#include "importers/grid/grid.h"
#include "importers/grid/lexicon.h"

#include <jansson.h>

/* Adds a record for each value in it. */
void json_add_records(const Lexicon *words, Records *records, Parse *parse, json_t *value, size_t line);
/* Puts a number, a string or a Rust Duration into the open record; false for anything else. */
bool json_put_scalar(Records *records, const char *name, const json_t *value);
