#include "tui/state/state.h"

bool workbench_say(Workbench *bench, Ink ink, const char *format, ...)
{
	Arena arena = {0};
	va_list arguments;
	va_start(arguments, format);
	buffer_set(&bench->message, arena_vprintf(&arena, format, arguments));
	va_end(arguments);
	arena_free(&arena);
	bench->message_ink = ink;
	return ink != INK_BAD;
}
