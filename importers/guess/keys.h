/* A trial has one clock, and its coverage does not fall: that tells which further columns are keys. */
#pragma once

#include "importers/guess/proposal.h"

/* Finds the steps of curves without a time, the columns of numbers without which series would run into each other, and
 * the names that only cut a curve into pieces; and says how the trials are numbered. False, with a doubt, where the
 * rows allow several answers. */
bool settle_keys(Proposal *proposal, const ProposedColumn *result);
