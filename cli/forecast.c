#include "cli/forecast.h"

#include "core/claims/foresight.h"
#include "core/present/method.h"
#include "core/present/run_words.h"
#include "exporters/atomic_file.h"
#include "runner/executors/executor.h"
#include "runner/trial/invocation.h"

#include <time.h>

static bool is_to_run(const Backlog *backlog, const PlannedTrial *trial)
{
	return backlog_item(backlog, trial)->stage == STAGE_WAITING && !backlog_item(backlog, trial)->is_replay;
}

/* NULL where the plan's latest experiment could give a significant result, or compares nothing. */
static const char *words_hopeless(Arena *arena, const Plan *plan)
{
	Experiment latest = plan_experiment(plan, plan->additions);
	int fewest = plan->configs.count > 1 ? plan_fewest_trials(plan) : 0;
	if (latest.budget >= fewest)
		return NULL;
	return arena_printf(arena,
	                    "%d %strial%s a side could never give a significant result, even if every one of a config beat "
	                    "every one of the baseline; `trials = %d` could",
	                    latest.budget, latest.index ? "added " : "", plural((size_t)latest.budget),
	                    latest.before + fewest);
}

/* A plan without a batch may be a trial run, or one machine's share, and can be given more trials at no cost. */
bool forecast_has_hope(const Runner *runner, Error *error)
{
	const Plan *plan = &runner->plan;
	Arena arena = {0};
	const char *cause = plan->batch && !manifest_has_begun(&runner->ledger.manifest, plan->additions)
	                        ? words_hopeless(&arena, plan)
	                        : NULL;
	if (cause)
		error_set(error, "%s: %s%s", runner->plan_path, cause,
		          plan->additions ? "" : ". To try the plan out, remove batch and stop");
	arena_free(&arena);
	return !cause;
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
	if (plan->additions)
		buffer_printf(&text, " The trials after the first %d are experiment %d, with a budget of their own.",
		              plan->added_after[plan->additions - 1], plan->additions + 1);
	const char *hopeless = runner->only ? NULL : words_hopeless(arena, plan);
	if (hopeless)
		buffer_printf(&text, " Mind that %s.", hopeless);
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

static void add_foresight(Arena *arena, Buffer *out, const Plan *plan, const Analysis *pilot, Foresight foresight)
{
	Extent horizons = analysis_horizons(pilot);
	buffer_printf(out, "# By the pilot's spread of %s, in %zu simulated runs:\n",
	              words_metrics(arena, pilot, one_metric(pilot->metrics.at[0])), foresight.runs);
	if (known(foresight.change_pct))
		buffer_printf(
		    out, "#   A config that gains %.3g%% on every target is found %s four times in five, in %s on average.\n",
		    foresight.change_pct, plan->stop == STOP_BEST ? "to be the best" : "to be better",
		    words_cpu_hours(arena, foresight.cpu_s_with));
	else
		buffer_add(out, "#   Not even a tenfold gain is found four times in five; give the plan more trials.\n");
	buffer_printf(out, "#   With no change, the run takes %s on average.\n",
	              words_cpu_hours(arena, foresight.cpu_s_without));
	if (horizons.low < plan->duration_s / 2 || horizons.high > 2 * plan->duration_s)
		buffer_printf(out, "#   The pilot's trials ran for %s, so their spread may not be that of trials of %s.\n",
		              words_extent(arena, horizons, number_duration), number_duration(arena, plan->duration_s));
}

bool forecast_print(Runner *runner, const Analysis *pilot, Error *error)
{
	Foresight foresight;
	if (pilot && !plan_foresee(&runner->plan, pilot, &foresight, error))
		return false;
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
	if (pilot)
		add_foresight(&runner->arena, &out, &runner->plan, pilot, foresight);
	bool written = file_replace("-", span_of_buffer(&out), error);
	buffer_free(&out);
	return written;
}
