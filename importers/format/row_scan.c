#include "importers/format/row_scan.h"

#include "importers/format/row_stencil.h"

enum { MOST_DIGITS = 15, DECIMALS = 2 };

/* -1 unless these are from one to `most` digits. */
static inline int64_t digits_value(const char *at, size_t length, size_t most)
{
	int64_t value = 0;
	if (length < 1 || length > most)
		return -1;
	for (size_t i = 0; i < length; i++) {
		if (!is_digit(at[i]))
			return -1;
		value = value * 10 + (at[i] - '0');
	}
	return value;
}

static inline int64_t percent_value(const char *at, size_t length)
{
	if (length < 5 || at[length - 1] != '%' || at[length - 4] != '.')
		return -1;
	int64_t whole = digits_value(at, length - 4, WHOLE_COUNT_DIGITS - DECIMALS),
	        part = digits_value(at + length - 3, DECIMALS, DECIMALS);
	return (whole | part) < 0 ? -1 : whole * 100 + part;
}

/* Takes one plain row, and gives its wanted fields, each with the separator after it. */
static inline bool take_row(const RowShape *shape, Span *lines, WholeRow *result, Span fields[LOG_FIELD_COUNT])
{
	size_t starts[SCAN_MOST_ROW_BYTES + 2], count = 1, length = 0, limit = MIN(lines->length, SCAN_MOST_ROW_BYTES);
	const char *row = lines->at;
	starts[0] = 0;
	for (; length < limit && row[length] != '\n'; length++) {
		starts[count] = length + 1;
		count += row[length] == ',';
	}
	/* That leaves comments, padding and trailing commas to the general parser. */
	if (length == limit || count != shape->fields || !is_digit(row[0]) || !is_digit(row[length - 1]))
		return false;
	starts[count] = length + 1;
	int64_t value[LOG_FIELD_COUNT] = {0};
	for (LogField field = 0; field < LOG_FIELD_COUNT; field++) {
		int column = shape->column[field];
		fields[field] = column < 0 ? (Span){"", 0} : (Span){row + starts[column], starts[column + 1] - starts[column]};
		if (column < 0)
			continue;
		Span text = span_after((Span){fields[field].at, fields[field].length - 1}, fields[field].at[0] == ' ');
		value[field] =
		    field == LOG_COVERAGE && shape->has_percent
		        ? percent_value(text.at, text.length)
		        : digits_value(text.at, text.length, field < LOG_COVERAGE ? MOST_DIGITS : WHOLE_COUNT_DIGITS);
		if (value[field] < 0)
			return false;
	}
	*result = (WholeRow){value[LOG_TIME],
	                     value[LOG_EXECUTIONS],
	                     {(uint32_t)value[LOG_COVERAGE], (uint32_t)value[LOG_CORPUS], (uint32_t)value[LOG_CRASHES]}};
	*lines = span_after(*lines, length + 1);
	return true;
}

size_t scan_rows_portably(const RowShape *shape, Span *lines, WholeRow *rows, size_t most)
{
	Span fields[LOG_FIELD_COUNT];
	size_t count = 0;
	while (count < most && take_row(shape, lines, &rows[count], fields))
		count++;
	return count;
}

/* Each row that does not fit the last stencil is read byte by byte, and gives the next. */
size_t scan_rows(const RowShape *shape, Span *lines, WholeRow *rows, size_t most)
{
	if (!stencil_is_supported())
		return scan_rows_portably(shape, lines, rows, most);
	Span fields[LOG_FIELD_COUNT];
	size_t count = 0;
	while (count < most && take_row(shape, lines, &rows[count], fields)) {
		Stencil stencil;
		count++;
		if (stencil_cut(&stencil, shape, fields))
			count += stencil_scan(&stencil, shape, lines, rows + count, most - count);
	}
	return count;
}
