/* Reads the sources without holding up the screen. */
#pragma once

#include "core/model/campaign.h"
#include "importers/source/inventory.h"
#include "tui/workbench/task.h"

/* A campaign with what it borrows from. Only the main thread holds and releases it. */
typedef struct Data {
	Inventory *inventory;
	Campaign *campaign;
	int users;
} Data;

/* Takes the inventory over, also when it fails. */
Data *data_new(Inventory *inventory, const Settings *settings, bool watching, Error *error);
Data *data_hold(Data *data);
void data_release(Data *data);

typedef struct Loader {
	Task task;
	Study *study;
	Data *previous; /* may be NULL */
	int jobs;
	bool watching;
	bool quiet; /* a round of --watch, which gives no data if nothing has changed */
	Progress progress;
	Data *data;
	Error error;
} Loader;

/* Copies the study, and holds the previous data. */
Loader *loader_start(const Study *study, Data *previous, int jobs, bool watching, bool quiet);
/* Cancels it if it still runs. */
void loader_free(Loader *loader);
