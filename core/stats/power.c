#include "core/stats/power.h"

#include "core/stats/random.h"
#include "core/stats/sign_test.h"

enum { MOST_SPREAD_VALUES = 256, MOST_TESTED_IN_FULL = 14, FEWEST_VALUES_SHARED = 64 };
enum { LANES = 8, BLOCKS = POWER_RESAMPLES / LANES, BLOCKS_PER_SHARE = 5, WANTED_DETECTIONS = POWER_RESAMPLES * 4 / 5 };
_Static_assert(POWER_RESAMPLES % (LANES * BLOCKS_PER_SHARE) == 0, "the shares are equal");

/*
 * One slot in a block of resamples, which are worked on side by side. The numbers are whole, and round only past 2^24:
 * by far less than the simulation's noise, and alike for vectors of any width.
 */
typedef float Draws __attribute__((vector_size(LANES * sizeof(float)), aligned(sizeof(float))));

/*
 * A resample is how often each value of the spread was drawn, in two rows of slots: the shifted side and the other,
 * or, for pairs, the deviations and their mirror images. A shift only changes the order of the slots.
 */
typedef struct SortedDraw {
	double key;
	size_t index;
	bool favours; /* it belongs to the shifted side, or is a positive difference */
	bool ties_with_next;
} SortedDraw;

typedef struct Simulation {
	PowerQuestion question;
	double spread[MOST_SPREAD_VALUES];
	size_t size, n1, n2;
	SortedDraw order[2 * MOST_SPREAD_VALUES];
	double shift; /* for which they are in order */
	Draws *draws; /* by block, then by the slot's index */
	InlineRandom random;
	RankCache *cache;
	double critical_z;
	atomic_uint *detected_losses; /* for each number of pairs, 1 + how many numbers of losses are few enough; else 0 */
	bool stops_early;             /* once it is settled whether the wanted power is reached */
	atomic_size_t detected, missed;
} Simulation;

static void draw_up_to(Simulation *simulation, size_t n1, size_t n2)
{
	size_t size = simulation->size;
	bool paired = simulation->question.paired;
	InlineRandom random = simulation->random;
	for (size_t round = 0; round < POWER_RESAMPLES; round++) {
		Draws *block = simulation->draws + round / LANES * 2 * size;
		for (size_t i = simulation->n1; i < n1; i++)
			block[inline_random_below(&random, paired ? 2 * size : size)][round % LANES]++;
		for (size_t i = simulation->n2; i < n2 && !paired; i++)
			block[size + inline_random_below(&random, size)][round % LANES]++;
	}
	simulation->random = random;
	simulation->n1 = n1;
	simulation->n2 = n2;
	if (!paired)
		simulation->critical_z =
		    mann_whitney_critical_z(simulation->cache, n1, n2, simulation->question.level, simulation->question.test);
}

static int by_key(const void *a, const void *b)
{
	return ORDER(((const SortedDraw *)a)->key, ((const SortedDraw *)b)->key);
}

static void order_slots(Simulation *simulation, double shift)
{
	size_t size = simulation->size;
	for (size_t i = 0; i < 2 * size; i++) {
		double deviation = simulation->spread[i < size ? i : i - size];
		double difference = shift + (i < size ? deviation : -deviation);
		simulation->order[i] = simulation->question.paired
		                           ? (SortedDraw){fabs(difference), i, difference > 0}
		                           : (SortedDraw){i < size ? difference : deviation, i, i < size};
	}
	simulation->shift = shift;
	sort_items(simulation->order, 2 * size, sizeof(SortedDraw), by_key);
	EACH (slot, simulation->order, 2 * size - 1)
		slot->ties_with_next = slot->key == slot[1].key;
}

static size_t too_many_losses(const Simulation *simulation, size_t pairs)
{
	atomic_uint *remembered = &simulation->detected_losses[pairs];
	if (!*remembered)
		*remembered = (unsigned)sign_test_too_many_losses(pairs, simulation->question.level) + 1;
	return *remembered - 1;
}

