/* Takes bytes through a reader and all that follows it. The fuzz harness and the tests of its findings share this. */
#pragma once

#include "core/base/text.h"

/* `name` is that of a file in fixtures/formats. Returns the number of trials that came of it. */
size_t exercise_reader(const char *name, Span bytes);
