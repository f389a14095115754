/* Proposes the reading of all files. */
#pragma once

#include "importers/reading/reading.h"

/* `files` are sorted by path. False, perhaps with remedies in the reading, where it cannot be known or the settings are
 * wrong. The caller frees the reading's series. */
bool propose_reading(Reading *reading, FileList files, const Settings *settings, Error *error);
