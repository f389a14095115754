/* The manifest on disk, which several processes may keep together. A change to a trial costs the same however many
 * there are. */
#pragma once

#include "core/base/problem.h"
#include "core/model/manifest.h"

typedef struct Ledger {
	const char *output;
	int locks;
	/* As it was last read or written. */
	Arena arena;
	Manifest manifest;
	bool exists;
	Map places;          /* of its trials, by their ids */
	const char *heading; /* of the journal that has been read; NULL for none */
	size_t journal_bytes, journal_lines;
	Buffer pending;  /* the lines of ledger_put */
	bool is_changed; /* set it after changing anything in the manifest but its trials */
} Ledger;

/* Only looks. */
bool ledger_read(Ledger *ledger, Error *error);
/* Takes the lock and reads. Changes go into the manifest, with strings that last until ledger_commit. */
bool ledger_begin(Ledger *ledger, Error *error);
/* Writes the changes, if any, and releases the lock. */
bool ledger_commit(Ledger *ledger, Error *error);
/* Releases the lock and forgets the changes. */
void ledger_abandon(Ledger *ledger);
/* Reads under the lock. */
bool ledger_refresh(Ledger *ledger, Error *error);
/* Puts the journal into the manifest, for those who read that alone. */
bool ledger_settle(Ledger *ledger, Error *error);
void ledger_free(Ledger *ledger);

/* NULL unless it was started or spared. It lasts until the ledger is next read or changed. */
const RunTrial *ledger_trial(const Ledger *ledger, const char *id);
/* Adds, replaces or withdraws it. Its strings are copied. */
void ledger_put(Ledger *ledger, RunTrial trial);
