#include "runner/launch/work.h"

#include "runner/launch/fingerprint.h"
#include "runner/launch/looks.h"
#include "runner/launch/seat.h"
#include "workspace/say.h"

#include <signal.h>
#include <sys/statvfs.h>

/* How soon logs reach the disk, and a signal, a free CPU or free room is noticed. */
#define TICK_S 0.5

typedef struct Shift {
	Runner *runner;
	Seat *seats;   /* one for each CPU */
	size_t *turns; /* that each config has had on each of them */
	double largest_trial_bytes;
	int rounds_looked_at;
	bool is_paused, has_failed;
	Error *error;
} Shift;

static size_t *turns_of(const Shift *shift, const PlanSection *config, const Seat *seat)
{
	const Runner *runner = shift->runner;
	return &shift->turns[(size_t)(config - runner->plan.configs.at) * runner->cpus.count +
	                     (size_t)(seat - shift->seats)];
}

static void recall_turns(const Shift *shift)
{
	const Runner *runner = shift->runner;
	VEC_EACH (trial, runner->schedule) {
		const RunTrial *record = ledger_trial(&runner->ledger, trial->id);
		EACH (seat, shift->seats, runner->cpus.count)
			*turns_of(shift, trial->config, seat) += record && record->state != RUN_SPARED && record->cpu == seat->cpu;
	}
}

/* Of the configs that are next with one target and number, the one that has had this CPU least. NULL when none is left.
 */
static const PlannedTrial *next_for(const Shift *shift, const Seat *seat)
{
	const Runner *runner = shift->runner;
	const PlannedTrial *best = NULL;
	VEC_EACH (trial, runner->schedule) {
		if (best && (trial->number != best->number || trial->target != best->target))
			break;
		if (ledger_trial(&runner->ledger, trial->id) || (runner->only && trial != runner->only))
			continue;
		best = !best || *turns_of(shift, trial->config, seat) < *turns_of(shift, best->config, seat) ? trial : best;
	}
	return best;
}

static size_t count_busy(const Shift *shift)
{
	size_t busy = 0;
	EACH (seat, shift->seats, shift->runner->cpus.count)
		busy += seat->trial != NULL;
	return busy;
}

/* The trials under way, and one more, must be able to grow as large as the largest so far. */
static bool has_room(Shift *shift)
{
	Runner *runner = shift->runner;
	struct statvfs disk;
	if (statvfs(runner->output, &disk))
		return true;
	double unit = (double)disk.f_frsize, free_bytes = unit * (double)disk.f_bavail,
	       needed = known_or(runner->plan.least_free_bytes, fmin(256 << 20, 0.05 * unit * (double)disk.f_blocks)) +
	                (double)(count_busy(shift) + 1) * shift->largest_trial_bytes;
	bool pauses = free_bytes < needed;
	if (pauses && !shift->is_paused && ledger_begin(&runner->ledger, NULL)) {
		runner->ledger.manifest.pause =
		    arena_printf(&runner->ledger.arena, "the disk has %.0f MiB free, and another trial needs %.0f",
		                 free_bytes / (1 << 20), ceil(needed / (1 << 20)));
		say("warning: no trial is launched until there is room: %s", runner->ledger.manifest.pause);
		ledger_commit(&runner->ledger, NULL);
	}
	shift->is_paused = pauses;
	return !pauses;
}

static void abandon_all(Shift *shift)
{
	shift->has_failed = true;
	EACH (seat, shift->seats, shift->runner->cpus.count)
		if (seat->trial && !seat->is_stopping) {
			seat->is_stopping = seat->is_abandoned = true;
			process_stop(seat->process);
		}
}

static void fill_seats(Shift *shift)
{
	EACH (seat, shift->seats, shift->runner->cpus.count) {
		const PlannedTrial *trial = seat->trial || shift->has_failed ? NULL : next_for(shift, seat);
		if (!trial || !has_room(shift))
			continue;
		Launching outcome = seat_launch(shift->runner, seat, trial, shift->error);
		*turns_of(shift, trial->config, seat) += outcome == LAUNCHED;
		if (outcome == LAUNCH_FAILED)
			abandon_all(shift);
	}
}

