#include "core/stats/power.h"

#include "core/stats/random.h"
#include "core/stats/sign_test.h"

enum { MOST_SPREAD_VALUES = 256, MOST_TESTED_IN_FULL = 14, ROUNDS_PER_SHARE = 100, FEWEST_VALUES_SHARED = 64 };
static const double wanted_power = 0.8;

/*
 * A resample is how often each value of the spread was drawn, in two rows of slots: the shifted side and the other,
 * or, for pairs, the deviations and their mirror images. A shift only changes the order of the slots.
 */
typedef struct Slot {
	double key;
	size_t index;
	bool favours; /* it belongs to the shifted side, or is a positive difference */
} Slot;

typedef struct Simulation {
	PowerQuestion question;
	double spread[MOST_SPREAD_VALUES];
	size_t size, n1, n2;
	Slot order[2 * MOST_SPREAD_VALUES];
	uint32_t win_masks[2 * MOST_SPREAD_VALUES]; /* by index: all bits set for a slot that favours */
	uint32_t *draws;
	gsl_rng *random;
	RankCache *cache;
	double critical_z;
	atomic_uint *detected_losses; /* for each number of pairs, 1 + how many numbers of losses are few enough; else 0 */
	atomic_size_t detected;
} Simulation;

static void draw_up_to(Simulation *simulation, size_t n1, size_t n2)
{
	size_t size = simulation->size;
	bool paired = simulation->question.paired;
	for (size_t round = 0; round < POWER_RESAMPLES; round++) {
		uint32_t *draws = simulation->draws + round * 2 * size;
		for (size_t i = simulation->n1; i < n1; i++)
			draws[random_below(simulation->random, paired ? 2 * size : size)]++;
		for (size_t i = simulation->n2; i < n2 && !paired; i++)
			draws[size + random_below(simulation->random, size)]++;
	}
	simulation->n1 = n1;
	simulation->n2 = n2;
	if (!paired)
		simulation->critical_z =
		    mann_whitney_critical_z(simulation->cache, n1, n2, simulation->question.level, simulation->question.test);
}

static int by_key(const void *a, const void *b)
{
	return ORDER(((const Slot *)a)->key, ((const Slot *)b)->key);
}

static void order_slots(Simulation *simulation, double shift)
{
	size_t size = simulation->size;
	for (size_t i = 0; i < 2 * size; i++) {
		double deviation = simulation->spread[i < size ? i : i - size];
		double difference = shift + (i < size ? deviation : -deviation);
		simulation->order[i] = simulation->question.paired ? (Slot){fabs(difference), i, difference > 0}
		                                                   : (Slot){i < size ? difference : deviation, i, i < size};
		simulation->win_masks[i] = simulation->order[i].favours ? UINT32_MAX : 0;
	}
	sort_items(simulation->order, 2 * size, sizeof(Slot), by_key);
}

/* The sign test's p rises with the losses, so bisection finds the first number of them that is too high. */
static size_t too_many_losses(const Simulation *simulation, size_t pairs)
{
	atomic_uint *remembered = &simulation->detected_losses[pairs];
	if (!*remembered) {
		size_t low = 0;
		for (size_t high = (pairs + 1) / 2; low < high;) {
			size_t losses = (low + high) / 2;
			if (sign_test(pairs - losses, losses) < simulation->question.level)
				low = losses + 1;
			else
				high = losses;
		}
		*remembered = (unsigned)low + 1;
	}
	return *remembered - 1;
}

/* Slots of differences of 0 come first, and count for neither side. */
static bool signs_detect(const Simulation *simulation, const uint32_t *draws)
{
	uint32_t pairs = (uint32_t)simulation->n1, wins = 0;
	for (const Slot *slot = simulation->order; slot < simulation->order + 2 * simulation->size && !(slot->key > 0);
	     slot++)
		pairs -= draws[slot->index];
	for (size_t i = 0; i < 2 * simulation->size; i++)
		wins += draws[i] & simulation->win_masks[i];
	return pairs - wins < too_many_losses(simulation, pairs);
}

static bool full_test_detects(const Simulation *simulation, const uint32_t *draws)
{
	double values[2][MOST_TESTED_IN_FULL] = {{0}};
	size_t count[2] = {0};
	EACH (slot, simulation->order, 2 * simulation->size)
		for (uint32_t i = 0; i < draws[slot->index]; i++)
			values[slot->favours][count[slot->favours]++] = slot->key;
	MannWhitney test = mann_whitney(simulation->cache, (Sorted){values[1], count[1]}, (Sorted){values[0], count[0]},
	                                simulation->question.test);
	return test.a12 > 0.5 && test.p < simulation->question.level;
}

