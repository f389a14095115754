/* Numbers and names in the fields of text files. */
#pragma once

#include "core/model/settings.h"

/* Without blanks, and without the quotes that a spreadsheet may have added. */
Span field_bare(Span field);
/* 12, 1.5, 1e6 or 46.48%, from 0 to 1e15; else unknown. `mark` is the decimal mark. */
double field_number(Span field, char mark);
/* Empty, or one of the usual spellings of "no value"; no count or time is -1, so that is one. */
bool field_is_blank(Span field);
/* 950, 1.5k or 2M; else unknown. */
double field_count(Span field);
/* 90, 90s, 1.5h, 1h05m, 3h-4m-5s, 1 day 2:03:04 or 01:30:00; a bare number is in `unit_s`. */
double field_duration(Span field, double unit_s);

/* Of s, ms, min, hours and the like; 0 for another word. */
double seconds_in_unit(Span word);

typedef enum NumberShape { SHAPE_PLAIN, SHAPE_POINT, SHAPE_COMMA, SHAPE_AMBIGUOUS } NumberShape;

/* Which decimal mark a number as people write it proves: 1,234.5 a point, 1,5 a comma; 1,234 is ambiguous. */
NumberShape number_shape(Span field);
/* Like field_number, but passing over the marks that group digits. */
double grouped_number(Span field, char mark);

/* What to take off a date to get Unix time: WinAFL counts from 1601. */
static inline double epoch_of(double date_s)
{
	return date_s > 1.2e10 ? 11644473600.0 : 0;
}

enum { HEADER_KEY_BYTES = 48 };

/* A header in lower case with _ between its words: "Time (ms)" and TimeMs are time_ms, and % is pct. */
void header_key(Span header, char key[HEADER_KEY_BYTES]);
/* The place of a key among space-separated ones, whether or not _ parts their words; -1 for none. */
int key_place(const char *key, const char *keys);
