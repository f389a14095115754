#include "importers/format/file_dates.h"

enum { GAPS_COMPARED = 3 };

/* The longest of the first few steps forward from a row, and the first of them. */
static Interval next_gaps(const Draft *draft, size_t from)
{
	Interval gaps = {0, 0};
	for (size_t i = from + 1, seen = 0; i < draft->rows.count && seen < GAPS_COMPARED; i++) {
		double gap_s = draft->rows.at[i].time_s - draft->rows.at[i - 1].time_s;
		if (gap_s > 0)
			gaps = (Interval){seen++ ? gaps.low : gap_s, fmax(gaps.high, gap_s)};
	}
	return gaps;
}

/*
 * A fuzzer finds most at its start. So the leading rows are seeds if a gap follows them that is longer than the rest of
 * the run, or if they have one date and the gap is far longer than those after it. Returns their number.
 */
static size_t old_seeds(const Draft *draft)
{
	const DraftRow *rows = draft->rows.at;
	size_t count = draft->rows.count, seeds = 0;
	double latest = 0, before = rows[0].time_s, *earliest_from = NEW(double, count);
	for (size_t i = count; i-- > 0;) {
		latest = fmax(latest, rows[i].time_s);
		earliest_from[i] = i + 1 < count ? fmin(rows[i].time_s, earliest_from[i + 1]) : rows[i].time_s;
	}
	for (size_t i = 1; i + 1 < count; before = fmax(before, rows[i++].time_s)) {
		double gap_s = earliest_from[i] - before, rest_s = latest - earliest_from[i];
		if (gap_s > fmax(10 * rest_s, 2 * 86400) || (gap_s > fmax(rest_s, 600) && 4 * i < count) ||
		    (before - rows[0].time_s <= 2 && gap_s > 300 && count - i > GAPS_COMPARED &&
		     gap_s > 1.5 * next_gaps(draft, i).high))
			seeds = i;
	}
	free(earliest_from);
	return seeds;
}

static const char *series_words(Arena *arena, const Draft *draft)
{
	NameList values = {0};
	EACH (key, draft->record.keys.at, draft->record.keys.count)
		VEC_PUSH(arena, values, key->value);
	return values.count ? names_join(arena, values, "/") : "the run";
}

/* The values stay in the order of the finds. */
static bool put_dates_in_order(Draft *draft)
{
	size_t count = draft->rows.count;
	double *dates = NEW(double, count), latest = 0, furthest_back_s = 0;
	for (size_t i = 0; i < count; i++) {
		dates[i] = draft->rows.at[i].time_s;
		latest = fmax(latest, dates[i]);
		furthest_back_s = fmax(furthest_back_s, latest - dates[i]);
	}
	sort_values(dates, count);
	bool disordered = furthest_back_s > fmax(0.1 * (latest - dates[0]), 60);
	for (size_t i = 0; disordered && i < count; i++)
		draft->rows.at[i].time_s = dates[i];
	free(dates);
	return disordered;
}

void file_dates_repair(Draft *draft, Output *output, NameList *reordered)
{
	DraftRow *rows = draft->rows.at;
	size_t seeds = old_seeds(draft);
	double start_s = seeds ? rows[seeds].time_s - next_gaps(draft, seeds).low : rows[0].time_s,
	       early_s = start_s - rows[0].time_s;
	for (size_t i = 0; i < draft->rows.count; i++)
		rows[i].time_s = i < seeds ? start_s : fmax(rows[i].time_s, start_s);
	bool disordered = put_dates_in_order(draft), tells = draft->record.preference == PREFER_REPORTED;
	/* A run's own folder has the true start in its fuzzer_stats. */
	if (tells && seeds && draft->record.keys.count)
		notice_add(output->arena, &output->notices, SEVERITY_NOTE,
		           " the seeds of %s are dated %s before its first finds, where the run is taken to start",
		           series_words(output->arena, draft), number_duration(output->arena, early_s));
	if (tells && disordered)
		VEC_PUSH(output->arena, *reordered, series_words(output->arena, draft));
}
