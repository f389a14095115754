#include "core/present/reading_words.h"

enum { MOST_NAMED = 4 };

/* Tables come first, since those are likeliest to be missed. */
static NameList skipped_names(Arena *arena, const Campaign *campaign)
{
	NameList names = {0};
	for (int tables = 1; tables >= 0; tables--)
		VEC_EACH (line, campaign->skipped)
			if (names.count < 2 && (text_ends(line->path, ".csv") || text_ends(line->path, ".tsv") ||
			                        text_ends(line->path, ".xlsx")) == tables)
				VEC_PUSH(arena, names, line->path);
	return names;
}

static void add_ignored(Arena *arena, const Campaign *campaign, ItemKind kind, const char *noun, NameList *unused)
{
	NameList names = {0};
	VEC_EACH (item, campaign->items)
		if (item->kind == kind && item->role == ROLE_IGNORED && (item->samples.count || kind == ITEM_SHEET))
			VEC_PUSH(arena, names, item->name);
	names_sort(&names);
	if (names.count)
		VEC_PUSH(arena, *unused,
		         arena_printf(arena, "the %s%s %s", noun, plural(names.count),
		                      names_in_words(arena, names, 2 * (size_t)MOST_NAMED)));
}

const char *reading_account(Arena *arena, const Campaign *campaign)
{
	NameList unused = {0}, files = skipped_names(arena, campaign);
	size_t skipped = campaign->skipped.count;
	if (skipped > files.count)
		VEC_PUSH(arena, unused,
		         arena_printf(arena, "%zu files and folders, such as %s", skipped, names_in_words(arena, files, 2)));
	else if (skipped)
		VEC_PUSH(arena, unused, names_in_words(arena, files, 2));
	add_ignored(arena, campaign, ITEM_SHEET, "sheet", &unused);
	add_ignored(arena, campaign, ITEM_COLUMN, "column", &unused);
	ReadingItem rows = {ITEM_ROWS};
	VEC_EACH (item, campaign->items)
		if (item->kind == ITEM_ROWS) {
			rows.count += item->count;
			rows.samples = rows.samples.count ? rows.samples : item->samples;
		}
	if (rows.count)
		VEC_PUSH(arena, unused,
		         rows.samples.count
		             ? arena_printf(arena, "%s (%s)", item_subject(arena, &rows), names_join(arena, rows.samples, "; "))
		             : item_subject(arena, &rows));
	const char *read = arena_printf(arena, "read %s from %zu file%s", campaign_counts(arena, campaign),
	                                campaign->read.count, plural(campaign->read.count));
	return unused.count ? arena_printf(arena, "%s. Not used: %s. `fuzzstat table sources` says why", read,
	                                   names_join(arena, unused, "; "))
	                    : read;
}

static int place_of(const ReadingItem *item)
{
	if (item->role == ROLE_IGNORED || item->role == ROLE_NONE)
		return ROLE_NONE + (item->role == ROLE_IGNORED);
	return item->role == ROLE_COVERAGE ? ROLE_IGNORED : (int)item->role;
}

static int by_place(const void *a, const void *b)
{
	const ReadingItem *first = *(const ReadingItem *const *)a, *second = *(const ReadingItem *const *)b;
	return place_of(first) != place_of(second) ? ORDER(place_of(first), place_of(second)) : ORDER(first, second);
}

ItemOrder items_in_order(Arena *arena, const Campaign *campaign)
{
	ItemOrder items = {0};
	VEC_EACH (item, campaign->items)
		VEC_PUSH(arena, items, item);
	VEC_SORT(items, by_place);
	return items;
}

NameList reading_sentences(Arena *arena, const Campaign *campaign)
{
	ItemOrder items = items_in_order(arena, campaign);
	NameList sentences = {0};
	for (size_t first = 0, end = 0; first < items.count; first = end) {
		const ReadingItem *item = items.at[first];
		while (end < items.count && items.at[end]->role == item->role && items.at[end]->kind == item->kind &&
		       text_equal(items.at[end]->why, item->why))
			end++;
		size_t shown = end - first > MOST_NAMED + 1 ? MOST_NAMED : end - first;
		for (size_t i = first; i < first + shown; i++)
			VEC_PUSH(arena, sentences, item_words(arena, items.at[i]));
		if (first + shown < end)
			VEC_PUSH(arena, sentences,
			         arena_printf(arena, "%zu more are %s", end - first - shown, role_words(item->role)));
	}
	return sentences;
}
