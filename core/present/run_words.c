#include "core/present/run_words.h"
#include "core/analysis/likeness.h"
#include "core/present/method.h"

const char *words_cpu_hours(Arena *arena, double seconds)
{
	const char *hours = number_round(arena, seconds / 3600);
	return arena_printf(arena, "%s CPU-hour%s", hours, text_equal(hours, "1") ? "" : "s");
}

const char *words_stop(Arena *arena, const Plan *plan, const RunStop *stop)
{
	const char *when =
	    arena_printf(arena, "after %d trials a side%s", stop->trials,
	                 stop->experiment ? arena_printf(arena, " of experiment %d", stop->experiment + 1) : "");
	if (text_equal(stop->verdict, STOPPED_FUTILE))
		return arena_printf(
		    arena, "stopped %s: more would almost surely not show %s to differ from %s, which does not make them equal",
		    when, stop->config, plan->baseline);
	if (text_equal(stop->verdict, STOPPED_BEATEN))
		return arena_printf(arena, "dropped %s: %s is beaten by %s", when, stop->config,
		                    stop->beaten_by ? stop->beaten_by : "another");
	if (text_equal(stop->verdict, STOPPED_BEST))
		return arena_printf(arena, "decided %s: %s is the best", when, stop->config);
	return arena_printf(arena, "decided %s: against %s, %s is %s %s%s", when, plan->baseline, stop->config,
	                    stop->verdict, stop->target ? "on " : "overall", stop->target ? stop->target : "");
}

const char *words_run_outcome(Arena *arena, const Manifest *manifest)
{
	static const char *const phrases[RUN_STATE_COUNT] = {"running", "finished", "ended early by themselves", "died",
	                                                     "spared"};
	NameList counts = {0};
	for (RunState state = 0; state < RUN_STATE_COUNT; state++)
		if (manifest_count(manifest, state) || state == RUN_FINISHED)
			VEC_PUSH(arena, counts, arena_printf(arena, "%zu %s", manifest_count(manifest, state), phrases[state]));
	const Plan *plan = &manifest->plan;
	Buffer text = {0};
	buffer_printf(&text, "Of %zu trial%s: %s.", plan_trial_count(plan), plural(plan_trial_count(plan)),
	              names_join(arena, counts, ", "));
	NameList given_up = {0};
	VEC_EACH (trial, manifest->trials)
		if (trial->is_given_up)
			VEC_PUSH(arena, given_up, run_trial_id(arena, trial->config, trial->target, trial->number));
	if (given_up.count)
		buffer_printf(&text, "\nGiven up, since the fuzzer kept crashing at once: %s.",
		              names_in_words(arena, given_up, 8));
	VEC_EACH (stop, manifest->stops)
		buffer_printf(&text, "\n%s.", words_capital(arena, words_stop(arena, plan, stop)));
	if (plan->batch)
		buffer_printf(&text, "\nStopping early saved %s of %s.",
		              number_round(arena, manifest_cpu_s(manifest, RUN_SPARED) / 3600),
		              words_cpu_hours(arena, manifest_cpu_s(manifest, RUN_STATE_COUNT)));
	if (plan->additions)
		buffer_printf(&text,
		              "\nThe trials after the first %d were added later, and are analysed apart: `fuzzstat table "
		              "experiments` gives all.",
		              plan->added_after[0]);
	return buffer_finish(&text, arena);
}

static const char *words_machines(Arena *arena, const Campaign *campaign)
{
	NameList kinds = {0}, names = {0};
	VEC_EACH (run, campaign->runs)
		VEC_EACH (machine, run->manifest->machines) {
			VEC_PUSH(arena, names, machine->name);
			VEC_PUSH(arena, kinds,
			         arena_printf(arena, "%s, %d CPUs, %.0f GiB, %s", machine->processor, machine->cpus,
			                      known_or(machine->memory_bytes, 0) / (1 << 30), machine->system));
		}
	names_sort(&names);
	names_sort(&kinds);
	return arena_printf(arena, "%s (%s)",
	                    names.count == 1 ? "one machine" : arena_printf(arena, "%zu machines", names.count),
	                    names_join(arena, kinds, "; "));
}

