/* A hash table from strings to pointers. A zeroed Map is empty. Keys are copied. */
#pragma once

#include "core/base/text.h"

typedef struct MapEntry {
	Span key;
	uint64_t hash;
	void *value;
} MapEntry;

typedef struct Map {
	MapEntry *entries;
	size_t count, capacity;
	Arena keys;
} Map;

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length);

void map_free(Map *map);
/* The entry of `key`; a new one has a NULL value. It moves at the next insertion, but its key does not. */
MapEntry *map_entry(Map *map, Span key);
/* NULL when the key is absent. */
void *map_find(const Map *map, Span key);
void *map_get(const Map *map, const char *key);
void map_put(Map *map, const char *key, void *value);
/* For a map used as a set: false when the key was there already. */
bool map_add(Map *map, const char *key);
