/* What afl-showmap writes: a line of slot:count for each slot that was hit. */
#include "importers/format/format.h"
#include "importers/grid/fields.h"

enum { USUAL_SLOTS = 1 << 16, MOST_SLOTS = 1 << 29, SLOT_DIGITS = 6 };

typedef struct Showmap {
	VEC(uint64_t) words;
	size_t hits;
} Showmap;

/* Unknown unless the line is such. */
static double slot_of(Span line)
{
	Span slot;
	line = span_trim(line);
	if (!span_next(&line, ':', &slot) || slot.length < SLOT_DIGITS || !line.length || line.length > 3)
		return NAN;
	double number = field_number(slot, '.');
	return known(field_number(line, '.')) && number == floor(number) && number < MOST_SLOTS ? number : NAN;
}

static Bid bid(const Preview *preview)
{
	Span rest = span_trim(preview->head), line;
	int lines = 0;
	for (; lines < 8 && span_next(&rest, '\n', &line); lines += span_trim(line).length > 0)
		if (span_trim(line).length && !known(slot_of(line)))
			return BID_NONE;
	return lines ? BID_LIKELY : BID_NONE;
}

static void feed(void *state, Parse *parse, Span lines)
{
	Showmap *map = state;
	for (Span line; parse_next_line(parse, &lines, &line);) {
		double number = slot_of(line);
		if (!known(number)) {
			if (span_trim(line).length)
				parse_complain(parse, "the line is no slot:count, or its slot is past the limit of 2^29");
			continue;
		}
		size_t slot = (size_t)number, slots = MAX(map->words.count * 64, USUAL_SLOTS);
		while (slots <= slot)
			slots *= 2;
		while (map->words.count * 64 < slots)
			VEC_PUSH(NULL, map->words, 0);
		map->hits += !(map->words.at[slot / 64] >> slot % 64 & 1);
		map->words.at[slot / 64] |= 1ULL << slot % 64;
	}
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	Showmap *map = state;
	feed(map, parse, tail);
	Totals totals = totals_unknown();
	totals.value[QUANTITY_COVERAGE] = (double)map->hits;
	Bitmap bitmap = {ARENA_COPY(output->arena, map->words.at, map->words.count), map->words.count * 64};
	output->guessed = true;
	VEC_PUSH(
	    output->arena, output->records,
	    (Record){.totals = OUTPUT_KEEP(output, totals), .bitmap = OUTPUT_KEEP(output, bitmap), .unit = UNIT_EDGES});
}

static void release(void *state)
{
	free(((Showmap *)state)->words.at);
}

const Format showmap_format = {.name = "showmap",
                               .kind = KIND_TRIAL,
                               .feeds = FEED_LINES,
                               .state_size = sizeof(Showmap),
                               .bid = bid,
                               .feed = feed,
                               .finish = finish,
                               .release = release};
