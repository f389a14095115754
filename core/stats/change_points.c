#include "core/stats/change_points.h"

#include "core/stats/random.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sf_gamma.h>

enum { USUAL_ORDERS = 2000, MOST_ORDERS = 2000000 };

/* Sums in another order differ in their last digits, and a tie must count. */
#define TIE_SLACK (1 - 1e-9)
#define BOUNDING_DROP 10

/* Some versions' mean ranks: centred, with a mean square of 1, and 0 without a trial. */
typedef struct Scores {
	size_t rows, targets;
	double *at;
	size_t *order;   /* of the rows; at first the real one */
	double *sums;    /* of the first 0, 1, ... `rows` rows in that order */
	double greatest; /* length of a row */
} Scores;

static Sorted values_at(VersionValues values, Stretch first, Stretch second, size_t row, size_t target)
{
	size_t length = first.to - first.from, version = row < length ? first.from + row : second.from + row - length;
	return values.at[version * values.targets + target];
}

/* Unknown for a version without a trial. */
static void mean_ranks(VersionValues values, Stretch first, Stretch second, size_t target, double *ranks)
{
	size_t rows = first.to - first.from + second.to - second.from;
	NumberList pool = {0};
	for (size_t row = 0; row < rows; row++) {
		Sorted own = values_at(values, first, second, row, target);
		EACH (value, own.at, own.count)
			VEC_PUSH(NULL, pool, *value);
	}
	Sorted all = sort_values(pool.at, pool.count);
	for (size_t row = 0; row < rows; row++) {
		Sorted own = values_at(values, first, second, row, target);
		double sum = 0;
		EACH (value, own.at, own.count)
			sum += mid_rank(all, *value);
		ranks[row] = own.count ? sum / (double)own.count : NAN;
	}
	free(pool.at);
}

typedef struct Moments {
	double count, mean, squares; /* about the mean */
} Moments;

static Moments moments_of(const double *values, size_t count)
{
	Moments moments = {0};
	EACH (value, values, count) {
		moments.count += known(*value);
		moments.mean += known_or(*value, 0);
	}
	moments.mean = moments.count > 0 ? moments.mean / moments.count : NAN;
	EACH (value, values, count)
		moments.squares += known_or(pow(*value - moments.mean, 2), 0);
	return moments;
}

static void sum_rows(Scores *scores)
{
	size_t targets = scores->targets;
	for (size_t row = 0; row < scores->rows; row++) {
		const double *own = scores->at + scores->order[row] * targets;
		double *sum = scores->sums + row * targets;
		for (size_t target = 0; target < targets; target++)
			sum[targets + target] = sum[target] + own[target];
	}
}

static double squared_distance(const double *a, const double *b, size_t count)
{
	double sum = 0;
	for (size_t i = 0; i < count; i++)
		sum += (a[i] - b[i]) * (a[i] - b[i]);
	return sum;
}

static Scores scores_of(Arena *arena, VersionValues values, Stretch first, Stretch second)
{
	size_t rows = first.to - first.from + second.to - second.from, targets = values.targets;
	Scores scores = {rows, targets, ARENA_NEW(arena, double, rows *targets), ARENA_NEW(arena, size_t, rows),
	                 ARENA_NEW(arena, double, (rows + 1) * targets)};
	double *ranks = ARENA_NEW(arena, double, rows);
	for (size_t target = 0; target < targets; target++) {
		mean_ranks(values, first, second, target, ranks);
		Moments moments = moments_of(ranks, rows);
		if (moments.squares < 1e-12)
			continue;
		for (size_t row = 0; row < rows; row++)
			scores.at[row * targets + target] =
			    known_or(ranks[row] - moments.mean, 0) / sqrt(moments.squares / (double)rows);
	}
	for (size_t row = 0; row < rows; row++) {
		scores.order[row] = row;
		scores.greatest =
		    fmax(scores.greatest, sqrt(squared_distance(scores.at + row * targets, scores.sums, targets)));
	}
	sum_rows(&scores);
	return scores;
}

static double spread_of(const Scores *scores, size_t length)
{
	return (double)length * (double)(scores->rows - length) / (double)scores->rows;
}

static double squared_sum(const Scores *scores, size_t from, size_t to)
{
	return squared_distance(scores->sums + to * scores->targets, scores->sums + from * scores->targets,
	                        scores->targets);
}

/* Which stretches a test tries: those that start before `starts`, and end from `first_end` to `last_end`. */
typedef struct Search {
	size_t starts, first_end, last_end;
} Search;

static Search lasting_changes(const Scores *scores)
{
	return (Search){1, 1, scores->rows - 1};
}

static Search passing_changes(const Scores *scores)
{
	return (Search){scores->rows - 1, 1, scores->rows - 1};
}