/* NULL where the record does not show it. */
static const char *words_order(Arena *arena, const Analysis *analysis)
{
	Survey survey = survey_of(analysis, NULL);
	if (survey.of[ASPECT_PERIOD] == MATCH_DIFFERENT)
		return arena_printf(arena, "On %s, %s.",
		                    survey.targets[ASPECT_PERIOD] == analysis->scopes.count && analysis->pairs.count == 1
		                        ? "each target"
		                        : survey.example[ASPECT_PERIOD][0]->scope->target,
		                    survey_difference(arena, &survey, ASPECT_PERIOD));
	if (survey.of[ASPECT_RUNS] != MATCH_SAME || survey.of[ASPECT_PERIOD] != MATCH_SAME)
		return NULL;
	return arena_printf(
	    arena, "The configs were interleaved and took turns on the CPUs%s.",
	    survey.of[ASPECT_RANDOM_SEEDS] == MATCH_SAME ? ", and trials of the same number had the same random seed" : "");
}

/* Of the trials that were launched here. */
typedef struct Launches {
	Extent cores;
	NameList images;
	size_t count, died, restarted;
} Launches;

static Launches launches_of(Arena *arena, const Analysis *analysis)
{
	Launches launches = {no_extent()};
	VEC_EACH (member, analysis->members) {
		const RunTrial *record = member->trial->run_record;
		const Plan *plan = member->trial->plan;
		if (!record)
			continue;
		const PlanSection *config = section_named(plan->configs, record->config),
		                  *target = section_named(plan->targets, record->target);
		const char *image = plan_option(plan, config, target, "image");
		extent_add(&launches.cores, plan_cores(plan, config, target));
		if (image && !text_among(image, "none no"))
			VEC_PUSH(arena, launches.images, record->config);
		launches.count++;
		launches.died += record->state == RUN_DIED;
		launches.restarted += record->restarts > 0;
	}
	names_sort(&launches.images);
	return launches;
}

/* Those of single targets are too many to list, and stand in the tables. */
static void add_stops(Arena *arena, const Analysis *analysis, NameList *sentences)
{
	VEC_EACH (run, analysis->campaign->runs)
		VEC_EACH (stop, run->manifest->stops) {
			if (stop->target || stop->experiment != analysis->experiment.index)
				continue;
			RunStop shown = *stop;
			Plan plan = run->manifest->plan;
			shown.config = settings_printed_name(analysis->settings, stop->config);
			shown.beaten_by = stop->beaten_by ? settings_printed_name(analysis->settings, stop->beaten_by) : NULL;
			plan.baseline = settings_printed_name(analysis->settings, plan.baseline);
			const char *sentence = arena_printf(arena, "%s.", words_capital(arena, words_stop(arena, &plan, &shown)));
			if (names_find(*sentences, sentence) < 0)
				VEC_PUSH(arena, *sentences, sentence);
		}
}

NameList words_runs(Arena *arena, const Analysis *analysis)
{
	const Campaign *campaign = analysis->campaign;
	NameList sentences = {0}, durations = {0};
	Launches launches = launches_of(arena, analysis);
	size_t died = launches.died, spared = 0, restarts = 0, launched = launches.count;
	VEC_EACH (run, campaign->runs) {
		VEC_PUSH(arena, durations, number_duration(arena, run->manifest->plan.duration_s));

		VEC_EACH (trial, run->manifest->trials)
			spared += trial->state == RUN_SPARED &&
			          plan_experiment_of(&run->manifest->plan, trial->number).index == analysis->experiment.index;
		restarts += (size_t)run->manifest->restarts;
	}
	names_sort(&durations);
	if (launched)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "%s ran for %s on %s, each pinned to %s.",
		                      launched == analysis->members.count
		                          ? "Trials"
		                          : arena_printf(arena, "Of the %zu trials, %zu", analysis->members.count, launched),
		                      names_in_words(arena, durations, 4), words_machines(arena, campaign),
		                      launches.cores.high > 1
		                          ? arena_printf(arena, "%s CPUs", words_extent(arena, launches.cores, number_round))
		                          : "one CPU"));
	if (launches.images.count)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "Those of %s ran in containers.", names_in_words(arena, launches.images, 8)));
	if (launches.restarted)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena,
		                      "In %zu trial%s the fuzzer ended early, and was started again on its corpus for the time "
		                      "that was left.",
		                      launches.restarted, plural(launches.restarted)));
	const char *order = analysis->pairs.at[0].config ? words_order(arena, analysis) : NULL;
	if (order)
		VEC_PUSH(arena, sentences, order);
	if (died)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "%zu trial%s ended early with a failure or a crash.", died, plural(died)));
	if (restarts)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "%zu trial%s that an interruption had cut short %s run anew.", restarts,
		                      plural(restarts), restarts == 1 ? "was" : "were"));
	if (spared)
		VEC_PUSH(arena, sentences,
		         arena_printf(arena, "%zu planned trial%s did not run, by the stopping rule.", spared, plural(spared)));
	add_stops(arena, analysis, &sentences);
	return sentences;
}
