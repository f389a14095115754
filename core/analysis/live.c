#include "core/analysis/live.h"

#include "core/analysis/flags.h"
#include "core/run/schedule.h"

/* AFL writes its statistics every minute. */
enum { LONGEST_SILENCE_S = 180 };

static double start_of(const Trial *trial)
{
	return trial->workplaces.count ? trial->workplaces.at->start_unix_s : NAN;
}

static double clock_of(const Campaign *campaign, const Trial *trial)
{
	double start_unix_s = trial->run_record ? trial->run_record->start_unix_s : trial->resumed ? NAN : start_of(trial);
	return trial->running ? fmax(floor(campaign->read_unix_s - start_unix_s), known_or(trial->end_s, 0)) : trial->end_s;
}

Pulse member_pulse(const Analysis *analysis, const Member *member)
{
	const Trial *trial = member->trial;
	const RunTrial *record = trial->run_record;
	Pulse pulse = {.clock_s = clock_of(analysis->campaign, trial)};
	/* Other fuzzers may print nothing until they find something. */
	pulse.silent_s = known(start_of(trial)) ? pulse.clock_s - trial->end_s : NAN;
	Series finds =
	    trial->corpus.series.count || !member->coverage ? trial->corpus.series : member->coverage->curve.series;
	double found_s = fmax(finds.count ? series_last_rise(finds) : NAN, trial->end_s - trial->plateau_s);
	pulse.since_find_s = pulse.clock_s < found_s ? 0 : pulse.clock_s - found_s;
	if (trial->running)
		pulse.health =
		    pulse.silent_s > LONGEST_SILENCE_S || member->flags & BIT(FLAG_STALLED) ? HEALTH_STALLED : HEALTH_RUNNING;
	else if (record)
		pulse.health = record->state == RUN_FINISHED || (record->state == RUN_EXITED && !member->is_short)
		                   ? HEALTH_FINISHED
		                   : HEALTH_DEAD;
	else
		pulse.health = member->is_short || !member_readable(member) ? HEALTH_DEAD : HEALTH_FINISHED;
	return pulse;
}

static void add_run(Outlook *outlook, const Campaign *campaign, const RunOutput *run, double *work_s, double *all_s)
{
	const Manifest *manifest = run->manifest;
	const Plan *plan = &manifest->plan;
	size_t planned = plan_trial_count(plan), waiting = planned - MIN(planned, manifest->trials.count), cpus = 0,
	       busy = 0;
	VEC_EACH (machine, manifest->machines)
		cpus += (size_t)machine->jobs;
	cpus = CLAMP(cpus, MAX(manifest_count(manifest, RUN_RUNNING), 1), MOST_PLANNED_TRIALS + manifest->trials.count);
	double *free_after_s = NEW(double, cpus), left_s = (double)waiting * plan->duration_s;
	VEC_EACH (trial, manifest->trials)
		if (trial->state == RUN_RUNNING)
			left_s += free_after_s[busy++] =
			    CLAMP(known_or(trial->start_unix_s, 0) + plan->duration_s - campaign->read_unix_s, 0, plan->duration_s);
	if (run->is_active)
		outlook->left_s = fmax(outlook->left_s, schedule_length_s(free_after_s, cpus, waiting, plan->duration_s));
	free(free_after_s);
	outlook->planned += planned;
	outlook->done += manifest->trials.count - busy;
	outlook->is_active |= run->is_active;
	outlook->pause = run->is_active && manifest->pause ? manifest->pause : outlook->pause;
	*all_s += (double)planned * plan->duration_s;
	*work_s += (double)planned * plan->duration_s - left_s;
}

/* Without a manifest, AFL's -V says how long a trial is to run. */
static void add_trial(Outlook *outlook, const Campaign *campaign, const Trial *trial, double *work_s, double *all_s)
{
	const char *limit = setup_fact(&trial->setup, "-V");
	double clock_s = known_or(clock_of(campaign, trial), 0), length_s = !trial->running ? clock_s
	                                                                    : limit ? fmax(strtod(limit, NULL), clock_s)
	                                                                            : NAN;
	outlook->done += !trial->running;
	outlook->is_active |= trial->running;
	outlook->left_s = trial->running ? fmax(outlook->left_s, length_s - clock_s) : outlook->left_s;
	*all_s += length_s;
	*work_s += clock_s;
}

Outlook campaign_outlook(const Analysis *analysis)
{
	const Campaign *campaign = analysis->campaign;
	Outlook outlook = {.left_s = NAN};
	double work_s = 0, all_s = 0;
	VEC_EACH (run, campaign->runs)
		add_run(&outlook, campaign, run, &work_s, &all_s);
	VEC_EACH (trial, campaign->trials)
		if (!campaign->runs.count)
			add_trial(&outlook, campaign, trial, &work_s, &all_s);
	outlook.share = work_s / all_s;
	outlook.left_s = known(all_s) ? outlook.left_s : NAN;
	return outlook;
}
