/* The options that name factors, which a pack carries ahead of its files, since those cannot be read alike without. */
#pragma once

#include "importers/intake/batch.h"

#define PACK_OPTIONS ".fuzzstat-options"

/* Shows the tap that file, if the settings name factors. */
void pack_options_offer(const ReadOptions *options);
/* The rest of the archive is read with them. */
void pack_options_take(Intake *intake, const char *path, Stream *content);
/* Adds those of the packs in the batches that the settings leave open. */
void pack_options_add(Settings *settings, BatchList batches);
/* Whether some packs name their factors otherwise than the first, in a way that the settings do not settle. */
bool pack_options_conflict(const Settings *settings, BatchList batches);