/* Differences of 0 count for neither side. */
static size_t sign_detections(const Simulation *simulation, const Draws *block)
{
	Draws wins = {0}, losses = {0};
	EACH (slot, simulation->order, 2 * simulation->size)
		if (slot->key > 0)
			*(slot->favours ? &wins : &losses) += block[slot->index];
	size_t detected = 0;
	for (size_t lane = 0; lane < LANES; lane++)
		detected += (size_t)losses[lane] < too_many_losses(simulation, (size_t)wins[lane] + (size_t)losses[lane]);
	return detected;
}

static size_t full_test_detections(const Simulation *simulation, const Draws *block)
{
	const PowerQuestion *question = &simulation->question;
	/* Ties can halve the least exact p, but no more. */
	if (question->test == TEST_EXACT &&
	    mann_whitney_least_p(simulation->n1, simulation->n2, TEST_EXACT) / 2 > question->level)
		return 0;
	size_t detected = 0;
	for (size_t lane = 0; lane < LANES; lane++) {
		double values[2][MOST_TESTED_IN_FULL] = {{0}};
		size_t count[2] = {0};
		EACH (slot, simulation->order, 2 * simulation->size)
			for (int i = (int)block[slot->index][lane]; i > 0; i--)
				values[slot->favours][count[slot->favours]++] = slot->key;
		MannWhitney test = mann_whitney(simulation->cache, (Sorted){values[1], count[1]}, (Sorted){values[0], count[0]},
		                                question->test);
		detected += test.a12 > 0.5 && test.p < question->level;
	}
	return detected;
}

typedef struct RankDraws {
	Draws twice_u, cubed_ties;
} RankDraws;

__attribute__((always_inline)) static inline void rank_block_inline(const Simulation *simulation, const Draws *block,
                                                                    RankDraws *ranks)
{
	Draws twice_u = {0}, cubed_ties = {0}, others_below = {0};
	for (const SortedDraw *slot = simulation->order, *end = slot + 2 * simulation->size; slot < end;) {
		Draws favouring = {0}, others = {0};
		do {
			if (slot->favours)
				favouring += block[slot->index];
			else
				others += block[slot->index];
		} while (slot++->ties_with_next);
		Draws tied = favouring + others;
		twice_u += favouring * (others_below + others_below + others);
		cubed_ties += tied * tied * tied;
		others_below += others;
	}
	*ranks = (RankDraws){twice_u, cubed_ties};
}

#if defined(__x86_64__)
__attribute__((target("avx2"))) static void rank_block_avx2(const Simulation *simulation, const Draws *block,
                                                            RankDraws *ranks)
{
	rank_block_inline(simulation, block, ranks);
}
#endif

static void rank_block(const Simulation *simulation, const Draws *block, RankDraws *ranks)
{
#if defined(__x86_64__)
	if (__builtin_cpu_supports("avx2")) {
		rank_block_avx2(simulation, block, ranks);
		return;
	}
#endif
	rank_block_inline(simulation, block, ranks);
}

/* Larger samples have too many patterns of ties to enumerate each, so their z faces the test's own critical value. */
static size_t detections(const Simulation *simulation, const Draws *block)
{
	if (simulation->question.paired)
		return sign_detections(simulation, block);
	if (simulation->n1 + simulation->n2 <= MOST_TESTED_IN_FULL)
		return full_test_detections(simulation, block);
	RankDraws ranks;
	rank_block(simulation, block, &ranks);
	double n1 = (double)simulation->n1, n2 = (double)simulation->n2, critical_z = simulation->critical_z;
	double untied_variance = n1 * n2 * (n1 + n2 + 1) / 12,
	       variance_per_tie = n1 * n2 / (12 * (n1 + n2) * (n1 + n2 - 1));
	size_t detected = 0;
	for (size_t lane = 0; lane < LANES; lane++) {
		double u = (double)ranks.twice_u[lane] / 2;
		double ties = (double)ranks.cubed_ties[lane] - n1 - n2, distance = u - n1 * n2 / 2 - 0.5;
		/* Signed squares settle all but the closest cases without a root or a division. */
		double variance = untied_variance - variance_per_tie * ties;
		double excess = distance * fabs(distance) - critical_z * critical_z * variance;
		if (critical_z > 0 && variance > 1e-3 * untied_variance && fabs(excess) > 1e-6 * distance * distance)
			detected += excess > 0;
		else
			detected += u > n1 * n2 / 2 && mann_whitney_z(u, n1, n2, ties) > critical_z;
	}
	return detected;
}

