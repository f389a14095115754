/* Tells config, target and trial from paths and files, as a person would. */
#pragma once

#include "importers/layout/sites.h"

typedef struct Inference {
	const char *layout;  /* as --layout would give it */
	const char *swapped; /* with config and target exchanged; NULL if the paths give neither */
	bool doubtful;
} Inference;

/* Fills in the labels that the sites need; all must need the same. */
Inference infer_layout(Arena *arena, SiteList sites);
/* The label for a level that no part of the paths gives. */
const char *constant_label(SiteList sites, Level level);
