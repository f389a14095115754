/* The order in which configs and targets are shown: those of --order first, then the others as they come. */
#pragma once

#include "core/present/table.h"

/* False if --order, --macro or --highlight names something that the campaign lacks. */
bool shown_names_exist(const Analysis *analysis, Error *error);
/* Its place in --order; equal, and larger, for all that are not named there. */
size_t name_place(const Settings *settings, const char *name);
/* Sorts, stably, items that hold a name at `offset`. */
void order_by_name(const Settings *settings, void *items, size_t count, size_t size, size_t offset);
#define ORDER_BY_NAME(settings, vec, field) \
	order_by_name(settings, (vec).at, (vec).count, sizeof *(vec).at, offsetof(__typeof__(*(vec).at), field))
/* The baseline stays first unless --order names it. */
NameList ordered_configs(Arena *arena, const Analysis *analysis);
/* By target, and by config among the rows that differ in nothing else. */
void table_order_rows(Table *table, const Analysis *analysis);
