/* The manifest on disk, which several processes may keep together. */
#pragma once

#include "core/base/map.h"
#include "core/base/problem.h"
#include "core/model/manifest.h"

typedef struct Ledger {
	const char *output;
	int locks;
	/* As it was last read or written. */
	Arena arena;
	Manifest manifest;
	bool exists;
	Map places; /* of its trials, by their ids */
} Ledger;

/* Only looks. */
bool ledger_read(Ledger *ledger, Error *error);
/* Takes the lock and reads. Changes go into the manifest, with strings that last until ledger_commit. */
bool ledger_begin(Ledger *ledger, Error *error);
/* Writes the manifest whole and releases the lock. */
bool ledger_commit(Ledger *ledger, Error *error);
void ledger_abandon(Ledger *ledger);
void ledger_free(Ledger *ledger);

/* NULL unless it was started or spared. */
RunTrial *ledger_trial(const Ledger *ledger, const char *id);
void ledger_add(Ledger *ledger, RunTrial trial);
void ledger_remove(Ledger *ledger, const char *id);
