#include "runner/trial/program.h"

#include "exporters/atomic_file.h"

#include <unistd.h>

bool program_start(Arena *arena, const Seat *seat, TrialProgram *program, const char *log_suffix, const char *neighbour,
                   Error *error)
{
	Arena scratch = {0};
	Invocation invocation = invocation_of(&scratch, seat, program->command, program->turn);
	if (program->is_fuzzer)
		invocation_adapt(&scratch, seat, &invocation);
	if (!program->words)
		program->words = arena_string(arena, invocation_words(&scratch, &(Invocation){invocation.words}));
	ProcessSpec spec = invocation_spec(&scratch, seat, &invocation, program->turn);
	spec.hear = spec.hear_output = trial_log_add;
	spec.context = &program->log;
	/* A lone command has all the trial's CPUs, for threads or processes of its own. */
	spec.pinned = program->is_fuzzer && seat->recipe.fuzzers.count == seat->cpus.count;
	bool ready = (!invocation.corpus || make_folders(invocation.corpus, error)) &&
	             (program->log.file ||
	              trial_log_open(&program->log, arena_printf(&scratch, "%s%s", seat->out, log_suffix), error));
	if (ready && seat->image) {
		Container container = seat_container(&scratch, seat);
		container.neighbour = neighbour;
		ready = (program->container = arena_string(arena, container_enclose(&scratch, &container, &spec, error)));
	}
	program->process = ready ? process_start(&spec, error) : NULL;
	arena_free(&scratch);
	return program->process;
}

long program_await(const Seat *seat, TrialProgram *program)
{
	if (!seat->image || !image_shares_networks(seat->image))
		return getpid();
	long process = 0;
	while (!process && !seat->runner->progress->cancelled &&
	       !process_wait(&program->process, 1, process_clock_s() + 0.05))
		process = container_process(seat->image, program->container);
	return process;
}

ProcessResult program_end(TrialProgram *program)
{
	ProcessResult result = process_end(program->process);
	program->process = NULL;
	return result;
}

const char *ending_words(Arena *arena, ProcessResult result)
{
	return arena_printf(arena, "%s %d", result.ending == ENDING_SIGNALLED ? "signal" : "status", result.code);
}
