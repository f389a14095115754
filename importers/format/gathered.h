/* Folders whose many files make one record: saved crashes, Magma's monitor, and Fuzzilli's statistics. */
#pragma once

#include "importers/format/format.h"

/* Start from a zeroed one. */
typedef struct Gathering {
	BugLog log;
	double last_s;
	size_t usable;
	VEC(Sighting) rows;
	const char *problem; /* the limit that was met; then there is no record to finish */
} Gathering;

typedef struct Gatherer {
	Format format; /* its name and kind alone */
	bool reads_content;
	bool (*claims_folder)(const char *name);
	bool (*claims_file)(const char *name);
	void (*add)(Arena *arena, Gathering *gathering, const char *name, Span content);
	Record (*finish)(Arena *arena, const Gathering *gathering, const char *folder);
} Gatherer;

extern const Gatherer crash_names_gatherer, magma_monitor_gatherer, fuzzilli_gatherer;

/* The seconds in the name of one of AFL's inputs, or unknown. With `original`, in the name that it had before a resume.
 */
double afl_input_time(const char *name, bool original);
/* Whether a saved crash of that name is a seed, and no find. */
bool afl_crash_is_seed(const char *name);
