#include "importers/grid/clock.h"

#include "importers/grid/fields.h"

#include <time.h>

enum { ROWS_SAMPLED = 200, LONGEST_DATE = 48, DAY_S = 86400 };
/* As spreadsheets number the first days of 1970, 2000 and 2100. */
enum { UNIX_EPOCH_DAY = 25569, FIRST_DATE_DAY = 36526, LAST_DATE_DAY = 73051 };

/* Seconds, their fraction, AM or PM, and a zone may follow each. */
static const char *const date_formats[] = {
    "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M", "%Y/%m/%d %H:%M",  "%Y-%m-%d_%H:%M", "%Y-%m-%d_%H-%M",
    "%Y-%m-%d-%H-%M", "%Y.%m.%d %H:%M", "%d.%m.%Y %H:%M",  "%d/%m/%Y %H:%M", "%m/%d/%Y %H:%M",
    "%d-%m-%Y %H:%M", "%m-%d-%Y %H:%M", "%d/%m/%y %H:%M",  "%m/%d/%y %H:%M", "%d.%m.%y %H:%M",
    "%d %b %Y %H:%M", "%d-%b-%Y %H:%M", "%b %d, %Y %H:%M", "%b %d %Y %H:%M", "%a, %d %b %Y %H:%M",
    "%a %b %d %H:%M", "%b %d %H:%M",    "%Y%m%d_%H%M",     "%Y%m%d-%H%M",    "%Y%m%dT%H%M",
};

static double read_seconds(const char **at)
{
	const char *start = *at + (**at == ':' || (**at == '-' && is_digit((*at)[1]) && is_digit((*at)[2]) &&
	                                           (*at)[3] != ':' && !is_digit((*at)[3])));
	size_t length = strspn(start, "0123456789");
	if (length != 2)
		return 0;
	if ((start[2] == '.' || start[2] == ',') && is_digit(start[3]))
		length += 1 + strspn(start + 3, "0123456789");
	*at = start + length;
	return field_number((Span){start, length}, (char)(length > 2 ? start[2] : '.'));
}

/* Unix time, or unknown. A date without a zone is taken as UTC, which changes no difference of two. */
static double read_date(const char *text, const char *format, const char **end)
{
	struct tm date = {.tm_year = 120};
	const char *at = strptime(text, format, &date);
	if (!at || date.tm_year < 101)
		return NAN;
	double seconds = read_seconds(&at);
	const char *next = at + (*at == ' ');
	if (span_among((Span){next, strnlen(next, 2)}, "am pm") && !is_letter(next[2])) {
		date.tm_hour = date.tm_hour % 12 + (to_lower(*next) == 'p' ? 12 : 0);
		next = at = next + 2;
	}
	struct tm zone = {0};
	const char *after_zone = *next && strchr("+-Z", *next) ? strptime(next, "%z", &zone) : NULL;
	*end = after_zone ? after_zone : at;
	return (double)timegm(&date) + seconds - (double)zone.tm_gmtoff;
}

size_t date_length(Span text)
{
	enum { SHORTEST_DATE = 11 };
	char copy[LONGEST_DATE] = "";
	memcpy(copy, text.at, MIN(text.length, sizeof copy - 1));
	if (text.length < SHORTEST_DATE || !strpbrk(copy, ":-_T") || !strpbrk(copy, "0123456789"))
		return 0;
	size_t longest = 0;
	EACH (format, date_formats, COUNT_OF(date_formats)) {
		const char *end = copy;
		if (is_digit(copy[0]) == !strchr("ab", (*format)[1]) && known(read_date(copy, *format, &end)))
			longest = MAX(longest, (size_t)(end - copy));
		if (longest)
			break;
	}
	return longest;
}

static double seconds_of_day(Span cell)
{
	double seconds = cell.length >= 8 && cell.at[2] == ':' && cell.at[5] == ':' ? field_duration(cell, 1) : NAN;
	return seconds < DAY_S ? seconds : NAN;
}

/* Elapsed time begins within a few steps of 0. */
static bool holds_times_of_day(const Region *region, int column)
{
	if (column < 0 || region->count < 2)
		return false;
	double first_s = seconds_of_day(region_cell(region, 0, column)),
	       second_s = seconds_of_day(region_cell(region, 1, column)), step_s = fmod(second_s - first_s + DAY_S, DAY_S);
	return first_s > 3 * step_s + 600;
}

double clock_date_after(double before_s, double time_of_day_s)
{
	enum { SOME_MIDNIGHT = 18262 * DAY_S };
	return known(before_s) ? time_of_day_s + DAY_S * round((before_s - time_of_day_s) / DAY_S + 0.25)
	                       : SOME_MIDNIGHT + time_of_day_s;
}

