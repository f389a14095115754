/* What is known of how a trial was made and measured. It travels with the trial through every stored file. */
#pragma once

#include "core/base/text.h"

typedef enum Detail {
	DETAIL_MACHINE,
	DETAIL_PROCESSOR,
	DETAIL_START, /* dates, as provenance_date writes them */
	DETAIL_FINISH,
	DETAIL_RANDOM_SEED,
	DETAIL_FUZZER, /* this and the next two are SHA-256 hashes */
	DETAIL_BUILD,
	DETAIL_SEEDS,
	DETAIL_ENDING,
	DETAIL_LOG, /* LOG_WHOLE or LOG_CUT */
	/* Of one measurement: */
	DETAIL_REPLAY_BUILD,
	DETAIL_INPUTS_LOST,
	DETAIL_INPUTS_UNDATED,
	DETAIL_COUNT,
} Detail;

#define TRIAL_DETAILS DETAIL_REPLAY_BUILD
#define LOG_WHOLE "whole"
#define LOG_CUT "cut"

/* What is unknown is NULL. */
typedef struct Provenance {
	const char *of[DETAIL_COUNT];
} Provenance;

/* Their columns in `table trials`, and their names in files. */
extern const char *const detail_names[DETAIL_COUNT];

/* `provenance` may be NULL, here and below. */
static inline const char *detail_of(const Provenance *provenance, Detail detail)
{
	return provenance ? provenance->of[detail] : NULL;
}

/* Fills in those of the first `count` details that it lacks. */
void provenance_merge(Provenance *provenance, const Provenance *more, Detail count);
/* With its strings; NULL if nothing is known. */
const Provenance *provenance_keep(Arena *arena, const Provenance *provenance);
/* "machine=box1;log=whole", and back. Names that this version does not know are passed over. */
const char *provenance_text(Arena *arena, const Provenance *provenance);
Provenance provenance_parse(Arena *arena, Span text);
/* "2024-02-29T12:00:00Z", so that text order is that of time; NULL for an unknown time. */
const char *provenance_date(Arena *arena, double unix_s);
double provenance_time(const char *date);
