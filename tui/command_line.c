#include "tui/command_line.h"

#include "core/base/shell.h"

void command_add_word(Buffer *command, const char *word)
{
	Arena arena = {0};
	buffer_printf(command, " %s", shell_word(&arena, word));
	arena_free(&arena);
}

void command_add_study(Buffer *command, const Study *study)
{
	Arena arena = {0};
	VEC_EACH (entry, study->settings->entries) {
		buffer_printf(command, " --%s", setting_specs[entry->id].name);
		if (setting_specs[entry->id].is_switch)
			buffer_printf(command, "=%s", entry->value);
		else
			command_add_word(command, setting_argument(&arena, entry));
	}
	VEC_EACH (source, study->sources)
		command_add_word(command, **source == '-' && (*source)[1] ? arena_printf(&arena, "./%s", *source) : *source);
	arena_free(&arena);
}
