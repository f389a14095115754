#include "cli/forecast.h"

#include "core/present/run_words.h"
#include "exporters/atomic_file.h"
#include "runner/executors/executor.h"
#include "runner/trial/invocation.h"

#include <time.h>

static bool is_to_run(const Backlog *backlog, const PlannedTrial *trial)
{
	return backlog_item(backlog, trial)->stage == STAGE_WAITING && !backlog_item(backlog, trial)->is_replay;
}

const char *forecast_words(Arena *arena, const Backlog *backlog)
{
	const Runner *runner = backlog->runner;
	const Plan *plan = &runner->plan;
	size_t count = 0, cores = 0, places = (size_t)runner->machine.jobs;
	VEC_EACH (trial, runner->schedule)
		if (is_to_run(backlog, trial)) {
			count++;
			cores += (size_t)plan_cores(plan, trial->config, trial->target);
		}
	size_t replays = backlog->counts[STAGE_WAITING] - count, cpus = MIN(runner->most_cpus, MAX(cores, 1));
	const char *replayed = replays ? arena_printf(arena, "%zu trial%s to replay.", replays, plural(replays)) : "";
	if (replays && !count)
		return replayed;
	bool is_here = !executor_of(runner)->outlives_runner;
	Buffer text = {0};
	buffer_printf(&text, "%zu of %zu trial%s to run, %s each, on %s: %s%s.", count, runner->schedule.count,
	              plural(runner->schedule.count), number_duration(arena, plan->duration_s),
	              is_here ? arena_printf(arena, "%zu CPU%s", cpus, plural(cpus)) : "the cluster",
	              plan->batch ? "at most " : "", words_cpu_hours(arena, (double)cores * plan->duration_s));
	if (is_here) {
		double length_s = schedule_length_s(ARENA_NEW(arena, double, places), places, count, plan->duration_s);
		time_t end = time(NULL) + (time_t)ceil(length_s);
		char date[64];
		strftime(date, sizeof date, "%a %Y-%m-%d %H:%M %Z", localtime_r(&end, &(struct tm){0}));
		buffer_printf(&text, " That takes %s, and is finished by %s%s.", number_duration(arena, length_s), date,
		              plan->batch ? ", or sooner once it is decided" : "");
	}
	buffer_printf(&text, "%s%s", replays ? " " : "", replayed);
	return buffer_finish(&text, arena);
}

static void add_commands(Arena *arena, Buffer *out, Runner *runner, const PlannedTrial *trial)
{
	CpuList cpus = {0};
	for (int i = 0; i < plan_cores(&runner->plan, trial->config, trial->target); i++)
		VEC_PUSH(arena, cpus, (size_t)i < runner->cpus.count ? runner->cpus.at[i] : i);
	Seat seat = seat_new(arena, runner, trial, cpus);
	const Recipe *recipe = &seat.recipe;
	seat.image = recipe->image ? runner_image(runner, recipe->image, NULL) : NULL;
	const struct {
		Commands commands;
		const char *role;
	} lists[] = {
	    {recipe->before, ", before"}, {recipe->beside, ", beside"}, {recipe->fuzzers, ""}, {recipe->after, ", after"}};
	EACH (list, lists, COUNT_OF(lists))
		for (unsigned i = 0; i < list->commands.count; i++) {
			Turn turn = {*list->role ? 0 : i};
			Invocation invocation = invocation_of(arena, &seat, &list->commands.at[i], turn);
			if (!*list->role)
				invocation_adapt(arena, &seat, &invocation);
			if (seat.image) {
				ProcessSpec spec = invocation_spec(arena, &seat, &invocation, turn);
				Container container = seat_container(arena, &seat);
				container_enclose(arena, &container, &spec, NULL);
				invocation.words = spec.command;
			}
			buffer_printf(out, "%s  # %td: %s%s\n", invocation_words(arena, &invocation),
			              trial - runner->schedule.at + 1, trial->id, list->role);
		}
}

bool forecast_print(Runner *runner, Error *error)
{
	Buffer out = {0};
	Backlog backlog = backlog_new(runner);
	VEC_EACH (trial, runner->schedule) {
		Arena arena = {0};
		if (is_to_run(&backlog, trial))
			add_commands(&arena, &out, runner, trial);
		arena_free(&arena);
	}
	const char *words = forecast_words(&runner->arena, &backlog);
	if (executor_of(runner)->describe)
		executor_of(runner)->describe(&backlog, &out);
	buffer_printf(&out, "# %s\n", words);
	bool written = file_replace("-", span_of_buffer(&out), error);
	buffer_free(&out);
	return written;
}
