#include "runner/trial/fuzzing.h"

#include "runner/process/port.h"
#include "runner/trial/program.h"
#include "runner/trial/watch.h"

/* How soon logs reach the disk and a signal is noticed. */
#define TICK_S 0.25

enum { HELPER_LIMIT_S = 600, SERVER_START_S = 10, MOST_STRIKES = 20, STRIKES_FOR_NOTHING_NEW = 4 };

typedef struct Fuzzing {
	Arena *arena;
	const Seat *seat;
	RunTrial *record;
	LastWords *last;
	VEC(TrialProgram) programs; /* those beside, then the fuzzers; it has room for all */
	const char *neighbour;
	Watch *watch;
	double start_s, next_look_s, next_sample_s; /* by process_clock_s */
	bool has_ended_early;
} Fuzzing;

static bool is_cancelled(const Fuzzing *fuzzing)
{
	return fuzzing->seat->runner->progress->cancelled;
}

static double elapsed_s(const Fuzzing *fuzzing)
{
	return process_clock_s() - fuzzing->start_s;
}

static const char *log_suffix(Arena *arena, const char *role, size_t index)
{
	return index ? arena_printf(arena, "%s.%zu" LOG_SUFFIX, role, index + 1)
	             : arena_printf(arena, "%s" LOG_SUFFIX, role);
}

/* Each to its end. `failure` gets the first that fails, in words. */
static bool run_helpers(Fuzzing *fuzzing, Commands commands, const char *role, const char **failure, Error *error)
{
	Arena *arena = fuzzing->arena;
	bool started = true;
	for (size_t i = 0; i < commands.count && started && !*failure; i++) {
		TrialProgram program = {&commands.at[i]};
		started = program_start(arena, fuzzing->seat, &program, log_suffix(arena, role, i), NULL, error);
		bool ended = false;
		for (double until_s = process_clock_s() + HELPER_LIMIT_S;
		     started && !ended && !is_cancelled(fuzzing) && process_clock_s() < until_s;)
			ended = process_wait(&program.process, 1, process_clock_s() + TICK_S);
		ProcessResult result = started ? program_end(&program) : (ProcessResult){0};
		if (started && (!ended || result.ending != ENDING_EXITED || result.code))
			*failure =
			    arena_printf(arena, "%s of its `%s`", ended ? ending_words(arena, result) : "a timeout", role + 1);
		trial_log_free(&program.log);
	}
	return started;
}

/* One that is given the port is waited for until it has that. */
static bool start_beside(Fuzzing *fuzzing, Error *error)
{
	const Seat *seat = fuzzing->seat;
	VEC_EACH (command, seat->recipe.beside) {
		size_t index = fuzzing->programs.count++;
		TrialProgram *program = &fuzzing->programs.at[index];
		*program = (TrialProgram){command};
		if (!program_start(fuzzing->arena, seat, program, log_suffix(fuzzing->arena, ".beside", index),
		                   fuzzing->neighbour, error))
			return false;
		long process = program_await(seat, program);
		if (process && !fuzzing->neighbour && seat->image && image_shares_networks(seat->image))
			fuzzing->neighbour = program->container;
		bool is_server = process && commands_use(fuzzing->arena, (Commands){command, 1}, "port");
		for (double until_s = process_clock_s() + SERVER_START_S;
		     is_server && process_clock_s() < until_s && !is_cancelled(fuzzing);)
			is_server =
			    !port_is_served(process, seat->port) && !process_wait(&program->process, 1, process_clock_s() + 0.02);
	}
	return true;
}

/* The clock starts once they run, so that an engine's slowness is not theirs. */
static bool start_fuzzers(Fuzzing *fuzzing, Error *error)
{
	const Seat *seat = fuzzing->seat;
	TrialProgram *first = fuzzing->programs.at + fuzzing->programs.count;
	for (unsigned i = 0; i < seat->recipe.fuzzers.count; i++) {
		fuzzing->programs.count++;
		first[i] = (TrialProgram){&seat->recipe.fuzzers.at[i], true, {i}};
		if (!program_start(fuzzing->arena, seat, &first[i], log_suffix(fuzzing->arena, "", i), fuzzing->neighbour,
		                   error))
			return false;
	}
	program_await(seat, first);
	fuzzing->start_s = first->container ? process_clock_s() : first->log.start_s;
	fuzzing->record->start_unix_s = unix_clock_s() - elapsed_s(fuzzing);
	VEC_EACH (program, fuzzing->programs)
		program->log.start_s = fuzzing->start_s;
	return true;
}

static void look(Fuzzing *fuzzing)
{
	double elapsed = elapsed_s(fuzzing);
	fuzzing->next_look_s = process_clock_s() + watch_look(fuzzing->watch, elapsed);
}

