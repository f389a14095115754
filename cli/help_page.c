#include "cli/help_page.h"

#include "core/base/unicode.h"

#include <ctype.h>

enum { PAGE_WIDTH = 79, TERM_WIDTH = 24, COMMAND_WIDTH = 35 };

typedef enum Group { GROUP_OUTPUT, GROUP_ANALYSIS, GROUP_READING, GROUP_LOOKS, GROUP_COUNT } Group;

static const struct {
	const char *title;
	bool is_rare; /* so a command's page only names them */
} groups[GROUP_COUNT] = {{"Options"},
                         {"Settings for the analysis"},
                         {"Settings for reading the input", true},
                         {"Settings for papers", true}};

static Group group_of(const SettingSpec *spec)
{
	return spec->shown_by ? GROUP_LOOKS : spec->reach == REACH_ANALYSIS ? GROUP_ANALYSIS : GROUP_READING;
}

/* What stands between backticks is bold. */
static void add_roff(Buffer *out, const char *text)
{
	bool bold = false;
	for (; *text; text++)
		if (*text == '`')
			buffer_add(out, (bold = !bold) ? "\\fB" : "\\fR");
		else
			buffer_add(out, *text == '\\' ? "\\e" : *text == '-' ? "\\-" : (char[]){*text, 0});
	buffer_add_char(out, '\n');
}

static void add_heading(HelpPage *page, const char *title)
{
	if (page->style != HELP_ROFF) {
		buffer_printf(&page->text, "\n%s:\n", title);
		return;
	}
	buffer_add(&page->text, ".SH ");
	for (; *title; title++)
		buffer_add_char(&page->text, (char)toupper((unsigned char)*title));
	buffer_add_char(&page->text, '\n');
}

static void add_wrapped(HelpPage *page, const char *term, int indent, const char *text)
{
	NameList lines = text_wrap(page->arena, text, PAGE_WIDTH - indent);
	bool own_line = (int)strlen(term) >= indent && *term;
	if (own_line)
		buffer_printf(&page->text, "%s\n", term);
	for (size_t i = 0; i < lines.count; i++)
		buffer_printf(&page->text, "%-*s%s\n", indent, i || own_line ? "" : term, lines.at[i]);
}

void help_add_prose(HelpPage *page, const char *text)
{
	add_wrapped(page, "", 0, text);
}

static void add_item(HelpPage *page, const char *term, int width, const char *title, const char *more)
{
	const char *text = page->style == HELP_BRIEF
	                       ? arena_printf(page->arena, "%c%s", to_lower(*title), title + 1)
	                       : arena_printf(page->arena, "%c%s.%s%s", toupper((unsigned char)*title), title + 1,
	                                      more && *more ? " " : "", more ? more : "");
	if (page->style != HELP_ROFF) {
		add_wrapped(page, arena_printf(page->arena, "  %s", term), width + 2, text);
		return;
	}
	buffer_add(&page->text, ".TP\n");
	add_roff(&page->text, arena_printf(page->arena, "`%s`", term));
	add_roff(&page->text, text);
}

void help_add_commands(HelpPage *page)
{
	if (page->style == HELP_ROFF)
		add_heading(page, "Commands");
	EACH (command, command_specs, command_spec_count) {
		if (command->task && page->style != HELP_ROFF)
			buffer_printf(&page->text, "%s:\n", command->task);
		const char *term = arena_printf(page->arena, "fuzzstat %s%s%s", command->name,
		                                *command->name && *command->operands ? " " : "", command->operands);
		add_item(page, term, COMMAND_WIDTH + 1, command->title, command->more);
	}
}

const char *help_on_table(Arena *arena, const TableSpec *spec)
{
	return arena_printf(arena, "%s%sColumns: %s.", spec->more ? spec->more : "", spec->more ? " " : "", spec->columns);
}

