/* How all that was found is read: which files take part, and the trial and the unit of each series. */
#pragma once

#include "core/base/workers.h"
#include "core/model/campaign.h"
#include "importers/format/input_file.h"

typedef struct Labels {
	const char *name[NAME_ROLES]; /* the measurement is NULL where the names give none */
	const char *seed;
	const Variant *variant; /* NULL without factors */
} Labels;

typedef struct SeriesReading {
	const InputFile *file;
	const Record *record;
	const Record *sidecar; /* that says how long it ran; may be NULL */
	const Labels *labels;
	const char *home, *instance, *path; /* see Placement */
	Unit unit;
	Preference preference;
	bool ends_unseen; /* its rows come only at finds */
	/* Where a manifest records its trial: */
	const RunTrial *run_record;
	const Plan *plan;
	const Provenance *provenance;
	bool running;
} SeriesReading;

typedef struct Reading {
	Arena *arena;
	VEC(SeriesReading) series; /* on the heap; those of a file stand together */
	FileOutcomes skipped;
	FileOutcomes described_by; /* files that hold no series, and tell of others */
	FileList unread;           /* of the skipped, those that may hold trials all the same */
	ReadingItems items;
	MappingList mappings; /* the one in force, then the next best */
	RunOutputs runs;
	NoticeList notices;
	RemedyList remedies; /* where there is no reading */
	bool doubtful;       /* it has a rival */
	bool rests_on_names; /* that the settings give as configs or targets */
} Reading;

static inline void reading_skip(Reading *reading, const char *path, const char *why)
{
	VEC_PUSH(reading->arena, reading->skipped, (FileOutcome){path, why});
}

/* The same for a file that may hold trials. */
static inline void reading_leave_unread(Reading *reading, const InputFile *file, const char *why)
{
	reading_skip(reading, file->path, why);
	VEC_PUSH(reading->arena, reading->unread, file);
}

/* Builds the campaign as the reading says, and decides nothing. Both must have the same arena. */
bool reading_apply(const Reading *reading, const Settings *settings, bool watching, Workers workers, Campaign *campaign,
                   Error *error);
