/* The cells of a column of times: seconds, durations such as 1h05m, dates, or times of day. */
#pragma once
#include "importers/grid/region.h"

typedef struct Clock {
	const char *date_format; /* for strptime; NULL unless the column holds dates */
	double unit_s;           /* of a bare number */
	bool time_of_day;        /* hh:mm:ss, far from 00:00:00 at the first row */
	bool counts_days;        /* dates that a spreadsheet saved as numbers */
} Clock;

/* `unit_s` is what the header says, or 0. */
Clock clock_of(const Region *region, int column, double unit_s);
/* Unknown for a blank cell. False, with a complaint, for one that is no time. The cell must be followed by a NUL. */
bool clock_read(Clock clock, NumberStyle style, Parse *parse, Span cell, double *time_s);
/* The length of the date and time that the text begins with; 0 without one. */
size_t date_length(Span text);
/* Seconds, from a spreadsheet's days. Its dates become Unix time. */
double seconds_of_spreadsheet_days(double days);
/* A time of day as a date: on the day of the row before, or past midnight on the next. */
double clock_date_after(double before_s, double time_of_day_s);
