/* Rows and columns that sum up others. A name alone never decides where it may be a config's or a target's. */
#pragma once

#include "importers/guess/proposal.h"

/* Leaves out the rows that --where does, comments, and then summaries. The keys must have been taken. */
void choose_rows(Proposal *proposal);
/* Whether in every row the column is the statistic of the results that its name says. */
bool column_sums_up_results(const Proposal *proposal, const ProposedColumn *column);
/* No column tells trials apart, and cells give a mean with its error, as 12.5 ± 0.3, or the one number of each row lies
 * between a least and a greatest. Returns a column that shows it, or NULL. */
const ProposedColumn *sign_of_means(const Proposal *proposal);
