/* The study on disk. Each decision is written at once, merged with what another workbench may have written. */
#pragma once

#include "core/model/campaign.h"
#include "core/model/study.h"

typedef struct Store {
	char *path;  /* NULL if there is no place for one */
	Study *last; /* what we read or last saved; NULL for nothing. A save carries the changes since then to the file */
	bool is_named, set_aside; /* the latter: what is there was declined, and is kept as a backup at the first save */
} Store;

/* A file in fuzzstat's folder under XDG_STATE_HOME; NULL if there is no home. The caller frees it. */
char *state_path(const char *name);
/* `named` may be NULL: then the place is under XDG_STATE_HOME, by the sources. False if what is there is damaged. */
bool store_open(Store *store, const char *named, NameList sources, const Campaign *campaign, Error *error);
void store_close(Store *store);
/* `merged` gets the study with another workbench's changes, if there were any, and is NULL otherwise. */
bool store_save(Store *store, const Study *study, Study **merged, Error *error);
