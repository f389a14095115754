/* Reads a folder as a history: each folder, archive or file in it is one version, and becomes a config. */
#pragma once

#include "importers/intake/inventory.h"
#include "importers/reading/reading.h"

/* Like propose_reading. Where the files name the versions themselves, as one table of commits does, that stands. */
bool propose_history(Reading *reading, const Inventory *inventory, const Settings *settings, Error *error);
