#include "tests/unit/scanners.h"

#include "importers/format/byte_mask.h"
#include "importers/format/row_scan.h"
#include "importers/format/row_stencil.h"

enum { ROUNDS = 3000, ROWS = 60 };

static size_t below(uint64_t *random, size_t count)
{
	*random = *random * 6364136223846793005U + 1442695040888963407U;
	return (size_t)((*random >> 32) * count >> 32);
}

/* The wanted fields take their look from `look`; every digit, and the other fields' widths, from `random`. */
static void add_random_row(uint64_t look, uint64_t *random, Buffer *text, const RowShape *shape)
{
	for (int field = 0; field < (int)shape->fields; field++) {
		bool wanted = false;
		EACH (column, shape->column, LOG_FIELD_COUNT)
			wanted |= *column == field;
		uint64_t *source = wanted ? &look : random;
		buffer_add(text, !field ? "" : below(source, 4) ? ", " : ",");
		bool is_percent = shape->has_percent && field == shape->column[LOG_COVERAGE],
		     is_wide = field == shape->column[LOG_TIME] || field == shape->column[LOG_EXECUTIONS];
		size_t digits = 1 + below(source, !below(source, 20) || is_wide ? 17 : is_percent ? 3 : 6);
		while (digits--)
			buffer_add_char(text, (char)('0' + below(random, 10)));
		if (is_percent)
			buffer_printf(text, ".%02zu%%", below(random, 100));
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
		WholeRow expected[ROWS], got[ROWS];
		size_t most = 1 + slow.length % ROWS, count = scan_rows_portably(shape, &slow, expected, most);
		if (scan_rows(shape, &fast, got, most) != count || fast.at != slow.at ||
		    memcmp(got, expected, count * sizeof *got) != 0)
			return false;
		*scanned += count;
	}
	return true;
}

/* A stencil that fits nothing would agree with the portable scanner too, and only be slow. */
static bool stencil_takes(const char *row, const char *row_after, RowShape shape, const char *const looks[],
                          WholeRow expected)
{
	Span fields[LOG_FIELD_COUNT];
	for (LogField field = 0; field < LOG_FIELD_COUNT; field++)
		fields[field] = span_of(looks[field]);
	Buffer text = {0};
	for (int i = 0; i < ROWS; i++)
		buffer_add(&text, i % 2 ? row_after : row);
	Stencil stencil;
	WholeRow got[8];
	Span lines = span_of_buffer(&text);
	bool takes = stencil_cut(&stencil, &shape, fields) && stencil_scan(&stencil, &shape, &lines, got, 8) == 8 &&
	             !memcmp(&got[6], &expected, sizeof expected);
	buffer_free(&text);
	return takes;
}

static bool stencils_take_real_rows(void)
{
	return stencil_takes("3580, 16, 347, 741, 207, 0, 31.38%, 2, 0, 3, 9463.03, 31262887, 2361\n",
	                     "3585, 16, 8, 742, 6, 0, 31.38%, 3, 0, 3, 57.57, 31308976, 2362\n",
	                     (RowShape){13, {0, 11, 12, 3, 7}},
	                     (const char *[]){"1111,", " 11111111,", " 1111\n", " 111,", " 1,"},
	                     (WholeRow){3580, 31262887, {2361, 741, 2}}) &&
	       stencil_takes("1688215139, 49, 1988, 5796, 1800, 0, 11.16%, 84, 45, 49, 498.80\n",
	                     "1688215144, 49, 3, 5796, 1800, 10, 11.17%, 85, 45, 49, 1502.08\n",
	                     (RowShape){11, {0, -1, 6, 3, 7}, true},
	                     (const char *[]){"1111111111,", "", " 11.11%,", " 1111,", " 11,"},
	                     (WholeRow){1688215139, 0, {1116, 5796, 84}}) &&
	       stencil_takes("186400, 1447, 22348, 131160, 10000, 120, 44.83%, 1200, 116, 40, 16394.44, 146773554000, "
	                     "150150, 24291, 278450\n",
	                     "186405, 1447, 2, 131160, 10000, 1, 44.83%, 1200, 116, 40, 4.44, 146773554020, 150150, 2, 2\n",
	                     (RowShape){15, {0, 11, 12, 3, 7}},
	                     (const char *[]){"111111,", " 111111111111,", " 111111,", " 111111,", " 1111,"},
	                     (WholeRow){186400, 146773554000, {150150, 131160, 1200}});
}

const char *scanners_fault(void)
{
	uint64_t random = 1;
	size_t scanned = 0;
	const char *fault = !stencil_is_supported() || stencils_take_real_rows() ? NULL : "a stencil misses a usual row";
	for (int round = 0; round < ROUNDS && !fault; round++) {
		RowShape shape = {.fields = 1 + (unsigned)below(&random, 20), .has_percent = round % 3 == 0};
		EACH (column, shape.column, LOG_FIELD_COUNT)
			*column = below(&random, 10) ? (int)below(&random, shape.fields) : -1;
		shape.column[LOG_TIME] = round % 10 ? 0 : (int)below(&random, shape.fields);
		Buffer text = {0};
		uint64_t look = below(&random, 1U << 30);
		for (int row = 0; row < ROWS; row++) {
			if (!below(&random, 12))
				look = below(&random, 1U << 30);
			size_t start = text.length;
			add_random_row(look, &random, &text, &shape);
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
	return !fault && scanned < 50000 ? "too few rows were plain for that to show anything" : fault;
}