void help_add_tables(HelpPage *page)
{
	add_heading(page, "Tables");
	EACH (spec, table_specs, table_spec_count)
		add_item(page, spec->name, TERM_WIDTH / 2 + 3, spec->title, help_on_table(page->arena, spec));
}

void help_add_figures(HelpPage *page)
{
	add_heading(page, "Plots");
	EACH (spec, figure_specs, figure_spec_count)
		add_item(page, spec->name, TERM_WIDTH / 2 + 3, spec->title, NULL);
}

NameList help_choices(Arena *arena, Use use, const char *name)
{
	if (!text_equal(name, "format"))
		return option_choices(arena, name);
	NameList names = {0};
	bool plots = use.command && use.command->run == run_plot;
	EACH (format, table_formats, plots ? 0 : table_format_count)
		if (!format->only_table || !use.command || (use.table && text_equal(use.table->name, format->only_table)))
			VEC_PUSH(arena, names, format->name);
	EACH (format, figure_formats, plots || !use.command ? figure_format_count : 0)
		if (names_find(names, format->name) < 0)
			VEC_PUSH(arena, names, format->name);
	return names;
}

typedef struct OptionEntry {
	OptionSpec spec;
	const char *fallback;
	Group group;
} OptionEntry;

typedef VEC(OptionEntry) OptionEntries;

static OptionEntries entries_of(Arena *arena, Use use)
{
	OptionEntries entries = {0};
	for (OptionId id = 0; id < OPTION_COUNT; id++)
		if (!use.command || use_takes_option(use, id))
			VEC_PUSH(arena, entries, (OptionEntry){option_specs[id], "", GROUP_OUTPUT});
	for (SettingId id = 0; id < SETTING_COUNT; id++) {
		const SettingSpec *spec = &setting_specs[id];
		const char *argument = spec->is_switch ? NULL
		                       : spec->choices ? "NAME"
		                                       : spec->argument,
		           *help = spec->keyed ? arena_printf(arena, "%s; may repeat", spec->help) : spec->help;
		if (!use.command || use_takes_setting(arena, use, id))
			VEC_PUSH(arena, entries,
			         (OptionEntry){
			             {spec->name, argument, help, spec->more}, argument ? spec->fallback : "", group_of(spec)});
	}
	return entries;
}

static void add_option(HelpPage *page, Use use, const OptionEntry *entry)
{
	Arena *arena = page->arena;
	const OptionSpec *spec = &entry->spec;
	const char *title = spec->help, *choices = names_join(arena, help_choices(arena, use, spec->name), ", ");
	if (*choices)
		title = arena_printf(arena, "%s: %s", title, choices);
	if (*entry->fallback)
		title = arena_printf(arena, "%s (%s)", title, entry->fallback);
	add_item(page, arena_printf(arena, spec->argument ? "--%s %s" : "--%s", spec->name, spec->argument), TERM_WIDTH,
	         title, spec->more);
}

void help_add_options(HelpPage *page, Use use)
{
	OptionEntries entries = entries_of(page->arena, use);
	for (Group group = 0; group < GROUP_COUNT; group++) {
		NameList names = {0};
		VEC_EACH (entry, entries)
			if (entry->group == group)
				VEC_PUSH(page->arena, names, arena_printf(page->arena, "--%s", entry->spec.name));
		if (names.count)
			add_heading(page, groups[group].title);
		if (names.count && use.command && groups[group].is_rare) {
			add_wrapped(page, "", 2, names_join(page->arena, names, " "));
			continue;
		}
		VEC_EACH (entry, entries)
			if (entry->group == group)
				add_option(page, use, entry);
	}
}

bool help_add_option(HelpPage *page, const char *name)
{
	OptionEntries entries = entries_of(page->arena, (Use){0});
	VEC_EACH (entry, entries)
		if (text_equal(entry->spec.name, name)) {
			add_option(page, (Use){0}, entry);
			return true;
		}
	return false;
}
