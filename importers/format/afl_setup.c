/* fuzzer_setup: the environment and the command line of the latest launch. */
#include "importers/format/afl_command.h"
#include "importers/format/secrets.h"
#include "importers/format/small_file.h"

/* Variables that change how a run looks or where it lives, and not what it does. */
static const char harmless[] =
    "AFL_NO_UI AFL_FORCE_UI AFL_NO_COLOR AFL_NO_COLOUR AFL_QUIET AFL_TMPDIR AFL_AUTORESUME AFL_SKIP_CPUFREQ "
    "AFL_NO_AFFINITY AFL_TRY_AFFINITY "
    "AFL_I_DONT_CARE_ABOUT_MISSING_CRASHES AFL_CUSTOM_INFO_OUT AFL_CUSTOM_INFO_PROGRAM AFL_CUSTOM_INFO_PROGRAM_ARGV "
    "AFL_CUSTOM_INFO_PROGRAM_INPUT AFL_STATSD_HOST AFL_STATSD_PORT";

static Bid bid(const Preview *preview)
{
	return span_starts(preview->head, "# environment variables:") ? BID_CERTAIN : BID_NONE;
}

static NameList shell_words(Arena *arena, Span line)
{
	NameList words = {0};
	Buffer word = {0};
	char quote = 0;
	for (size_t i = 0; i <= line.length; i++) {
		char byte = (char)(i < line.length ? line.at[i] : ' ');
		if (quote ? byte == quote : byte == '\'' || byte == '"')
			quote = (char)(quote ? 0 : byte);
		else if (byte != ' ' || quote)
			buffer_add_char(&word, byte);
		else if (word.length)
			VEC_PUSH(arena, words, buffer_finish(&word, arena));
	}
	buffer_free(&word);
	return words;
}

static void finish(void *state, Parse *parse, Span tail, Output *output)
{
	Arena *arena = output->arena;
	Setup setup = {0};
	for (Span lines = span_of_buffer(state), line, name; parse_next_line(parse, &lines, &line);) {
		if (setup.knows_environment && !setup.knows_command)
			setup_read_command(arena, &setup, shell_words(arena, line));
		else if (span_starts(line, "# command line:"))
			setup.knows_environment = true;
		else if (span_find(line, "=") && span_next(&line, '=', &name) && name.length < 80 &&
		         !span_among(name, harmless))
			setup_add_fact(arena, &setup, arena_printf(arena, "$%.*s", (int)name.length, name.at),
			               span_of(variable_value(arena, name, line)));
	}
	if (setup.knows_environment && !setup.knows_command && tail.length && tail.at[tail.length - 1] == '\'')
		setup_read_command(arena, &setup, shell_words(arena, tail));
	setup_note_limit(&setup, output);
	VEC_PUSH(arena, output->records, (Record){.setup = OUTPUT_KEEP(output, setup)});
}

const Format afl_setup_format = {.name = "afl",
                                 .own_name = "fuzzer_setup",
                                 .kind = KIND_PART,
                                 .feeds = FEED_LINES,
                                 .state_size = sizeof(Buffer),
                                 .bid = bid,
                                 .feed = small_file_feed,
                                 .finish = finish,
                                 .release = small_file_release};
