#include "importers/intake/bids.h"

#include "importers/source/file_names.h"

#include <string.h>

static const Format *const shapes[] = {&workbook_format, &json_format, &labelled_log_format, &pattern_log_format,
                                       &delimited_format};

static const Format *highest_bidder(const Preview *preview, bool after_preamble)
{
	const Format *best = NULL;
	Bid highest = BID_NONE;
	/* A table that holds a NUL is claimed all the same, so that its fault can be named. */
	bool binary =
	    memchr(preview->head.at, 0, MIN(preview->head.length, 64)) && !has_extension(preview->name, "csv tsv");
	for (size_t i = 0; i < format_count + COUNT_OF(shapes) && highest < BID_CERTAIN; i++) {
		const Format *format = i < format_count ? formats[i] : shapes[i - format_count];
		if (after_preamble && !format->may_have_preamble)
			continue;
		Bid bid = binary && format->feeds != FEED_BYTES ? BID_NONE : format->bid(preview);
		/* A file with the usual name is claimed whatever it holds, so that its trial is not lost in silence. */
		if (text_equal(preview->name, format->own_name))
			bid = MAX(bid, BID_PLAUSIBLE);
		if (bid > highest) {
			highest = bid;
			best = format;
		}
	}
	return best;
}

const Format *format_for(const Preview *preview)
{
	return highest_bidder(preview, false);
}

const Format *format_after_preamble(const Preview *preview)
{
	return highest_bidder(preview, true);
}

/* Finding an encoding takes as long as reading a megabyte. UTF-16 and UTF-32 have a NUL, but no other control code. */
bool is_worth_decoding(const Preview *raw)
{
	enum { BYTES_JUDGED = 512 };
	size_t controls = 0;
	EACH (byte, raw->head.at, MIN(raw->head.length, BYTES_JUDGED))
		controls += *byte > 0 && *byte < ' ' && !(*byte >= '\a' && *byte <= '\r') && *byte != '\033';
	bool is_marked = span_starts(raw->head, "\xff\xfe") || span_starts(raw->head, "\xfe\xff");
	return controls < 8 || is_marked || raw->named_by_user || is_usual_name(raw->name) ||
	       has_extension(raw->name, "csv tsv log txt");
}
