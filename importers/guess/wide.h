/* Tables with a column for each trial, config, measurement or time. The names over a column become its keys. */
#pragma once

#include "importers/guess/proposal.h"

/* Names such as cov_1h, cov_12h and cov_24h make the columns of values one curve. False for other names. */
bool take_times_in_header(Proposal *proposal);
/* Takes all columns of values. False, with a doubt, where one may be a config or a summary. */
bool take_wide_results(Proposal *proposal);
