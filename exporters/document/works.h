/* The works that the methods text cites. */
#pragma once

#include "core/base/text.h"

typedef enum WorkId {
	WORK_NONE,
	WORK_KLEES,
	WORK_MANN_WHITNEY,
	WORK_VARGHA_DELANEY,
	WORK_HOLM,
	WORK_BENJAMINI_HOCHBERG,
	WORK_BENJAMINI_YEKUTIELI,
	WORK_POCOCK,
	WORK_KAPLAN_MEIER,
	WORK_GEHAN,
	WORK_BRUNNER_MUNZEL,
	WORK_FINKELSTEIN_SCHOENFELD,
	WORK_COUNT
} WorkId;

/* For BibTeX. */
const char *work_key(WorkId id);
/* "Holm, 1979" */
const char *work_in_brief(Arena *arena, WorkId id);
const char *work_in_full(Arena *arena, WorkId id);
/* Every work, so that one file serves each methods text. */
void write_bibliography(Buffer *out);
