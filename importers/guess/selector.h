/* Describes a reading to the user: its counts, an example, and the options that select it. */
#pragma once

#include "core/model/campaign.h"
#include "importers/guess/labels.h"

Mapping describe_candidate(const Solution *solution, const Candidate *candidate, const Labels *labels);

/* ROLE_NONE for a dimension that it does not use. */
Role candidate_role(const NameTable *table, const Candidate *candidate, const Dimension *dimension);
