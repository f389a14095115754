#include "core/analysis/stalls.h"

#include "core/stats/describe.h"

enum { FEWEST_MARKS_FOR_SKIMMING = 8 };

static double rate_between(Point from, Point to)
{
	return to.x > from.x ? (to.y - from.y) / (to.x - from.x) : NAN;
}

static Point mark_point(PaceMark mark)
{
	return (Point){(double)mark.time_ms / 1000, (double)mark.executions};
}

/* The median over short stretches in which it ran at all: blocks of rows in a long run, else about 32 equal parts. */
static double usual_rate(const Pace *pace)
{
	NumberList rates = {0};
	if (pace->mark_count >= FEWEST_MARKS_FOR_SKIMMING) {
		for (size_t i = 1; i < pace->mark_count; i++)
			VEC_PUSH(NULL, rates, rate_between(mark_point(pace->marks[i - 1]), mark_point(pace->marks[i])));
	} else {
		PaceCursor cursor = {.pace = pace};
		size_t step = 1 + pace->rows / 32, left = step;
		for (Point last = {pace->shift_s, 0}, row; pace_next(&cursor, &row);)
			if (!--left) {
				VEC_PUSH(NULL, rates, rate_between(last, row));
				last = row;
				left = step;
			}
	}
	VEC_EACH (rate, rates)
		*rate = *rate > 0 ? *rate : NAN;
	double rate = median_of(rates.at, rates.count);
	free(rates.at);
	return rate;
}

/* A stall either holds a whole block of rows, which is then slow, or takes up half its length in one block. */
static bool may_stall(const Pace *pace, double slow_rate, double shortest_s)
{
	for (size_t i = 0; i < pace->mark_count; i++) {
		Point from = mark_point(pace->marks[i]),
		      to = mark_point(i + 1 < pace->mark_count ? pace->marks[i + 1] : pace->last);
		if (to.x - from.x > shortest_s / 2 || rate_between(from, to) < slow_rate)
			return true;
	}
	return false;
}

Stall longest_stall(const Pace *pace, double end_s)
{
	Stall longest = {.usual_rate = usual_rate(pace)};
	double shortest_s = fmax(0.05 * end_s, 120), slow_rate = longest.usual_rate / 20;
	PaceCursor cursor = {.pace = pace};
	Point last, row;
	if (!may_stall(pace, slow_rate, shortest_s) || !pace_next(&cursor, &last))
		return longest;
	for (Point start = last; pace_next(&cursor, &row); last = row) {
		if (rate_between(last, row) >= slow_rate)
			start = row;
		if (row.x - start.x > fmax(shortest_s, longest.to_s - longest.from_s) && rate_between(start, row) < slow_rate)
			longest = (Stall){start.x, row.x, rate_between(start, row), longest.usual_rate};
	}
	return longest;
}
