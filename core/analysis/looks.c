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

const Observation *in_order_of_launch(Arena *arena, const Sample *sample)
{
	Observation *observations = ARENA_COPY(arena, sample->observations, sample->values.count);
	sort_items(observations, sample->values.count, sizeof *observations, by_launch);
	return observations;
}

static NumberList values_so_far(Arena *arena, const Settings *settings, const Sample *sample)
{
	const Observation *observations = in_order_of_launch(arena, sample);
	NumberList values = {0};
	for (size_t i = 0;
	     i < MIN(sample->values.count, (size_t)settings->trial_budget) && !waits_for_another(observations[i].member);
	     i++)
		VEC_PUSH(arena, values, observations[i].value);
	return values;
}

Sequence look_at(const Analysis *analysis, const Sample *first_side, const Sample *second_side)
{
	Arena arena = {0};
	const Settings *settings = analysis->settings;
	NumberList first = values_so_far(&arena, settings, first_side),
	           second = values_so_far(&arena, settings, second_side);
	Sequence sequence = sequential_test(analysis->cache, first.at, second.at, MIN(first.count, second.count),
	                                    schedule_of(settings), settings->test);
	arena_free(&arena);
	return sequence;
}

size_t latest_look(const Settings *settings, const Sample *first, const Sample *second)
{
	Arena arena = {0};
	size_t ours = values_so_far(&arena, settings, first).count, theirs = values_so_far(&arena, settings, second).count;
	arena_free(&arena);
	return MIN(ours, theirs) / (size_t)settings->batch * (size_t)settings->batch;
}

Sample sample_at_look(Arena *arena, const Sample *sample, size_t trials)
{
	size_t count = MIN(trials, sample->values.count);
	Sample first = sample_of(arena, ARENA_COPY(arena, in_order_of_launch(arena, sample), count), count);
	first.unknown = sample->unknown;
	return first;
}

bool has_all_trials(const Settings *settings, const Cell *cell)
{
	size_t ended = 0;
	EACH (member, cell->members, cell->count)
		ended += !member->trial->running && !member->is_replicate;
	return ended >= (size_t)settings->trial_budget;
}

bool budget_is_spent(const Settings *settings, const Cell *first, const Cell *second)
{
	return first && second && has_all_trials(settings, first) && has_all_trials(settings, second);
}

const char *advice_name(Advice advice)
{
	static const char *const names[] = {"go-on",    "stop-better", "stop-worse",
	                                    "may-stop", "stop-futile", "budget-spent"};
	return names[advice];
}