typedef struct Peak {
	Stretch stretch;
	double q;
	size_t as_great; /* shuffles */
} Peak;

static Peak peak_of(const Scores *scores, Search search)
{
	Peak peak = {{0, search.first_end}};
	for (size_t from = 0; from < search.starts; from++)
		for (size_t to = MAX(from + 1, search.first_end); to <= search.last_end; to++) {
			double q = squared_sum(scores, from, to) / spread_of(scores, to - from);
			if (q * TIE_SLACK > peak.q)
				peak = (Peak){{from, to}, q};
		}
	return peak;
}

/* Whether some stretch's sum is as long as `needed` has it for its length. A row adds at most the greatest row's
 * length, so ends that cannot get there are passed over. */
static bool reaches(const Scores *scores, Search search, const double *needed)
{
	for (size_t from = 0; from < search.starts; from++) {
		double at_most = INFINITY;
		for (size_t to = MAX(from + 1, search.first_end); to <= search.last_end; to++) {
			at_most += scores->greatest;
			if (at_most < needed[to - from])
				continue;
			at_most = sqrt(squared_sum(scores, from, to));
			if (at_most >= needed[to - from])
				return true;
		}
	}
	return false;
}

/* Counts the shuffles that reach the peak, and stops at `enough`. It leaves the rows shuffled. */
static void count_shuffles(Scores *scores, Search search, Peak *peak, size_t orders, size_t enough)
{
	double *needed = NEW(double, scores->rows);
	for (size_t length = 0; length < scores->rows; length++) {
		needed[length] = sqrt(peak->q * TIE_SLACK * spread_of(scores, length));
		scores->order[length] = length;
	}
	gsl_rng *random = random_new();
	for (size_t done = 1; done < orders && peak->as_great < enough; done++) {
		for (size_t row = scores->rows - 1; row > 0; row--) {
			size_t other = random_below(random, row + 1), kept = scores->order[row];
			scores->order[row] = scores->order[other];
			scores->order[other] = kept;
		}
		sum_rows(scores);
		peak->as_great += reaches(scores, search, needed);
	}
	gsl_rng_free(random);
	free(needed);
}

/* The real order and the shuffles: so many that a p can be under the level. */
static size_t orders_for(double level)
{
	return level * USUAL_ORDERS >= 2 ? USUAL_ORDERS : (size_t)fmin(ceil(10 / level), MOST_ORDERS);
}

static double p_of(Peak peak, size_t orders)
{
	return (double)(1 + peak.as_great) / (double)orders;
}

/* Cuts a segment at a lasting or a passing change, and then each part. */
static void cut_segment(Arena *arena, VersionValues values, Stretch segment, double alpha, ChangePoints *cuts)
{
	size_t length = segment.to - segment.from;
	if (length < FEWEST_VERSIONS)
		return;
	double level = alpha * (double)length / (double)values.versions;
	size_t orders = orders_for(level), too_many = (size_t)(level / 2 * (double)orders + 1e-9);
	Arena scratch = {0};
	Scores scores = scores_of(&scratch, values, segment, (Stretch){0});
	Peak lasting = peak_of(&scores, lasting_changes(&scores)), passing = peak_of(&scores, passing_changes(&scores));
	count_shuffles(&scores, lasting_changes(&scores), &lasting, orders, too_many);
	count_shuffles(&scores, passing_changes(&scores), &passing, orders, lasting.as_great);
	arena_free(&scratch);
	Peak peak = passing.as_great < lasting.as_great ? passing : lasting;
	if (peak.as_great >= too_many)
		return;
	const size_t ends[] = {segment.from, segment.from + peak.stretch.from, segment.from + peak.stretch.to, segment.to};
	for (size_t i = 1; i < COUNT_OF(ends); i++) {
		cut_segment(arena, values, (Stretch){ends[i - 1], ends[i]}, alpha, cuts);
		if (ends[i] > segment.from && ends[i] < segment.to)
			VEC_PUSH(arena, *cuts, (ChangePoint){.at = ends[i], .p = 2 * p_of(peak, orders)});
	}
}

static Stretch between_neighbours(ChangePoints cuts, size_t index, size_t versions)
{
	return (Stretch){index ? cuts.at[index - 1].at : 0, index + 1 < cuts.count ? cuts.at[index + 1].at : versions};
}

static Peak retest(VersionValues values, Stretch segment, size_t orders)
{
	Arena scratch = {0};
	Scores scores = scores_of(&scratch, values, segment, (Stretch){0});
	Peak peak = peak_of(&scores, lasting_changes(&scores));
	count_shuffles(&scores, lasting_changes(&scores), &peak, orders, orders);
	arena_free(&scratch);
	return peak;
}

