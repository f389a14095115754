/* The names that a reading gives each entry's config, target and trial. */
#pragma once

#include "importers/guess/solver.h"

/* For each entry. */
Labels *candidate_labels(const NameTable *table, const Candidate *candidate);
/* The column, constant over all entries, that names a role which no dimension has; may be NULL. */
const NameColumn *constant_column(const NameTable *table, const Candidate *candidate, Role role);
