/* From sources and a study to an analysis: the one way that the commands and the screen both take. */
#pragma once

#include "core/analysis/analysis.h"
#include "importers/intake/inventory.h"

/* A campaign with what it borrows from. Nothing in it changes, so threads may share it. */
typedef struct Data {
	Inventory *inventory;
	Campaign *campaign;
	Settings *settings; /* that it was made with */
	atomic_int users;
} Data;

typedef enum Rereading {
	REREAD_NOTHING, /* but for what the settings call for */
	REREAD_CHANGES,
	REREAD_ALL,
} Rereading;

/* The data that the study calls for, which are `previous` where those serve. That may be NULL. Release the result. */
Data *data_for(const Study *study, Data *previous, Rereading rereading, ReadOptions reading, Error *error);
/* Takes the inventory over, even on failure. It may be NULL. */
Data *data_of(Inventory *inventory, const Study *study, bool watched, Error *error);
Data *data_hold(Data *data);
void data_release(Data *data);

typedef struct Snapshot {
	Study *study;
	Data *data;
	Analysis *analysis;
	double *automatic_horizons_s; /* of each scope, without --hours; set by snapshot_settle */
	atomic_int users;
} Snapshot;

/* Borrows the cache. NULL when the study names something that the data lack. */
Snapshot *snapshot_new(const Study *study, Data *data, RankCache *cache, Error *error);
/* Does what an analysis otherwise does on demand. Other threads may then read it while one builds tables from it. */
void snapshot_settle(Snapshot *snapshot);
Snapshot *snapshot_hold(Snapshot *snapshot);
void snapshot_release(Snapshot *snapshot);

/* False, naming the command, if a source is no directory. */
bool require_directories(NameList sources, const char *who, Error *error);