/* One that is unknown makes the whole so. */
static double higher_peak(double peak, double other)
{
	return known(peak + other) ? fmax(peak, other) : NAN;
}

static void sample_memory(Fuzzing *fuzzing)
{
	double sum = 0;
	VEC_EACH (program, fuzzing->programs)
		if (program->is_fuzzer && program->process)
			sum += process_memory(program->process);
	fuzzing->record->cost.memory = higher_peak(fuzzing->record->cost.memory, sum);
	fuzzing->next_sample_s = process_clock_s() + CLAMP(elapsed_s(fuzzing) / 20, 0.05, 5);
}

static ProcessResult end_program(Fuzzing *fuzzing, TrialProgram *program)
{
	ProcessResult result = program_end(program);
	Cost *cost = &fuzzing->record->cost;
	if (program->is_fuzzer)
		*cost = (Cost){higher_peak(cost->memory, result.cost.memory), cost->cpu_s + result.cost.cpu_s};
	return result;
}

/* NULL after a tick. */
static TrialProgram *await_end(Fuzzing *fuzzing, double until_s)
{
	VEC(Process *) processes = {0};
	VEC_EACH (program, fuzzing->programs)
		if (program->process) {
			VEC_PUSH(NULL, processes, program->process);
			fflush(program->log.file);
		}
	const Process *ended = process_wait(processes.at, processes.count, fmin(until_s, process_clock_s() + TICK_S));
	free(processes.at);
	VEC_EACH (program, fuzzing->programs)
		if (ended && program->process == ended)
			return program;
	return NULL;
}

static size_t count_fuzzing(const Fuzzing *fuzzing)
{
	size_t count = 0;
	VEC_EACH (program, fuzzing->programs)
		count += program->is_fuzzer && program->process;
	return count;
}

/* A shutdown or a scheduler signals all processes at once, and a fuzzer may end from it a moment before we hear of it.
 */
static void await_own_signal(const Fuzzing *fuzzing, ProcessResult result)
{
	enum { LIBFUZZER_INTERRUPTED = 72 };
	bool may_be_signal = result.ending == ENDING_SIGNALLED || result.code > 128 || result.code == LIBFUZZER_INTERRUPTED;
	double until_s = process_clock_s() + (may_be_signal ? 1 : fmin(elapsed_s(fuzzing) / 2, 1));
	while (!is_cancelled(fuzzing) && process_clock_s() < until_s)
		process_wait(NULL, 0, fmin(until_s, process_clock_s() + 0.02));
}

static void end_early(Fuzzing *fuzzing, ProcessResult result, const char *ending)
{
	RunTrial *record = fuzzing->record;
	record->ran_s = fmin(elapsed_s(fuzzing), fuzzing->seat->runner->plan.duration_s);
	record->ending = ending;
	fuzzing->has_ended_early = true;
	await_own_signal(fuzzing, result);
}

/* Starts that end at once and find no input count against it, the more so if they save nothing new either. */
static bool keeps_crashing(const Fuzzing *fuzzing, TrialProgram *program, double ran_s)
{
	Tally tally = watch_tally(fuzzing->watch);
	if (tally.inputs > program->inputs || ran_s > CLAMP(fuzzing->seat->runner->plan.duration_s / 10, 0.4, 2))
		program->strikes = 0;
	else
		program->strikes += tally.failures > program->failures ? 1 : STRIKES_FOR_NOTHING_NEW;
	program->inputs = tally.inputs;
	program->failures = tally.failures;
	return program->strikes >= MOST_STRIKES;
}

static bool after_fuzzer_ended(Fuzzing *fuzzing, TrialProgram *program, ProcessResult result, Error *error)
{
	Arena *arena = fuzzing->arena;
	const Seat *seat = fuzzing->seat;
	double now_s = elapsed_s(fuzzing), ran_s = now_s - program->turn.elapsed_s;
	look(fuzzing);
	bool is_clean = result.ending == ENDING_EXITED && !result.code;
	/* One that goes on after crashes, as AFL++ does, did not end for a crash that it saved long before. */
	bool has_crashed = watch_saw_failure(fuzzing->watch, fmin(ran_s, is_clean ? 2 : 120));
	bool restarts = seat->recipe.restart == RESTART_ALWAYS || (seat->recipe.restart == RESTART_CRASH && has_crashed);
	/* A fuzzer with a limit of its own may end a moment before we would end it. */
	if (is_clean && now_s >= 0.99 * seat->runner->plan.duration_s)
		return true;
	if (restarts && !(fuzzing->record->is_given_up = keeps_crashing(fuzzing, program, ran_s))) {
		program->turn = (Turn){program->turn.instance, program->turn.launch + 1, now_s};
		fuzzing->record->restarts++;
		return program_start(arena, seat, program, NULL, fuzzing->neighbour, error);
	}
	if (!has_crashed)
		*fuzzing->last = (LastWords){program->words, trial_log_last_lines(arena, &program->log)};
	if (restarts)
		end_early(
		    fuzzing, result,
		    arena_printf(arena, "%s, and was given up since it kept ending at once", ending_words(arena, result)));
	else if (!is_clean || !count_fuzzing(fuzzing))
		end_early(fuzzing, result, is_clean ? NULL : ending_words(arena, result));
	return true;
}

