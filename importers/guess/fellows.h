/* Files that were not read, though they lie and are named like those that were. */
#pragma once

#include "importers/reading/reading.h"

/* A warning names them. */
void warn_of_unread_fellows(Reading *reading);
