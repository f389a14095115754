/* Experiments that are parts of one, as where each target has its own. */
#pragma once

#include "importers/guess/compound.h"

/* For each entry, what tells its experiment from the others that ran the same config on the same target: the pattern
 * of its family, such as spring-*, else its own name. Empty where no other experiment meets it or its family. */
const char **experiment_families(Arena *arena, Names names, Partition cells);
