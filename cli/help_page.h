/* Lists of terms and their meanings, for a terminal or for the manual. */
#pragma once

#include "cli/usage.h"

typedef enum HelpStyle { HELP_BRIEF, HELP_FULL, HELP_ROFF } HelpStyle;

typedef struct HelpPage {
	Arena *arena;
	HelpStyle style;
	Buffer text;
} HelpPage;

void help_add_prose(HelpPage *page, const char *text);
void help_add_commands(HelpPage *page);
void help_add_tables(HelpPage *page);
void help_add_figures(HelpPage *page);
/* Those of one use, or all where it has no command. */
void help_add_options(HelpPage *page, Use use);
/* False if there is no option of that name. */
bool help_add_option(HelpPage *page, const char *name);
/* Sentences on a table, after its title. */
const char *help_on_table(Arena *arena, const TableSpec *spec);
/* The values of an option in that use. */
NameList help_choices(Arena *arena, Use use, const char *name);
