/* What the user states about the input must have had an effect. */
#pragma once

#include "importers/reading/reading.h"

/* `used` is of all files and names, and `where` of the keys that are no columns. */
bool check_statements(Reading *reading, const Settings *settings, UsedOptions used, WhereTallies where, Error *error);