/* Larger samples have too many patterns of ties to enumerate each, so their z faces the test's own critical value. */
static bool detects(const Simulation *simulation, const uint32_t *draws)
{
	if (simulation->question.paired)
		return signs_detect(simulation, draws);
	if (simulation->n1 + simulation->n2 <= MOST_TESTED_IN_FULL)
		return full_test_detects(simulation, draws);
	const Slot *slot = simulation->order, *end = slot + 2 * simulation->size;
	double ranked = 0, rank_sum = 0, ties = 0;
	while (slot < end) {
		uint32_t tied = 0, favouring = 0;
		for (double key = slot->key; slot < end && slot->key == key; slot++) {
			tied += draws[slot->index];
			favouring += draws[slot->index] * slot->favours;
		}
		double size = tied;
		rank_sum += favouring * (ranked + (size + 1) / 2);
		ties += size * size * size - size;
		ranked += size;
	}
	double n1 = (double)simulation->n1, n2 = (double)simulation->n2, u = rank_sum - n1 * (n1 + 1) / 2;
	return u > n1 * n2 / 2 && mann_whitney_z(u, n1, n2, ties) > simulation->critical_z;
}

_Static_assert(POWER_RESAMPLES % ROUNDS_PER_SHARE == 0, "the shares are equal");

static void count_detections(void *context, size_t share)
{
	Simulation *simulation = context;
	size_t detected = 0;
	for (size_t round = share * ROUNDS_PER_SHARE; round < (share + 1) * ROUNDS_PER_SHARE; round++)
		detected += detects(simulation, simulation->draws + round * 2 * simulation->size);
	simulation->detected += detected;
}

static double power_at(Simulation *simulation, double shift)
{
	if (rank_cache_cancelled(simulation->cache))
		return 1;
	order_slots(simulation, shift);
	simulation->detected = 0;
	/* A small spread is not worth starting threads for. */
	workers_share(simulation->size >= FEWEST_VALUES_SHARED ? simulation->question.workers : (Workers){0},
	              POWER_RESAMPLES / ROUNDS_PER_SHARE, count_detections, simulation);
	return (double)simulation->detected / POWER_RESAMPLES;
}

static double least_detectable(Simulation *simulation)
{
	double low = simulation->question.least_shift;
	double high = low + 2.01 * fmax(-simulation->spread[0], simulation->spread[simulation->size - 1]);
	if (power_at(simulation, low) >= wanted_power)
		return low;
	if (power_at(simulation, high) < wanted_power)
		return NAN;
	for (int step = 0; step < 40 && high - low > 1e-3 * high; step++) {
		double middle = (low + high) / 2;
		*(power_at(simulation, middle) >= wanted_power ? &high : &low) = middle;
	}
	return high;
}

static double trials_needed(Simulation *simulation)
{
	memset(simulation->draws, 0, 2 * simulation->size * POWER_RESAMPLES * sizeof *simulation->draws);
	simulation->n1 = simulation->n2 = 0;
	/* Steps of 5% are finer than the noise of 2,000 resamples. */
	for (size_t n = 2;; n = MIN(n + 1 + n / 20 * (n >= 40), POWER_MOST_TRIALS)) {
		draw_up_to(simulation, n, n);
		if (power_at(simulation, simulation->question.effect) >= wanted_power)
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
	                         .draws = NEW(uint32_t, 2 * size * POWER_RESAMPLES),
	                         .detected_losses = NEW(atomic_uint, MAX(question.n1, POWER_MOST_TRIALS) + 1),
	                         .random = random_new(),
	                         .cache = cache};
	/* A larger spread is stood for by evenly spaced values of it. */
	for (size_t i = 0; i < size; i++)
		simulation.spread[i] = question.spread.at[(2 * i + 1) * question.spread.count / (2 * size)];
	draw_up_to(&simulation, question.n1, question.n2);
	Power power = {NAN, least_detectable(&simulation), NAN};
	if (question.effect > 0) {
		power.power = power_at(&simulation, question.effect);
		power.trials_needed = trials_needed(&simulation);
	}
	free(simulation.draws);
	free(simulation.detected_losses);
	gsl_rng_free(simulation.random);
	return power;
}
