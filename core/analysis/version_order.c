#include "core/analysis/version_order.h"

#include "core/base/map.h"

enum { SHORTEST_HASH = 7 };

#define HEX_DIGITS "0123456789abcdef"

typedef struct PlacedVersion {
	const char *name;
	double start_unix_s;
	double place;
} PlacedVersion;

static int by_place(const void *a, const void *b)
{
	const PlacedVersion *first = a, *second = b;
	return first->place != second->place ? ORDER(first->place, second->place) : text_order(first->name, second->name);
}

/* The next run of hex digits that is long enough to name a commit, as in nightly-g1a2b3c4. */
static bool next_hash(const char **rest, Span *hash)
{
	while (**rest) {
		*rest += strcspn(*rest, HEX_DIGITS);
		*hash = (Span){*rest, strspn(*rest, HEX_DIGITS)};
		*rest += hash->length;
		if (hash->length >= SHORTEST_HASH)
			return true;
	}
	return false;
}

/* An entry may be a line of `git log --oneline`. Of two long numbers, neither abbreviates the other. */
static bool names_commit(const char *entry, const char *version)
{
	size_t length = strspn(entry, HEX_DIGITS);
	if (length < SHORTEST_HASH || (entry[length] && entry[length] != ' '))
		return false;
	bool entry_is_number = strspn(entry, "0123456789") == length;
	for (Span hash; next_hash(&version, &hash);)
		if (!strncmp(entry, hash.at, MIN(length, hash.length)) &&
		    (!entry_is_number || strspn(hash.at, "0123456789") < hash.length))
			return true;
	return false;
}

static double given_place(const Settings *settings, const Map *exact, const char *version)
{
	const char *const *found = map_get(exact, version);
	if (found)
		return (double)(found - settings->order.at);
	VEC_EACH (entry, settings->order)
		if (names_commit(*entry, version))
			return (double)(entry - settings->order.at);
	return NAN;
}

/* False if --order is of no use as it is. It may also name only targets. */
static bool place_as_given(Arena *arena, const Analysis *analysis, PlacedVersion *versions, OrderedBy *by, Error *error)
{
	const Settings *settings = analysis->settings;
	Map exact = {0};
	bool all_targets = true;
	VEC_EACH (entry, settings->order) {
		const char *name = settings_printed_name(settings, *entry);
		all_targets &= names_search(analysis->campaign->targets, name) >= 0;
		if (!map_get(&exact, name))
			map_put(&exact, name, entry);
	}
	NameList unplaced = {0};
	EACH (version, versions, analysis->configs.count)
		if (!known(version->place = given_place(settings, &exact, version->name)))
			VEC_PUSH(arena, unplaced, version->name);
	map_free(&exact);
	if (!unplaced.count)
		*by = ORDERED_AS_GIVEN;
	return !unplaced.count || all_targets ||
	       error_set(error, "--order gives no place to the version%s %s; name all, or choose versions with --configs",
	                 plural(unplaced.count), names_in_words(arena, unplaced, 4));
}

static double first_start(const Analysis *analysis, const char *version)
{
	double start = NAN;
	VEC_EACH (scope, analysis->scopes) {
		const Cell *cell = scope_cell(scope, version);
		if (!cell)
			continue;
		EACH (member, cell->members, cell->count) {
			const char *date = member_detail(member, DETAIL_START);
			start = fmin(start, date ? provenance_time(date) : NAN);
		}
	}
	return start;
}

bool versions_order(Arena *arena, const Analysis *analysis, VersionOrder *order, Error *error)
{
	size_t count = analysis->configs.count, hashes = 0, numbers = 0, backward = 0;
	PlacedVersion *versions = ARENA_NEW(arena, PlacedVersion, count);
	Extent starts = no_extent();
	*order = (VersionOrder){.by = ORDERED_BY_NAME};
	for (size_t i = 0; i < count; i++) {
		const char *name = analysis->configs.at[i];
		versions[i] = (PlacedVersion){name, first_start(analysis, name)};
		extent_add(&starts, versions[i].start_unix_s);
		order->undated += !known(versions[i].start_unix_s);
		hashes += strlen(name) >= SHORTEST_HASH && !name[strspn(name, HEX_DIGITS)];
		numbers += !name[strspn(name, "0123456789")];
	}
	if (!place_as_given(arena, analysis, versions, &order->by, error))
		return false;
	if (order->by != ORDERED_AS_GIVEN) {
		if (!order->undated && starts.low < starts.high)
			order->by = ORDERED_BY_START;
		EACH (version, versions, count)
			version->place = order->by == ORDERED_BY_START ? version->start_unix_s : 0;
	}
	sort_items(versions, count, sizeof *versions, by_place);
	EACH (version, versions, count) {
		VEC_PUSH(arena, order->names, version->name);
		backward += version > versions && version->start_unix_s < version[-1].start_unix_s;
	}
	order->is_arbitrary = order->by == ORDERED_BY_NAME && hashes == count && numbers < count;
	order->runs_backward = order->by == ORDERED_AS_GIVEN && 4 * backward > 3 * count;
	return true;
}