double seconds_of_spreadsheet_days(double days)
{
	return round((days - (days > FIRST_DATE_DAY ? UNIX_EPOCH_DAY : 0)) * DAY_S * 1e3) / 1e3;
}

static double plain_number(Span cell)
{
	return field_number(cell, span_find(cell, ",") ? ',' : '.');
}

/* Seconds in that range are the lengths of trials, so it takes two of three signs against those. */
static bool holds_spreadsheet_dates(const Region *region, int column, NameList sample)
{
	Extent days = no_extent();
	bool has_fraction = false;
	VEC_EACH (cell, sample) {
		double number = plain_number(span_of(*cell));
		extent_add(&days, number);
		has_fraction |= number > floor(number);
	}
	if (!has_fraction || days.low <= FIRST_DATE_DAY || days.high >= LAST_DATE_DAY || days.high - days.low > 366)
		return false;
	const char *name = region->header.at[column];
	bool is_named_so = strcasestr(name, "date") || strcasestr(name, "stamp");
	bool ticks = region->count >= 3, is_round_length = fmod(days.low + 30, 1800) < 90;
	for (size_t row = 1; ticks && row < 3; row++) {
		double step =
		    plain_number(region_cell(region, row, column)) - plain_number(region_cell(region, row - 1, column));
		ticks = step > 0 && step < 1;
	}
	return is_named_so + ticks + !is_round_length >= 2;
}

/* Of formats that read as many cells, the one with the shortest span: 05/06 and 05/07 are a day apart, not a month. */
Clock clock_of(const Region *region, int column, double unit_s)
{
	Clock clock = {.unit_s = unit_s, .time_of_day = holds_times_of_day(region, column)};
	NameList sample = {0};
	size_t stride = region->count / ROWS_SAMPLED + 1, most = 0, dates = 0;
	double lowest = NAN, shortest_s = INFINITY;
	for (size_t row = 0; column >= 0 && row < region->count; row += stride) {
		Span cell = region_cell(region, row, column);
		lowest = fmin(lowest, field_number(cell, '.'));
		dates += sample.count < 8 && date_length(cell);
		if (cell.length)
			VEC_PUSH(NULL, sample, cell.at);
	}
	EACH (format, date_formats, COUNT_OF(date_formats)) {
		Extent extent = no_extent();
		size_t count = 0;
		for (size_t i = 0; dates && i < sample.count; i++) {
			const char *end;
			double date_s = read_date(sample.at[i], *format, &end);
			extent_add(&extent, date_s);
			count += known(date_s);
		}
		if (count > most || (count && count == most && extent.high - extent.low < shortest_s)) {
			most = count;
			shortest_s = extent.high - extent.low;
			clock.date_format = *format;
		}
	}
	clock.counts_days = unit_s == 0 && holds_spreadsheet_dates(region, column, sample);
	free(sample.at);
	if (clock.unit_s == 0)
		clock.unit_s = lowest >= 1e12 ? 0.001 : 1;
	return clock;
}

bool clock_read(Clock clock, NumberStyle style, Parse *parse, Span cell, double *time_s)
{
	if (clock.date_format && !field_is_blank(cell)) {
		const char *end;
		*time_s = read_date(cell.at, clock.date_format, &end);
		if (!known(*time_s))
			parse_complain(parse, "'%.*s' is no date like the others", (int)MIN(cell.length, 32), cell.at);
		return known(*time_s);
	}
	bool has_unit = cell.length > 1 && is_digit(cell.at[0]) &&
	                (!is_digit(cell.at[cell.length - 1]) || memchr(cell.at, ':', cell.length));
	*time_s = has_unit ? field_duration(cell, clock.unit_s) : NAN;
	if (*time_s <= 1e15)
		return true;
	/* Unix time in micro- or nanoseconds is past the range of other numbers. */
	if ((cell.length == 16 || cell.length == 19) && strspn(cell.at, "0123456789") == cell.length) {
		*time_s = field_number((Span){cell.at, 13}, '.') / 1000;
		return true;
	}
	if (!read_number(style, parse, cell, time_s))
		return false;
	if (clock.counts_days)
		*time_s = *time_s > 1e9 ? *time_s : seconds_of_spreadsheet_days(*time_s);
	/* To the microsecond: 1.1 hours must be 3960 s, not a hair beside the horizon. */
	if (clock.unit_s != 1 && known(*time_s))
		*time_s = fmin(round(*time_s * clock.unit_s * 1e6) / 1e6, 1e15);
	return true;
}
