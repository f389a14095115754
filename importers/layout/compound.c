#include "importers/layout/compound.h"

#include "importers/format/fields.h"

static const char separators[] = "-_ ";

static const char *trimmed(Arena *arena, const char *text, size_t length)
{
	while (length && strchr("-_ .#=", text[length - 1]))
		length--;
	size_t leading = MIN(strspn(text, separators), length);
	return arena_span(arena, text + leading, length - leading);
}

static bool split_name(Arena *arena, const char *name, const char **stem, const char **counter)
{
	for (size_t end = strlen(name); end > 0; end--) {
		const char *front = name[end] && !strchr(separators, name[end]) ? NULL : arena_span(arena, name, end),
		           *start = front ? counter_start(front) : NULL;
		/* After a point, it is a version. */
		if (!start || (start > front + 1 && start[-1] == '.' && is_digit(start[-2])))
			continue;
		const char *joined = arena_printf(arena, "%s%s", trimmed(arena, front, (size_t)(start - front)), name + end);
		*stem = trimmed(arena, joined, strlen(joined));
		*counter = start;
		return true;
	}
	return false;
}

bool split_off_counters(Arena *arena, Field whole, Field *stems, Field *counters)
{
	*stems = field_piece(arena, whole);
	*counters = field_piece(arena, whole);
	for (size_t i = 0; i < whole.count; i++)
		if (!split_name(arena, whole.values[i], &stems->values[i], &counters->values[i]))
			return false;
	return !field_determined_by(*counters, *stems);
}

/* The place of `words` in the name, as whole words in any letter case; NULL if they are not there. */
static const char *find_words(const char *name, Span words)
{
	for (const char *at = name; words.length && *at; at++)
		if ((at == name || strchr(separators, at[-1])) && !strncasecmp(at, words.at, words.length) &&
		    (!at[words.length] || strchr(separators, at[words.length])))
			return at;
	return NULL;
}

static const char *cut_out(Arena *arena, const char *name, const char *at, size_t length)
{
	const char *rest = arena_printf(arena, "%.*s%s", (int)(at - name), name, at + length + (at[length] != 0));
	return trimmed(arena, rest, strlen(rest));
}

Field without_repeats(Arena *arena, SiteList sites, Field stems)
{
	Field cleaned = field_piece(arena, stems);
	for (size_t i = 0; i < stems.count; i++) {
		const char *name = stems.values[i];
		const Site *site = sites.at[i];
		for (size_t column = stems.column + 1; column + site->outer < site->parts.count; column++) {
			const char *at = find_words(name, span_of(site_part(site, column)));
			if (at)
				name = cut_out(arena, name, at, strlen(site_part(site, column)));
		}
		for (size_t at = 0, length; name[at]; at += length + (name[at + length] != 0)) {
			length = strcspn(name + at, separators);
			const char *next = name + at + length + (name[at + length] != 0);
			if (length > 1 && find_words(next, (Span){name + at, length}) == next)
				name = cut_out(arena, name, next, length);
		}
		cleaned.values[i] = name;
	}
	return cleaned;
}

static size_t *tally(Map *map, Span key)
{
	MapEntry *entry = map_entry(map, key);
	if (!entry->value)
		entry->value = ARENA_NEW(&map->keys, size_t, 1);
	return entry->value;
}

bool split_crossed(Arena *arena, Field whole, Field *left, Field *right)
{
	Map seen = {0}, lefts = {0}, rights = {0};
	EACH (name, whole.values, whole.count)
		for (const char *at = map_add(&seen, *name) ? strpbrk(*name, separators) : NULL; at;
		     at = strpbrk(at + 1, separators)) {
			++*tally(&lefts, (Span){*name, (size_t)(at - *name)});
			++*tally(&rights, span_of(at + 1));
		}
	*left = field_piece(arena, whole);
	*right = field_piece(arena, whole);
	size_t crossed = 0, split = 0;
	for (size_t i = 0; i < whole.count; i++) {
		const char *name = whole.values[i], *best = NULL;
		size_t highest = 0;
		for (const char *at = strpbrk(name, separators); at; at = strpbrk(at + 1, separators)) {
			size_t sharing_left = *tally(&lefts, (Span){name, (size_t)(at - name)}),
			       sharing_right = *tally(&rights, span_of(at + 1));
			/* A half that all names share divides nothing; where two places serve, _ divides more strongly than -. */
			size_t score =
			    MAX(sharing_left, sharing_right) == seen.count
			        ? 0
			        : 2 * (MIN(sharing_left, sharing_right) * seen.count + MAX(sharing_left, sharing_right)) +
			              (*at == '_');
			if (score > highest) {
				highest = score;
				best = at;
			}
		}
		if (!best)
			break;
		left->values[i] = arena_span(arena, name, (size_t)(best - name));
		right->values[i] = best + 1;
		crossed += highest >= 4 * seen.count;
		split++;
	}
	map_free(&seen);
	map_free(&lefts);
	map_free(&rights);
	return split == whole.count && 3 * crossed >= 2 * whole.count;
}

/* The parts of each name before and after words that all have; false if some name lacks them. */
static bool split_around(Arena *arena, Field whole, Span words, Field *before, Field *after)
{
	*before = field_piece(arena, whole);
	*after = field_piece(arena, whole);
	for (size_t i = 0; i < whole.count; i++) {
		const char *name = whole.values[i], *at = find_words(name, words);
		if (!at)
			return false;
		before->values[i] = trimmed(arena, name, (size_t)(at - name));
		after->values[i] = trimmed(arena, at + words.length, strlen(at + words.length));
	}
	return true;
}

static bool tells_as_much(Field part, Field whole)
{
	EACH (value, part.values, part.count)
		if (!**value)
			return false;
	return field_determined_by(whole, part);
}

Field without_shared_words(Arena *arena, SiteList sites, Field whole, const char **shared)
{
	const char *program = common_program(sites), *first = whole.values[0];
	bool shared_is_program = false;
	for (size_t at = 0, length; first[at]; at += length + (first[at + length] != 0)) {
		/* Where names have both, hyphens join words and underscores part them. */
		Span word = {first + at, length = strcspn(first + at, strchr(first, '_') ? "_" : separators)};
		Field before, after;
		if (is_fuzzer_name(word) || !split_around(arena, whole, word, &before, &after))
			continue;
		Field kept = tells_as_much(after, whole) ? after : before;
		if (!tells_as_much(kept, whole))
			continue;
		const char *name = arena_span(arena, word.at, word.length);
		bool generic = is_counter_name(name) ||
		               text_among(name, "out output run fuzz exp results result plot log afl_out config cfg");
		if (!generic && !shared_is_program)
			*shared = name;
		shared_is_program |= !generic && program && strcasestr(program, name);
		whole = kept;
	}
	return whole;
}
