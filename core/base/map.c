#include "core/base/map.h"

static uint64_t mix(uint64_t hash, uint64_t word)
{
	hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
	return hash ^ hash >> 32;
}

uint64_t hash_bytes(uint64_t seed, const void *bytes, size_t length)
{
	const unsigned char *at = bytes;
	uint64_t hash = mix(seed, length), word = 0;
	for (; length >= sizeof word; at += sizeof word, length -= sizeof word) {
		memcpy(&word, at, sizeof word);
		hash = mix(hash, word);
	}
	word = 0;
	for (size_t i = 0; i < length; i++)
		word = word << 8 | at[i];
	return mix(mix(hash, word), 1);
}

void map_free(Map *map)
{
	free(map->entries);
	arena_free(&map->keys);
	*map = (Map){0};
}

static MapEntry *probe(const Map *map, Span key, uint64_t hash)
{
	for (size_t i = hash;; i++) {
		MapEntry *entry = &map->entries[i & (map->capacity - 1)];
		if (!entry->key.at || (entry->hash == hash && entry->key.length == key.length &&
		                       (!key.length || !memcmp(entry->key.at, key.at, key.length))))
			return entry;
	}
}

static void grow(Map *map)
{
	MapEntry *old = map->entries;
	size_t old_capacity = map->capacity;
	map->capacity = old ? 2 * old_capacity : 16;
	map->entries = NEW(MapEntry, map->capacity);
	EACH (entry, old, old_capacity)
		if (entry->key.at)
			*probe(map, entry->key, entry->hash) = *entry;
	free(old);
}

MapEntry *map_entry(Map *map, Span key)
{
	if (3 * map->count >= 2 * map->capacity)
		grow(map);
	uint64_t hash = hash_bytes(0, key.at, key.length);
	MapEntry *entry = probe(map, key, hash);
	if (!entry->key.at) {
		*entry = (MapEntry){.key = {arena_span(&map->keys, key.at, key.length), key.length}, .hash = hash};
		map->count++;
	}
	return entry;
}

void *map_find(const Map *map, Span key)
{
	return map->count ? probe(map, key, hash_bytes(0, key.at, key.length))->value : NULL;
}

void *map_get(const Map *map, const char *key)
{
	return map_find(map, span_of(key));
}

void map_put(Map *map, const char *key, void *value)
{
	map_entry(map, span_of(key))->value = value;
}

bool map_add(Map *map, const char *key)
{
	MapEntry *entry = map_entry(map, span_of(key));
	bool added = !entry->value;
	entry->value = map;
	return added;
}
