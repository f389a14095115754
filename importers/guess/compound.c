#include "importers/guess/compound.h"

#include "core/base/map.h"
#include "core/base/unicode.h"
#include "importers/guess/names.h"

enum { MOST_WORDS = 10, DIGITS_OF_A_DATE = 8 };

static const char separators[] = "-_ ";

Names names_of(Arena *arena, const char **names, size_t count)
{
	return (Names){names, partition_by_name(arena, names, count)};
}

/* Each name once, in the order of the groups. */
static NameList distinct_names(Arena *arena, Names names)
{
	NameList distinct = {ARENA_NEW(arena, const char *, names.partition.groups), names.partition.groups};
	for (size_t i = 0; i < names.partition.items; i++)
		distinct.at[names.partition.group[i]] = names.at[i];
	return distinct;
}

/* From one name for each group of `like`. */
static Names spread(Arena *arena, Names like, const char **by_group)
{
	const char **names = ARENA_NEW(arena, const char *, like.partition.items);
	for (size_t i = 0; i < like.partition.items; i++)
		names[i] = by_group[like.partition.group[i]];
	return names_of(arena, names, like.partition.items);
}

Names without_case(Arena *arena, Names names)
{
	NameList folded = distinct_names(arena, names);
	VEC_EACH (name, folded)
		*name = text_folded(arena, *name);
	size_t groups = partition_by_name(arena, folded.at, folded.count).groups;
	if (groups > 1 && groups < folded.count)
		names.partition = spread(arena, names, folded.at).partition;
	return names;
}

static const char *trimmed(Arena *arena, const char *text, size_t length)
{
	while (length && is_name_separator(text[length - 1]))
		length--;
	size_t leading = MIN(strspn(text, separators), length);
	return arena_span(arena, text + leading, length - leading);
}

/* A date and time is one counter, however its parts are written. */
static const char *with_whole_date(const char *name, const char *counter)
{
	const char *start = counter;
	while (start > name && (is_digit(start[-1]) || strchr("-_:T", start[-1])))
		start--;
	while (start < counter && (!is_digit(*start) || (start > name && !is_name_separator(start[-1]))))
		start++;
	size_t digits = 0;
	for (const char *at = start; *at; at++)
		digits += is_digit(*at);
	return digits >= DIGITS_OF_A_DATE && is_digit(*counter) ? start : counter;
}

static bool split_name(Arena *arena, const char *name, const char **stem, const char **counter)
{
	for (size_t end = strlen(name); end > 0; end--) {
		const char *front = name[end] && !strchr(separators, name[end]) ? NULL : arena_span(arena, name, end),
		           *start = front ? counter_start(front) : NULL;
		/* After a point, it is a version. */
		if (!start || (start > front + 1 && start[-1] == '.' && is_digit(start[-2])))
			continue;
		start = with_whole_date(front, start);
		const char *joined = arena_printf(arena, "%s%s", trimmed(arena, front, (size_t)(start - front)), name + end);
		*stem = trimmed(arena, joined, strlen(joined));
		*counter = start;
		return true;
	}
	*stem = name;
	*counter = "";
	return false;
}

/*
 * afl1, afl2, new1, new2: nothing parts the number, so every stem must have several. Runs that were made by hand go
 * afl, afl2, afl3, new: there it is enough that most names have such siblings.
 */
static bool split_glued(Arena *arena, NameList names, const char **stems, const char **counters)
{
	size_t bare = 0, bare_firsts = 0, with_siblings = 0, lone_numbered = 0, highest = 0;
	for (size_t i = 0; i < names.count; i++) {
		Span stem = name_unnumbered(names.at[i]);
		if (!stem.length)
			return false;
		bool numbered = is_digit(names.at[i][stem.length]);
		stems[i] = numbered ? arena_span(arena, stem.at, stem.length) : names.at[i];
		counters[i] = names.at[i] + strlen(stems[i]);
		bare += !numbered;
		highest = MAX(highest, strtoul(counters[i], NULL, 10));
	}
	Partition by_stem = partition_by_name(arena, stems, names.count);
	const size_t *sizes = partition_sizes(arena, by_stem);
	for (size_t i = 0; i < names.count; i++) {
		bool alone = sizes[by_stem.group[i]] == 1;
		with_siblings += !alone;
		bare_firsts += !alone && !*counters[i];
		lone_numbered += alone && *counters[i];
	}
	if (!bare)
		return !lone_numbered;
	return bare_firsts && with_siblings >= 5 && 5 * with_siblings >= 3 * names.count && highest <= with_siblings;
}