/* Only when a round is complete on every target, since the correction is over all comparisons. */
static void look(Shift *shift)
{
	Runner *runner = shift->runner;
	int rounds = runner->plan.batch ? rounds_complete(&runner->ledger, runner->schedule) : 0;
	if (rounds <= shift->rounds_looked_at || rounds < runner->plan.batch)
		return;
	shift->rounds_looked_at = rounds;
	StopList stops = {0};
	Error cause;
	if (!find_decided(&runner->arena, runner->output, &stops, &cause) || !ledger_begin(&runner->ledger, &cause)) {
		say("warning: the trials so far cannot be looked at, so none is spared: %s", cause.message);
		return;
	}
	const Manifest *manifest = &runner->ledger.manifest;
	size_t fresh = record_stops(&runner->ledger, runner->schedule, &runner->plan, stops);
	for (size_t i = manifest->stops.count - fresh; i < manifest->stops.count; i++)
		say("decided after %d trials a side: against %s, %s is %s on %s", manifest->stops.at[i].trials,
		    runner->plan.baseline, manifest->stops.at[i].config, manifest->stops.at[i].verdict,
		    manifest->stops.at[i].target);
	if (!ledger_commit(&runner->ledger, shift->error))
		abandon_all(shift);
}

static void finish(Shift *shift, Seat *seat)
{
	if (!seat->is_abandoned)
		shift->largest_trial_bytes =
		    fmax(shift->largest_trial_bytes, folder_bytes(seat->invocation.out) + (double)ftell(seat->log.file));
	if (!seat_finish(shift->runner, seat, shift->has_failed ? NULL : shift->error))
		abandon_all(shift);
	if (!shift->has_failed)
		look(shift);
}

/* Returns the seat whose process has ended, or NULL after a tick. */
static Seat *tend(Shift *shift)
{
	size_t count = 0, seats = shift->runner->cpus.count;
	Process **processes = NEW(Process *, seats);
	double until_s = process_clock_s() + TICK_S;
	EACH (seat, shift->seats, seats) {
		if (!seat->trial)
			continue;
		if (!seat->is_stopping && process_clock_s() >= seat->deadline_s) {
			seat->is_stopping = true;
			process_stop(seat->process);
		}
		until_s = seat->is_stopping ? until_s : fmin(until_s, seat->deadline_s);
		processes[count++] = seat->process;
		fflush(seat->log.file);
	}
	const Process *ended = process_wait(processes, count, until_s);
	free(processes);
	EACH (seat, shift->seats, seats)
		if (ended && seat->process == ended)
			return seat;
	return NULL;
}

bool runner_work(Runner *runner, Error *error)
{
	static atomic_bool interrupted;
	/* Neither a dropped connection nor a closed pipe stops it. */
	signal(SIGHUP, SIG_IGN);
	signal(SIGPIPE, SIG_IGN);
	process_catch_signals(&interrupted);
	Shift shift = {runner, ARENA_NEW(&runner->arena, Seat, runner->cpus.count),
	               ARENA_NEW(&runner->arena, size_t, runner->plan.configs.count * runner->cpus.count), .error = error};
	for (size_t i = 0; i < runner->cpus.count; i++)
		shift.seats[i].cpu = runner->cpus.at[i];
	recall_turns(&shift);
	look(&shift);
	for (;;) {
		if (interrupted && !shift.has_failed) {
			error_set(error,
			          "the run is stopped; the same command goes on with it, and starts the unfinished trials anew");
			abandon_all(&shift);
		}
		fill_seats(&shift);
		if (!count_busy(&shift) && (shift.has_failed || !next_for(&shift, shift.seats)))
			return !shift.has_failed;
		Seat *ended = tend(&shift);
		if (ended)
			finish(&shift, ended);
	}
}