static bool tend(Fuzzing *fuzzing, Error *error)
{
	double deadline_s = fuzzing->start_s + fuzzing->seat->runner->plan.duration_s;
	while (count_fuzzing(fuzzing) && !fuzzing->has_ended_early && !is_cancelled(fuzzing) &&
	       process_clock_s() < deadline_s) {
		TrialProgram *program =
		    await_end(fuzzing, fmin(deadline_s, fmin(fuzzing->next_look_s, fuzzing->next_sample_s)));
		if (process_clock_s() >= fuzzing->next_look_s)
			look(fuzzing);
		if (process_clock_s() >= fuzzing->next_sample_s)
			sample_memory(fuzzing);
		if (!program)
			continue;
		ProcessResult result = end_program(fuzzing, program);
		if (!program->is_fuzzer)
			end_early(fuzzing, result,
			          arena_printf(fuzzing->arena, "%s of its `beside`", ending_words(fuzzing->arena, result)));
		else if (!after_fuzzer_ended(fuzzing, program, result, error))
			return false;
	}
	return true;
}

/* What a fuzzer saves as it shuts down counts. What one saves that goes on until it is killed does not. */
static void stop_all(Fuzzing *fuzzing)
{
	look(fuzzing);
	sample_memory(fuzzing);
	double stopped_s = process_clock_s();
	VEC_EACH (program, fuzzing->programs)
		if (program->is_fuzzer && program->process)
			process_stop(program->process);
	while (count_fuzzing(fuzzing)) {
		TrialProgram *program = await_end(fuzzing, INFINITY);
		if (program)
			end_program(fuzzing, program);
	}
	if (process_clock_s() < stopped_s + GRACE_S)
		look(fuzzing);
	bool is_whole = true;
	VEC_EACH (program, fuzzing->programs) {
		if (program->process)
			end_program(fuzzing, program);
		is_whole &= trial_log_close(&program->log) || !program->is_fuzzer;
		trial_log_free(&program->log);
	}
	fuzzing->record->log = is_whole ? LOG_WHOLE : LOG_CUT;
}

static void record_end(const Fuzzing *fuzzing)
{
	RunTrial *record = fuzzing->record;
	Tally tally = watch_tally(fuzzing->watch);
	record->state = record->ending ? RUN_DIED : fuzzing->has_ended_early ? RUN_EXITED : RUN_FINISHED;
	record->end_unix_s = unix_clock_s();
	record->inputs = (double)tally.inputs;
	record->crashes = (double)tally.crashes;
	record->first_crash_s = known(tally.first_crash_s) ? fmin(tally.first_crash_s, record->ran_s) : NAN;
	/* It ended before it could be looked at. */
	record->cost.memory = record->cost.memory > 0 ? record->cost.memory : NAN;
}

bool trial_fuzz(Arena *arena, const Seat *seat, RunTrial *record, LastWords *last, Error *error)
{
	const Recipe *recipe = &seat->recipe;
	Fuzzing fuzzing = {
	    arena, seat, record, last, {ARENA_NEW(arena, TrialProgram, recipe->beside.count + recipe->fuzzers.count)}};
	*last = (LastWords){0};
	record->cost = (Cost){0, 0};
	bool done = run_helpers(&fuzzing, recipe->before, ".before", &record->ending, error);
	fuzzing.watch = watch_new(seat->out, seat->seeds);
	fuzzing.start_s = process_clock_s();
	if (done && !record->ending)
		done = start_beside(&fuzzing, error) && start_fuzzers(&fuzzing, error) && tend(&fuzzing, error);
	else
		record->cost = COST_UNKNOWN;
	record->ran_s = known_or(record->ran_s, fmin(elapsed_s(&fuzzing), seat->runner->plan.duration_s));
	bool is_whole = done && !is_cancelled(&fuzzing);
	stop_all(&fuzzing);
	if (is_whole)
		record_end(&fuzzing);
	done = watch_finish(fuzzing.watch, record->ran_s, done ? error : NULL) && done;
	const char *failure = NULL;
	if (is_whole && !run_helpers(&fuzzing, recipe->after, ".after", &failure, error))
		return false;
	record->trouble = failure ? arena_printf(arena, "it ended with %s", failure) : NULL;
	return done;
}
