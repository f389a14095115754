#include "core/analysis/looks.h"

enum { MOST_LOOKS = 50 };

bool schedule_check(const Settings *settings, Error *error)
{
	if (!settings->trial_budget)
		return !settings_given(settings, SETTING_BATCH, NULL) ||
		       error_set(error, "--batch needs --budget, the most trials a side that you will run");
	if (settings->trial_budget % settings->batch || settings->trial_budget / settings->batch > MOST_LOOKS)
		return error_set(error, "--budget %d must be 1 to %d whole batches of %d; --batch gives their size",
		                 settings->trial_budget, MOST_LOOKS, settings->batch);
	return true;
}

Schedule schedule_of(const Settings *settings)
{
	return (Schedule){(size_t)settings->batch, (size_t)(settings->trial_budget / settings->batch)};
}

static int by_launch(const void *a, const void *b)
{
	return text_order(((const Observation *)a)->member->trial->label[ROLE_TRIAL],
	                  ((const Observation *)b)->member->trial->label[ROLE_TRIAL]);
}

/* A trial that finished early must not take the place of one that is still running. */
static bool waits_for_another(const Member *member)
{
	EACH (other, member->cell->members, member->cell->count)
		if (other->trial->running && other->standing == STANDING_SHORT &&
		    text_order(other->trial->label[ROLE_TRIAL], member->trial->label[ROLE_TRIAL]) < 0)
			return true;
	return false;
}

static NumberList in_order_of_launch(Arena *arena, const Sample *sample, size_t most)
{
	Observation *observations = ARENA_NEW(arena, Observation, sample->values.count);
	for (size_t i = 0; i < sample->values.count; i++)
		observations[i] = sample->observations[i];
	sort_items(observations, sample->values.count, sizeof *observations, by_launch);
	NumberList values = {0};
	for (size_t i = 0; i < MIN(sample->values.count, most) && !waits_for_another(observations[i].member); i++)
		VEC_PUSH(arena, values, observations[i].value);
	return values;
}

Sequence look_at(const Analysis *analysis, const Sample *first_side, const Sample *second_side)
{
	Arena arena = {0};
	const Settings *settings = analysis->settings;
	NumberList first = in_order_of_launch(&arena, first_side, (size_t)settings->trial_budget),
	           second = in_order_of_launch(&arena, second_side, (size_t)settings->trial_budget);
	Sequence sequence = sequential_test(analysis->cache, first.at, second.at, MIN(first.count, second.count),
	                                    schedule_of(settings), settings->test);
	arena_free(&arena);
	return sequence;
}

Advice advice_of(const Settings *settings, Sequence sequence, bool significant)
{
	size_t budget = (size_t)settings->trial_budget;
	if (significant)
		return sequence.a12 > 0.5 ? ADVICE_STOP_BETTER : ADVICE_STOP_WORSE;
	if (sequence.trials >= budget)
		return ADVICE_BUDGET_SPENT;
	return 2 * sequence.trials >= budget && sequence.latest.p > 0.5 ? ADVICE_MAY_STOP : ADVICE_GO_ON;
}
