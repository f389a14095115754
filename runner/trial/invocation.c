#include "runner/trial/invocation.h"

#include "core/base/shell.h"
#include "runner/process/process.h"
#include "runner/replay/binary.h"

Seat seat_new(Arena *arena, const Runner *runner, const PlannedTrial *trial, CpuList cpus)
{
	return (Seat){runner, trial, runner_recipe(arena, runner, trial), trial_folder(arena, runner, trial), .cpus = cpus};
}

Invocation invocation_of(Arena *arena, const Seat *seat, const Command *command, Turn turn)
{
	const Plan *plan = &seat->runner->plan;
	const PlannedTrial *trial = seat->trial;
	Invocation invocation = {.cpu = seat->cpus.at[turn.instance % seat->cpus.count]};
	const char *corpus = arena_printf(arena, "%s/corpus", seat->out);
	double seed = further_seed(trial_seed(plan->seed, trial->target->name, trial->number), turn.instance, turn.launch);
	Fact own[] = {{"out", seat->out},
	              {"corpus", corpus},
	              {"seed", arena_printf(arena, "%.0f", seed)},
	              {"seeds", seat->seeds ? seat->seeds : seat->recipe.seeds},
	              {"trial", arena_printf(arena, "%d", trial->number)},
	              {"duration", arena_printf(arena, "%.0f", fmax(ceil(plan->duration_s - turn.elapsed_s), 1))},
	              {"cpu", arena_printf(arena, "%d", invocation.cpu)},
	              {"cpus", cpus_text(arena, seat->cpus)},
	              {"cores", arena_printf(arena, "%d", seat->recipe.cores)},
	              {"port", seat->port ? arena_printf(arena, "%d", seat->port) : NULL}};
	FactList facts = {own, COUNT_OF(own)};
	VEC_EACH (variable, command->environment)
		VEC_PUSH(arena, invocation.environment, with_home(arena, recipe_word(arena, &seat->recipe, *variable, facts)));
	VEC_EACH (word, command->words)
		VEC_PUSH(arena, invocation.words, with_home(arena, recipe_word(arena, &seat->recipe, *word, facts)));
	/* A target's file is no program to look for in PATH. */
	const char *build = recipe_programs(arena, &seat->recipe).build;
	VEC_EACH (word, invocation.words)
		if ((word == invocation.words.at || text_equal(word[-1], "--")) && text_equal(*word, build) &&
		    !strchr(*word, '/') && process_find(arena, arena_printf(arena, "./%s", *word)))
			*word = arena_printf(arena, "./%s", *word);
	VEC_EACH (word, invocation.words)
		invocation.corpus = strstr(*word, corpus) ? corpus : invocation.corpus;
	VEC_EACH (variable, invocation.environment)
		invocation.corpus = strstr(*variable, corpus) ? corpus : invocation.corpus;
	return invocation;
}

/* The place of a libFuzzer binary, behind nothing but programs that start the rest of their command line; else -1. */
static long libfuzzer_place(Arena *arena, NameList words)
{
	bool is_wrapped =
	    text_among(path_base(words.at[0]), "nice ionice env timeout time stdbuf taskset numactl setarch chrt nohup");
	for (size_t i = 0; i < (is_wrapped ? words.count : 1); i++) {
		const char *path = process_find(arena, words.at[i]);
		if (path && program_is_libfuzzer(path))
			return (long)i;
	}
	return -1;
}

/* libFuzzer writes new inputs into the first folder that it is given, and crashes into the working folder. */
static NameList libfuzzer_additions(Arena *arena, const Seat *seat, Invocation *invocation, size_t place)
{
	const char *first_folder = NULL;
	bool places_crashes = false;
	EACH (word, invocation->words.at + place + 1, invocation->words.count - place - 1) {
		places_crashes |= text_starts(*word, "-artifact_prefix=") || text_starts(*word, "-exact_artifact_path=");
		first_folder = first_folder || **word == '-' ? first_folder : *word;
	}
	NameList added = {0};
	if (!places_crashes)
		VEC_PUSH(arena, added, arena_printf(arena, "-artifact_prefix=%s/", seat->out));
	if (!first_folder || !text_starts(first_folder, seat->out))
		VEC_PUSH(arena, added, invocation->corpus = arena_printf(arena, "%s/corpus", seat->out));
	return added;
}

