/* What an afl-fuzz command line says of a trial's setup. */
#pragma once

#include "core/base/text.h"
#include "importers/format/format.h"

void setup_add_fact(Arena *arena, Setup *setup, const char *name, Span value);
/* `words` begins with the program. What is a trial's own, such as its output folder, seed or CPU, is left out. */
void setup_read_command(Arena *arena, Setup *setup, NameList words);
/* Says so if the setup has no room for further facts. */
void setup_note_limit(const Setup *setup, Output *output);
