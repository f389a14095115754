/* Proposes how a table is read. What --column or a known producer states comes first, then labels, and then cells. */
#pragma once

#include "importers/guess/proposal.h"

typedef enum Writer { WRITER_PERSON, WRITER_PROGRAM, WRITER_LOGGER } Writer;

/* It lives in the arena, and has either a reading or a doubt. */
Proposal propose_table(Arena *arena, const Settings *settings, Region region, Writer writer);
/* Whether its names alone make a long table: coverage or a bug, beside a key or a clock. */
bool names_suffice(NameList header, const Settings *settings);