static void count_detections(void *context, size_t share)
{
	Simulation *simulation = context;
	if (simulation->stops_early &&
	    (simulation->detected >= WANTED_DETECTIONS || simulation->missed > POWER_RESAMPLES - WANTED_DETECTIONS))
		return;
	size_t detected = 0;
	for (size_t block = share * BLOCKS_PER_SHARE; block < (share + 1) * BLOCKS_PER_SHARE; block++)
		detected += detections(simulation, simulation->draws + block * 2 * simulation->size);
	simulation->detected += detected;
	simulation->missed += (size_t)LANES * BLOCKS_PER_SHARE - detected;
}

static size_t detections_at(Simulation *simulation, double shift, bool stops_early)
{
	if (rank_cache_cancelled(simulation->cache))
		return POWER_RESAMPLES;
	if (shift != simulation->shift)
		order_slots(simulation, shift);
	simulation->stops_early = stops_early;
	simulation->detected = simulation->missed = 0;
	/* A small spread is not worth starting threads for. */
	workers_share(simulation->size >= FEWEST_VALUES_SHARED ? simulation->question.workers : (Workers){0},
	              BLOCKS / BLOCKS_PER_SHARE, count_detections, simulation);
	return simulation->detected;
}

static bool has_power(Simulation *simulation, double shift)
{
	return detections_at(simulation, shift, true) >= WANTED_DETECTIONS;
}

static double least_detectable(Simulation *simulation)
{
	double low = simulation->question.least_shift;
	double high = low + 2.01 * fmax(-simulation->spread[0], simulation->spread[simulation->size - 1]);
	if (has_power(simulation, low))
		return low;
	if (!has_power(simulation, high))
		return NAN;
	for (int step = 0; step < 40 && high - low > 1e-3 * high; step++) {
		double middle = (low + high) / 2;
		*(has_power(simulation, middle) ? &high : &low) = middle;
	}
	return high;
}

static double trials_needed(Simulation *simulation)
{
	memset(simulation->draws, 0, 2 * simulation->size * BLOCKS * sizeof *simulation->draws);
	simulation->n1 = simulation->n2 = 0;
	/* Steps of 5% are finer than the noise of 2,000 resamples. */
	for (size_t n = 2;; n = MIN(n + 1 + n / 20 * (n >= 40), POWER_MOST_TRIALS)) {
		draw_up_to(simulation, n, n);
		if (has_power(simulation, simulation->question.effect))
			return (double)n;
		if (n == POWER_MOST_TRIALS)
			return NAN;
	}
}

Power power_estimate(RankCache *cache, PowerQuestion question)
{
	size_t size = MIN(question.spread.count, MOST_SPREAD_VALUES);
	if (!size)
		return (Power){NAN, NAN, NAN};
	Simulation simulation = {.question = question,
	                         .size = size,
	                         .shift = NAN,
	                         .draws = NEW(Draws, 2 * size * BLOCKS),
	                         .detected_losses = NEW(atomic_uint, MAX(question.n1, POWER_MOST_TRIALS) + 1),
	                         .random = inline_random_new(),
	                         .cache = cache};
	/* A larger spread is stood for by evenly spaced values of it. */
	for (size_t i = 0; i < size; i++)
		simulation.spread[i] = question.spread.at[(2 * i + 1) * question.spread.count / (2 * size)];
	draw_up_to(&simulation, question.n1, question.n2);
	Power power = {NAN, least_detectable(&simulation), NAN};
	if (question.effect > 0) {
		power.power = (double)detections_at(&simulation, question.effect, false) / POWER_RESAMPLES;
		power.trials_needed = trials_needed(&simulation);
	}
	free(simulation.draws);
	free(simulation.detected_losses);
	return power;
}
