#include "cli/commands.h"
#include "cli/out_of_memory.h"
#include "cli/usage.h"
#include "core/base/suggest.h"
#include "exporters/atomic_file.h"
#include "tui/terminal/terminal.h"

#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static void prepare_process(void)
{
	/* Only the character set: numbers have a decimal point in every locale. */
	if (!setlocale(LC_CTYPE, ""))
		terminal_assume_utf8();
	watch_for_lack_of_memory();
	/* So that a file size limit is an error to report, like a full disk. */
	signal(SIGXFSZ, SIG_IGN);
#ifdef M_ARENA_MAX
	/* glibc reserves 64 MB of address space for each thread's arena, and gives freed memory back too eagerly. */
	mallopt(M_ARENA_MAX, 4);
	mallopt(M_TRIM_THRESHOLD, 4 << 20);
	mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

/* A folder may have the name of a command, which could do nothing with that word alone. */
static bool names_only_a_source(const Options *options, const CommandSpec *command)
{
	return options->operands.count == 1 && *command->operands && !options->value[OPTION_STUDY] &&
	       !options->value[OPTION_EXAMPLE] && !access(command->name, F_OK);
}

/* NULL for a first word that is neither a command nor a source, and close to a command. */
static const CommandSpec *take_command(Options *options, Error *error)
{
	const char *word = options->operands_before_dashes ? options->operands.at[0] : "",
	           *nearest = names_nearest(command_names(&options->arena), word);
	const CommandSpec *command = command_named(word);
	if (command && !names_only_a_source(options, command)) {
		options_take_operand(options);
		return command;
	}
	if (!nearest || !is_letter(*word) || !access(word, F_OK))
		return command_specs;
	error_set(error, "there is no command or source '%s'; did you mean `fuzzstat %s`?", word, nearest);
	return NULL;
}

static ExitStatus run(Options *options, Error *error)
{
	bool says_help = options->operands_before_dashes && text_equal(options->operands.at[0], "help");
	if (says_help)
		options_take_operand(options);
	if (says_help || options->value[OPTION_HELP])
		return run_help(options, error);
	if (options->value[OPTION_VERSION])
		return file_replace("-", span_of("fuzzstat " PACKAGE_VERSION "\n"), error) ? STATUS_DONE : STATUS_TROUBLE;
	const CommandSpec *command = take_command(options, error);
	return command && usage_suits_command(options, command, error) && usage_is_consistent(options, error)
	           ? command->run(options, error)
	           : STATUS_TROUBLE;
}

int main(int count, char **words)
{
	prepare_process();
	Options options;
	Error error = {""};
	ExitStatus status = options_parse(&options, count, words, &error) ? run(&options, &error) : STATUS_TROUBLE;
	if (status == STATUS_TROUBLE && error.message[0])
		say_error(&error);
	options_free(&options);
	allow_exit();
	return (int)status;
}
