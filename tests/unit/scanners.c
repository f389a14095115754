#include "tests/unit/scanners.h"

#include "importers/format/byte_mask.h"
#include "importers/format/row_scan.h"

enum { ROUNDS = 3000, ROWS = 60 };

static size_t below(uint64_t *random, size_t count)
{
	*random = *random * 6364136223846793005U + 1442695040888963407U;
	return (size_t)((*random >> 32) * count >> 32);
}

static void add_random_row(uint64_t seed, Buffer *text, const RowShape *shape)
{
	uint64_t *random = &seed;
	for (unsigned field = 0; field < shape->fields; field++) {
		buffer_add(text, !field ? "" : below(random, 4) ? ", " : ",");
		size_t digits = 1 + below(random, below(random, 12) ? 6 : 17);
		while (digits--)
			buffer_add_char(text, (char)('0' + below(random, 10)));
		if (shape->percent < SCAN_WANTED && field == shape->column[shape->percent])
			buffer_add(text, ".25%");
	}
	buffer_add_char(text, '\n');
}

static bool masks_agree(Span text)
{
	for (size_t i = 0; i + MASK_BYTES <= text.length; i += 101)
		if (byte_mask(text.at + i, text.at[i / 2]) != byte_mask_portably(text.at + i, text.at[i / 2]))
			return false;
	return true;
}

static bool scanners_agree(const RowShape *shape, Span text, size_t *scanned)
{
	for (Span slow = text, fast = text, line; slow.length; span_next(&slow, '\n', &line), fast = slow) {
		ScannedRow expected[ROWS], got[ROWS];
		size_t count = scan_rows_portably(shape, &slow, expected, ROWS);
		if (best_row_scanner()(shape, &fast, got, ROWS) != count || fast.at != slow.at ||
		    memcmp(got, expected, count * sizeof *got) != 0)
			return false;
		*scanned += count;
	}
	return true;
}

const char *scanners_fault(void)
{
	uint64_t random = 1;
	size_t scanned = 0;
	const char *fault = NULL;
	for (int round = 0; round < ROUNDS && !fault; round++) {
		RowShape shape = {.fields = 1 + (unsigned)below(&random, 20), .percent = round % 3 ? SCAN_WANTED : 2};
		EACH (column, shape.column, SCAN_WANTED)
			*column = (unsigned)below(&random, shape.fields);
		Buffer text = {0};
		/* In half the rounds a row is mostly the one before, but for its damage. */
		uint64_t content = below(&random, 1U << 30);
		for (int row = 0; row < ROWS; row++) {
			if (round % 2 || !below(&random, 8))
				content = below(&random, 1U << 30);
			size_t start = text.length;
			add_random_row(content, &text, &shape);
			if (!below(&random, 5))
				text.bytes[start + below(&random, text.length - start)] =
				    "17, .%\n-x\r:/\x80\0#\xb0"[below(&random, 16)];
		}
		/* With no byte to spare, so that a sanitizer sees a read past the end. */
		char *exact = memcpy(NEW(char, text.length), buffer_text(&text), text.length);
		if (!masks_agree((Span){exact, text.length}))
			fault = "the masks of a byte differ";
		else if (!scanners_agree(&shape, (Span){exact, text.length}, &scanned))
			fault = "the scanners give other rows, or stop at another place";
		free(exact);
		buffer_free(&text);
	}
	return !fault && scanned < 5000 ? "too few rows were plain for that to show anything" : fault;
}