/* A first cut often falls beside the real one, which a later cut then finds. */
static void remove_weak_cuts(VersionValues values, double level, ChangePoints *cuts)
{
	size_t orders = orders_for(level), stale_from = 0, stale_to = cuts->count;
	Peak *peaks = NEW(Peak, cuts->count);
	while (cuts->count > 1) {
		size_t weakest = 0;
		for (size_t i = 0; i < cuts->count; i++) {
			if (i >= stale_from && i < stale_to)
				peaks[i] = retest(values, between_neighbours(*cuts, i, values.versions), orders);
			if (peaks[i].as_great > peaks[weakest].as_great)
				weakest = i;
		}
		if (p_of(peaks[weakest], orders) * TIE_SLACK <= level)
			break;
		size_t later = --cuts->count - weakest;
		memmove(cuts->at + weakest, cuts->at + weakest + 1, later * sizeof *cuts->at);
		memmove(peaks + weakest, peaks + weakest + 1, later * sizeof *peaks);
		stale_from = weakest ? weakest - 1 : 0;
		stale_to = weakest + 1;
	}
	free(peaks);
}

/* Twice the log likelihood ratio of a step after so many rows. */
static double step_fit(const Scores *scores, size_t before)
{
	double rows = (double)scores->rows, fit = 0;
	EACH (sum, scores->sums + before * scores->targets, scores->targets)
		fit -= rows * log(1 - fmin(0.99, *sum * *sum / (rows * spread_of(scores, before))));
	return fit;
}

static void place_cut(VersionValues values, Stretch segment, ChangePoint *cut)
{
	Arena scratch = {0};
	Scores scores = scores_of(&scratch, values, segment, (Stretch){0});
	double *fits = ARENA_NEW(&scratch, double, scores.rows);
	size_t best = cut->at - segment.from;
	for (size_t before = 1; before < scores.rows; before++)
		fits[before] = step_fit(&scores, before);
	for (size_t before = 1; before < scores.rows; before++)
		if (fits[before] * TIE_SLACK > fits[best])
			best = before;
	cut->at = cut->earliest = cut->latest = segment.from + best;
	for (size_t before = 1; before < scores.rows; before++)
		if (fits[before] >= fits[best] - BOUNDING_DROP) {
			cut->earliest = MIN(cut->earliest, segment.from + before);
			cut->latest = MAX(cut->latest, segment.from + before);
		}
	arena_free(&scratch);
}

ChangePoints change_points_find(Arena *arena, VersionValues values, double alpha)
{
	ChangePoints cuts = {0};
	cut_segment(arena, values, (Stretch){0, values.versions}, alpha, &cuts);
	remove_weak_cuts(values, alpha / 5, &cuts);
	for (size_t i = 0; i < cuts.count; i++)
		place_cut(values, between_neighbours(cuts, i, values.versions), &cuts.at[i]);
	return cuts;
}

/* A clean step in the middle is matched by the two orders that keep its sides apart, and its p is doubled. */
size_t change_points_fewest_versions(double alpha)
{
	unsigned versions = FEWEST_VERSIONS;
	while (log(4) - gsl_sf_lnchoose(versions, versions / 2) > log(alpha))
		versions++;
	return versions;
}

double stretches_p(VersionValues values, Stretch before, Stretch after, double alpha)
{
	Arena scratch = {0};
	Scores scores = scores_of(&scratch, values, before, after);
	Search one_place = {1, before.to - before.from, before.to - before.from};
	Peak peak = peak_of(&scores, one_place);
	count_shuffles(&scores, one_place, &peak, orders_for(alpha), SIZE_MAX);
	arena_free(&scratch);
	return p_of(peak, orders_for(alpha));
}

RankShift *stretches_shifts(Arena *arena, VersionValues values, Stretch before, Stretch after)
{
	size_t earlier = before.to - before.from, later = after.to - after.from;
	RankShift *shifts = ARENA_NEW(arena, RankShift, values.targets);
	double *ranks = NEW(double, earlier + later);
	for (size_t target = 0; target < values.targets; target++) {
		mean_ranks(values, before, after, target, ranks);
		Moments first = moments_of(ranks, earlier), second = moments_of(ranks + earlier, later);
		double lead = second.mean - first.mean, freedom = first.count + second.count - 2;
		shifts[target] = (RankShift){lead, 1};
		if (!(fabs(lead) > 1e-9) || freedom < 1)
			continue;
		double error = sqrt((first.squares + second.squares) / freedom * (1 / first.count + 1 / second.count));
		shifts[target].p = error > 0 ? 2 * gsl_cdf_tdist_Q(fabs(lead) / error, freedom) : 0;
	}
	free(ranks);
	return shifts;
}
