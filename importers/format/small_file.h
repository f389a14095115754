/* For formats that are parsed at the end, from all their text. The state is a Buffer. */
#pragma once

#include "importers/format/format.h"

void small_file_feed(void *state, Parse *parse, Span bytes);
void small_file_release(void *state);