void invocation_adapt(Arena *arena, const Seat *seat, Invocation *invocation)
{
	long place = libfuzzer_place(arena, invocation->words);
	NameList added = place < 0 ? (NameList){0} : libfuzzer_additions(arena, seat, invocation, (size_t)place),
	         words = {0};
	/* In a container its log is a terminal, which it would fill with its screen. */
	if (seat->recipe.image && text_equal(path_base(invocation->words.at[0]), "honggfuzz"))
		VEC_PUSH(arena, added, "--verbose");
	VEC_EACH (word, invocation->words) {
		VEC_PUSH(arena, words, *word);
		if (word - invocation->words.at == MAX(place, 0))
			VEC_EACH (addition, added)
				VEC_PUSH(arena, words, *addition);
	}
	invocation->words = words;
}

const char *invocation_words(Arena *arena, const Invocation *invocation)
{
	Buffer text = {0};
	VEC_EACH (variable, invocation->environment) {
		int length = (int)strcspn(*variable, "=");
		buffer_join(&text, " ",
		            arena_printf(arena, "%.*s=%s", length, *variable, shell_word(arena, *variable + length + 1)));
	}
	VEC_EACH (word, invocation->words)
		buffer_join(&text, " ", shell_word(arena, *word));
	return buffer_finish(&text, arena);
}

ProcessSpec invocation_spec(Arena *arena, const Seat *seat, const Invocation *invocation, Turn turn)
{
	ProcessSpec spec = {invocation->words, .folder = seat->image ? seat->runner->folder : NULL, .has_terminal = true,
	                    .cpu = invocation->cpu, .grace_s = GRACE_S};
	/* The terminal is there so that lines are flushed, and nobody looks at it. */
	static const char *const plain[] = {"AFL_NO_UI=1", "TERM=dumb", "NO_COLOR=1"};
	EACH (variable, plain, COUNT_OF(plain))
		VEC_PUSH(arena, spec.environment, *variable);
	/* AFL++ would move itself to another CPU, unless -b names one. */
	if (!text_starts(path_base(invocation->words.at[0]), "afl-fuzz") || names_find(invocation->words, "-b") < 0)
		VEC_PUSH(arena, spec.environment, "AFL_NO_AFFINITY=1");
	if (turn.launch)
		VEC_PUSH(arena, spec.environment, "AFL_AUTORESUME=1");
	VEC_PUSH(arena, spec.environment, arena_printf(arena, TRIAL_MARK "=%s", seat->out));
	if (seat->temporary)
		VEC_PUSH(arena, spec.environment, arena_printf(arena, "TMPDIR=%s", seat->temporary));
	VEC_EACH (variable, invocation->environment)
		VEC_PUSH(arena, spec.environment, *variable);
	return spec;
}

Container seat_container(Arena *arena, const Seat *seat)
{
	const Recipe *recipe = &seat->recipe;
	Container container = runner_container(arena, seat->runner, recipe, seat->image, seat->out);
	const char *const writable[] = {seat->out, seat->seeds, seat->temporary};
	EACH (path, writable, COUNT_OF(writable))
		if (*path)
			VEC_PUSH(arena, container.writable, *path);
	/* A fuzzer must reach the server beside it. */
	container.network =
	    !recipe->network && recipe->beside.count && !image_shares_networks(seat->image) ? "host" : recipe->network;
	container.cpus = cpus_text(arena, seat->cpus);
	container.scratch = seat->scratch;
	return container;
}
