/* fuzzstat --help, and fuzzstat help TOPIC. All of it comes from the tables that define what it lists. */
#include "cli/help_page.h"
#include "core/base/suggest.h"
#include "exporters/atomic_file.h"

#include <ctype.h>

static void add_first_page(HelpPage *page)
{
	buffer_add(&page->text, "fuzzstat tells whether a change to a fuzzer really helped.\n\n");
	help_add_commands(page);
	buffer_add(&page->text, "Examples:\n"
	                        "  fuzzstat --baseline main runs/\n"
	                        "  fuzzstat run --example afl > plan.ini && fuzzstat run plan.ini\n"
	                        "  fuzzstat gate --baseline main --margin 5% -o comment.md runs/\n");
}

static void add_lists(HelpPage *page)
{
	help_add_tables(page);
	help_add_figures(page);
	help_add_options(page, (Use){0});
}

static void add_page_of(HelpPage *page, Use use, bool is_named)
{
	Arena *arena = page->arena;
	const CommandSpec *command = use.command;
	const char *call = command->name, *operands = command->operands, *title = command->title, *more = command->more,
	           *example = command->example;
	if (is_named) {
		call = arena_printf(arena, "%s %s", command->name, use.table ? use.table->name : use.figure->name);
		operands = "SOURCE...";
		title = use.table ? use.table->title : use.figure->title;
		more = use.table ? help_on_table(arena, use.table) : more;
		example = use.table ? use.table->example : use.figure->example;
	}
	buffer_printf(&page->text, "Usage: fuzzstat %s%s%s\n\n", call, *call && *operands ? " " : "", operands);
	help_add_prose(page, arena_printf(arena, "%c%s. %s", toupper((unsigned char)*title), title + 1, more));
	buffer_printf(&page->text, "\nExample:\n  fuzzstat %s%s%s\n", call, *call ? " " : "",
	              example ? example : DEMO_SOURCE);
	if (is_named || (command->run != run_table && command->run != run_plot)) {
		help_add_options(page, use);
		buffer_add(&page->text, "\nDefaults are in brackets. `fuzzstat help NAME` says more on --NAME.\n");
		return;
	}
	(command->run == run_table ? help_add_tables : help_add_figures)(page);
	buffer_printf(&page->text, "\n`fuzzstat help %s NAME` has an example and the options of each.\n", command->name);
}

/* Of a command line that may be half typed. Without a command's name, it is that of the workbench. */
static Use use_of(NameList words)
{
	Use use = {command_specs};
	size_t at = words.count && text_equal(words.at[0], "help");
	if (at < words.count && command_named(words.at[at]))
		use.command = command_named(words.at[at]);
	const char *name = at + 1 < words.count ? words.at[at + 1] : "";
	use.table = table_named(use.command->run == run_table ? name : use.command->table);
	use.figure = use.command->run == run_plot ? figure_named(name) : NULL;
	return use;
}

/* What may follow these words, for a shell's completion. */
static NameList next_words(Arena *arena, NameList words)
{
	Use use = use_of(words);
	const char *last = words.count ? VEC_LAST(words) : "";
	NameList next = text_starts(last, "--") ? help_choices(arena, use, last + 2) : (NameList){0};
	if (next.count)
		return next;
	if (words.count <= 2 && text_among(last, "table plot"))
		return text_equal(last, "table") ? table_names(arena) : figure_names(arena);
	if (!words.count || (words.count == 1 && text_equal(last, "help")))
		next = command_names(arena);
	for (OptionId id = 0; id < OPTION_COUNT; id++)
		if (use_takes_option(use, id) || id == OPTION_HELP)
			VEC_PUSH(arena, next, arena_printf(arena, "--%s", option_specs[id].name));
	for (SettingId id = 0; id < SETTING_COUNT; id++)
		if (use_takes_setting(arena, use, id))
			VEC_PUSH(arena, next, arena_printf(arena, "--%s", setting_specs[id].name));
	return next;
}

static bool add_command(HelpPage *page, NameList words, Error *error)
{
	Use use = use_of(words);
	bool is_named = words.count > 1 && (use.command->run == run_table || use.command->run == run_plot);
	if (is_named && !use.table && !use.figure)
		return use.command->run == run_table ? table_chosen(page->arena, words.at[1], error) != NULL
		                                     : figure_chosen(page->arena, words.at[1], error) != NULL;
	add_page_of(page, use, is_named);
	return true;
}

static bool add_topic(HelpPage *page, const Options *options, Error *error)
{
	Arena *arena = page->arena;
	NameList words = options->operands;
	const char *topic = words.count ? words.at[0] : "help";
	if (command_named(topic) || (words.count && options->value[OPTION_HELP]))
		return add_command(page, words, error);
	if (text_equal(topic, "help")) {
		add_first_page(page);
		buffer_add(&page->text, "\nMore: fuzzstat COMMAND --help, fuzzstat help table NAME, fuzzstat help all\n");
	} else if (text_equal(topic, "words")) {
		NameList next = next_words(arena, (NameList){words.at + 1, words.count - 1});
		buffer_printf(&page->text, "%s\n", names_join(arena, next, "\n"));
	} else if (text_among(topic, "all manual")) {
		page->style = text_equal(topic, "all") ? HELP_FULL : HELP_ROFF;
		(page->style == HELP_FULL ? add_first_page : help_add_commands)(page);
		add_lists(page);
	} else {
		page->style = HELP_FULL;
		NameList topics = command_names(arena), more = option_names(arena);
		VEC_EACH (name, more)
			VEC_PUSH(arena, topics, *name);
		const char *nearest = table_named(topic)    ? arena_printf(arena, "table %s", topic)
		                      : figure_named(topic) ? arena_printf(arena, "plot %s", topic)
		                                            : names_nearest(topics, topic);
		return help_add_option(page, topic) ||
		       error_set(error, "there is no help on '%s'; try `fuzzstat help %s`", topic, nearest ? nearest : "all");
	}
	return true;
}

ExitStatus run_help(Options *options, Error *error)
{
	HelpPage page = {&options->arena};
	bool written = add_topic(&page, options, error) && file_replace("-", span_of_buffer(&page.text), error);
	buffer_free(&page.text);
	return written ? STATUS_DONE : STATUS_TROUBLE;
}
