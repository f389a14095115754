/* Finding and ending what an earlier fuzzstat started, by a variable that it put into their environment. */
#pragma once

#include <stdbool.h>

/* `mark` is NAME=value. It ends them politely, and after the grace by force. False if some are still there. */
bool strays_end(const char *mark, double grace_s);
