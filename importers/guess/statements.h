/* What the user states about the input must have had an effect. */
#pragma once

#include "importers/reading/reading.h"

/* `used` is of all files and names, and `where` of the keys that are no columns. */
bool check_statements(Reading *reading, const Settings *settings, UsedOptions used, WhereTallies where, Error *error);

/* False for a setting that was typed. A study may be opened on other sources, and its own then apply where they can. */
bool warn_if_stored(Reading *reading, const Settings *settings, SettingId id, const char *key, const char *cause);
