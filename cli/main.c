#include "cli/commands.h"
#include "cli/out_of_memory.h"
#include "cli/usage.h"
#include "exporters/atomic_file.h"
#include "tui/terminal/terminal.h"

#include <locale.h>
#include <malloc.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static const struct {
	const char *name;
	CommandRunner *run;
} commands[] = {{"demo", run_demo}, {"table", run_table},     {"plot", run_plot},       {"report", run_report},
                {"pack", run_pack}, {"measure", run_measure}, {"crashes", run_crashes}, {"gate", run_gate},
                {"run", run_plan},  {"bundle", run_bundle},   {"help", run_help},       {"trend", run_trend}};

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

/* `fuzzstat run` alone opens a folder of that name, as it did before there was such a command. */
static bool names_only_a_source(const Options *options)
{
	return options->operands.count == 1 && text_among(options->operands.at[0], "run gate crashes bundle trend") &&
	       !options->value[OPTION_STUDY] && !options->value[OPTION_EXAMPLE] && !access(options->operands.at[0], F_OK);
}

static ExitStatus run(Options *options, Error *error)
{
	if (options->value[OPTION_HELP])
		return run_help(options, error);
	if (options->value[OPTION_VERSION])
		return file_replace("-", span_of("fuzzstat " PACKAGE_VERSION "\n"), error) ? STATUS_DONE : STATUS_TROUBLE;
	if (!usage_is_consistent(options, error))
		return STATUS_TROUBLE;
	if (!options->operands_before_dashes || names_only_a_source(options))
		return run_open(options, error);
	EACH (command, commands, COUNT_OF(commands))
		if (text_equal(options->operands.at[0], command->name)) {
			options_take_operand(options);
			return command->run(options, error);
		}
	return run_open(options, error);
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