static size_t *tally(Map *map, Span key)
{
	MapEntry *entry = map_entry(map, key);
	if (!entry->value)
		entry->value = ARENA_NEW(&map->keys, size_t, 1);
	return entry->value;
}

/* Among names that part their counter, some may not: plc1 and plc2 beside drone_1. */
static void split_stragglers(Arena *arena, NameList names, const char **stems, const char **counters)
{
	Map parted = {0}, glued = {0};
	for (size_t i = 0; i < names.count; i++)
		++*(*counters[i] ? tally(&parted, span_of(counters[i])) : tally(&glued, name_unnumbered(names.at[i])));
	for (size_t i = 0; i < names.count; i++) {
		Span stem = name_unnumbered(names.at[i]);
		if (!*counters[i] && *tally(&glued, stem) > 1 && map_get(&parted, names.at[i] + stem.length)) {
			stems[i] = arena_span(arena, stem.at, stem.length);
			counters[i] = names.at[i] + stem.length;
		}
	}
	map_free(&parted);
	map_free(&glued);
}

bool split_off_counters(Arena *arena, Names whole, Names *stems, Names *counters)
{
	NameList names = distinct_names(arena, whole);
	const char **stem = ARENA_NEW(arena, const char *, names.count),
	           **counter = ARENA_NEW(arena, const char *, names.count);
	size_t split = 0, plain = 0;
	for (size_t i = 0; i < names.count; i++) {
		split += split_name(arena, names.at[i], &stem[i], &counter[i]);
		plain += is_counter_name(names.at[i]);
	}
	if (2 * plain > names.count || (4 * split < 3 * names.count && !split_glued(arena, names, stem, counter)))
		return false;
	if (split < names.count)
		split_stragglers(arena, names, stem, counter);
	*stems = spread(arena, whole, stem);
	*counters = spread(arena, whole, counter);
	return names_vary(*stems) && !partition_determines(stems->partition, counters->partition);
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

Names without_repeats(Arena *arena, Names names, NamesList others)
{
	const char **cleaned = ARENA_NEW(arena, const char *, names.partition.items);
	for (size_t i = 0; i < names.partition.items; i++) {
		const char *name = names.at[i];
		VEC_EACH (other, others) {
			const char *at = find_words(name, span_of(other->at[i]));
			if (at)
				name = cut_out(arena, name, at, strlen(other->at[i]));
		}
		for (size_t at = 0, length; name[at]; at += length + (name[at + length] != 0)) {
			length = strcspn(name + at, separators);
			const char *next = name + at + length + (name[at + length] != 0);
			if (length > 1 && find_words(next, (Span){name + at, length}) == next)
				name = cut_out(arena, name, next, length);
		}
		cleaned[i] = name;
	}
	return names_of(arena, cleaned, names.partition.items);
}

static size_t count_words(const char *name, const char *gaps)
{
	size_t count = 1;
	for (; *name; name++)
		count += strchr(gaps, *name) != NULL;
	return count;
}

/* The words from `first` up to `end` of each name. */
static Names words_within(Arena *arena, Names whole, NameList names, const char *gaps, size_t first, size_t end)
{
	const char **parts = ARENA_NEW(arena, const char *, names.count);
	for (size_t i = 0; i < names.count; i++) {
		const char *start = names.at[i], *stop = start;
		for (size_t word = 0; word < end; word++) {
			stop += word > 0;
			start = word == first ? stop : start;
			stop += strcspn(stop, gaps);
		}
		parts[i] = arena_span(arena, start, (size_t)(stop - start));
	}
	return spread(arena, whole, parts);
}

/* Names with equally many words. A word stays with its neighbour where one of the two tells the other. */
static NamesList split_by_place(Arena *arena, Names whole, NameList names, const char *gaps)
{
	NamesList parts = {0};
	size_t count = count_words(names.at[0], gaps), first = 0;
	VEC_EACH (name, names)
		if (count < 2 || count > MOST_WORDS || count_words(*name, gaps) != count)
			return parts;
	Names open = words_within(arena, whole, names, gaps, 0, 1);
	for (size_t word = 1; word < count; word++) {
		Partition next = words_within(arena, whole, names, gaps, word, word + 1).partition;
		if (!partition_determines(open.partition, next) && !partition_determines(next, open.partition)) {
			VEC_PUSH(arena, parts, open);
			first = word;
		}
		open = words_within(arena, whole, names, gaps, first, word + 1);
	}
	VEC_PUSH(arena, parts, open);
	return parts;
}

/* Names that are every, or nearly every, combination of some first halves with some second halves. */
static NamesList split_crossed(Arena *arena, Names whole, NameList names)
{
	Map lefts = {0}, rights = {0};
	VEC_EACH (name, names)
		for (const char *at = strpbrk(*name, separators); at; at = strpbrk(at + 1, separators)) {
			++*tally(&lefts, (Span){*name, (size_t)(at - *name)});
			++*tally(&rights, span_of(at + 1));
		}
	const char **left = ARENA_NEW(arena, const char *, names.count),
	           **right = ARENA_NEW(arena, const char *, names.count);
	size_t crossed = 0, split = 0;
	for (; split < names.count; split++) {
		const char *name = names.at[split], *best = NULL;
		size_t highest = 0;
		for (const char *at = strpbrk(name, separators); at; at = strpbrk(at + 1, separators)) {
			size_t sharing_left = *tally(&lefts, (Span){name, (size_t)(at - name)}),
			       sharing_right = *tally(&rights, span_of(at + 1));
			size_t fewer = MIN(sharing_left, sharing_right), more = MAX(sharing_left, sharing_right);
			/* A half that all names share divides nothing; where two places serve, _ divides more strongly than -. */
			size_t score = more == names.count ? 0 : 2 * (fewer * names.count + more) + (*at == '_');
			best = score > highest ? at : best;
			highest = MAX(highest, score);
		}
		if (!best)
			break;
		left[split] = arena_span(arena, name, (size_t)(best - name));
		right[split] = best + 1;
		crossed += highest >= 4 * names.count;
	}
	map_free(&lefts);
	map_free(&rights);
	NamesList parts = {0};
	if (split == names.count && 3 * crossed >= 2 * names.count) {
		VEC_PUSH(arena, parts, spread(arena, whole, left));
		VEC_PUSH(arena, parts, spread(arena, whole, right));
	}
	return parts;
}

NamesList split_words(Arena *arena, Names names)
{
	NameList distinct = distinct_names(arena, names);
	NamesList halves = distinct.count > 2 ? split_by_place(arena, names, distinct, "_") : (NamesList){0}, parts = {0};
	if (halves.count < 2 && distinct.count > 2)
		halves = split_by_place(arena, names, distinct, "-_ .+");
	if (halves.count > 1)
		return halves;
	halves = split_crossed(arena, names, distinct);
	VEC_EACH (half, halves) {
		NamesList inner = half->partition.groups < distinct.count ? split_words(arena, *half) : (NamesList){half, 1};
		VEC_EACH (part, inner)
			VEC_PUSH(arena, parts, *part);
	}
	if (!parts.count)
		VEC_PUSH(arena, parts, names);
	return parts;
}

/* What stands before or after words that all names have, if that alone tells them apart. */
static bool keep_one_side(Arena *arena, NameList *names, Span words, bool after)
{
	const char **kept = ARENA_NEW(arena, const char *, names->count);
	for (size_t i = 0; i < names->count; i++) {
		const char *name = names->at[i], *at = find_words(name, words);
		kept[i] = !at     ? ""
		          : after ? trimmed(arena, at + words.length, strlen(at + words.length))
		                  : trimmed(arena, name, (size_t)(at - name));
		if (!*kept[i])
			return false;
	}
	if (partition_by_name(arena, kept, names->count).groups < names->count)
		return false;
	names->at = kept;
	return true;
}

Names without_shared_words(Arena *arena, Names names, const char *program, const char **shared)
{
	NameList kept = distinct_names(arena, names);
	const char *first = names.at[0];
	bool shared_is_program = false;
	for (size_t at = 0, length; first[at]; at += length + (first[at + length] != 0)) {
		/* Where names have both, hyphens join words and underscores part them. */
		Span word = {first + at, length = strcspn(first + at, strchr(first, '_') ? "_" : separators)};
		bool names_config =
		    word_among(word, WORDS_FUZZER) || (word_among(word, WORDS_CONFIG) && !word_among(word, WORDS_GENERIC));
		if (names_config || !(keep_one_side(arena, &kept, word, true) || keep_one_side(arena, &kept, word, false)))
			continue;
		const char *name = arena_span(arena, word.at, word.length);
		bool generic = is_counter_name(name) || word_among(word, WORDS_GENERIC);
		if (!generic && !shared_is_program)
			*shared = name;
		shared_is_program |= !generic && program && strcasestr(program, name);
	}
	return spread(arena, names, kept.at);
}
