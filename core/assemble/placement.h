/* A record with the place that the layout gives it. */
#pragma once

#include "core/model/campaign.h"

typedef enum Origin {
	ORIGIN_FUZZER,  /* a file of one trial */
	ORIGIN_RESULTS, /* a benchmark's digest of many, which gives way to a trial's own files */
	ORIGIN_TABLE,
} Origin;

typedef struct Placement {
	const Record *record;
	const char *label[ID_ROLES];
	const char *seed;
	const Variant *variant; /* by the reading; may be NULL */
	const char *home;       /* the trial's folder or file, from its source's name on */
	const char *instance;   /* empty unless the trial has several */
	const char *path;       /* the home as the trials table shows it */
	const char *file, *format;
	const char *disk_path; /* NULL inside an archive */
	Origin origin;
	int source;
	uint64_t file_fingerprint;  /* of all the file's records; 0 where equal files may well be chance */
	const RunTrial *run_record; /* NULL unless a manifest has one, like the plan */
	const Plan *plan;
	const Provenance *provenance; /* by that manifest */
	bool running;
} Placement;

typedef VEC(Placement) PlacementList;
