/* lcov's tracefile: a record for each source file, with its sums. There is no grand total. */
#include "core/base/map.h"
#include "importers/format/report.h"
#include "importers/grid/fields.h"

typedef struct Tracefile {
	ReportSums sums;
	ReportSums stated, listed; /* of the open record: its sums, and the lines and branches that it lists */
	Map sources;
	bool open;
} Tracefile;

static Bid bid(const Preview *preview)
{
	Span head = span_trim(preview->head), comment;
	while (span_starts(head, "#") && span_next(&head, '\n', &comment))
		head = span_trim(head);
	return (span_starts(head, "SF:") || (span_starts(head, "TN:") && span_find(head, "\nSF:"))) ? BID_CERTAIN
	                                                                                            : BID_NONE;
}

static void close_record(Tracefile *file)
{
	for (Counted kind = 0; kind < COUNTED_KINDS; kind++) {
		const ReportSums *sums = file->stated.found[kind] > 0 ? &file->stated : &file->listed;
		file->sums.covered[kind] += sums->covered[kind];
		file->sums.found[kind] += sums->found[kind];
	}
	file->stated = file->listed = (ReportSums){0};
	file->open = false;
}

static void read_line(Tracefile *file, Parse *parse, Span tag, Span value)
{
	static const struct {
		const char *found, *hit, *item;
		int hits_at;
	} tags[COUNTED_KINDS] = {[COUNTED_BRANCHES] = {"BRF", "BRH", "BRDA", 3},
	                         [COUNTED_LINES] = {"LF", "LH", "DA", 1},
	                         [COUNTED_REGIONS] = {"", "", ""},
	                         [COUNTED_FUNCTIONS] = {"FNF", "FNH", "FNDA", 0}};
	if (span_is(tag, "SF")) {
		MapEntry *seen = map_entry(&file->sources, value);
		if (seen->value)
			error_set(&parse->refusal,
			          "line %zu: a source file has a second record, so the sums would count it twice; merge them with "
			          "lcov -a",
			          parse->line);
		seen->value = file;
		file->open = true;
	}
	for (Counted kind = 0; kind < COUNTED_KINDS && tag.length; kind++) {
		if (span_is(tag, tags[kind].item)) {
			Span hits = {"", 0};
			for (int i = 0; i <= tags[kind].hits_at; i++)
				span_next(&value, ',', &hits);
			file->listed.found[kind]++;
			file->listed.covered[kind] += hits.length && is_digit(hits.at[0]) && !span_is(hits, "0");
		} else if (span_is(tag, tags[kind].found) || span_is(tag, tags[kind].hit)) {
			(span_is(tag, tags[kind].hit) ? file->stated.covered : file->stated.found)[kind] = field_number(value, '.');
		}
	}
}

static void feed(void *state, Parse *parse, Span lines)
{
	for (Span line, tag; parse_next_line(parse, &lines, &line);) {
		line = span_trim(line);
		if (span_is(line, "end_of_record"))
			close_record(state);
		else if (span_next(&line, ':', &tag))
			read_line(state, parse, tag, line);
	}
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	Tracefile *file = state;
	feed(file, parse, tail);
	if (file->open)
		error_set(&parse->refusal, "the tracefile is cut short within a record");
	else
		output_report(output, parse, &file->sums);
}

static void release(void *state)
{
	map_free(&((Tracefile *)state)->sources);
}

const Format lcov_format = {.name = "lcov",
                            .kind = KIND_REPORT,
                            .feeds = FEED_LINES,
                            .state_size = sizeof(Tracefile),
                            .bid = bid,
                            .feed = feed,
                            .finish = finish,
                            .release = release};
