/* Tables that tell when bugs were found. */
#pragma once

#include "importers/guess/proposal.h"

/* Gives the columns of bugs, of their times and of the trials' lengths their roles. The keys and the clock must have
 * been taken. False, with a doubt, where the table may or may not be of that kind. */
bool propose_bug_times(Proposal *proposal);

static inline bool has_bug_times(const Proposal *proposal)
{
	return column_with(proposal, ROLE_BUG) || column_with(proposal, ROLE_TIME_TO_BUG) ||
	       column_with(proposal, ROLE_FOUND);
}
