/* A run whose results are known beforehand, played through the analysis and the stops that the runner uses. */
#pragma once

#include "core/analysis/verdict.h"
#include "core/model/campaign.h"
#include "core/model/plan.h"
#include "core/stats/rank_cache.h"

enum { MOST_STAGED_CONFIGS = 16 };

typedef struct Staging {
	size_t configs, targets; /* the first config is the baseline */
	int trials, batch;       /* the latter is 0 to run all */
	StopRule stop;
	const double *values; /* by target, config and trial; unknown where a config lacks the target */
} Staging;

typedef struct StagedResult {
	double share; /* of the planned trials, that ran */
	Verdict overall[MOST_STAGED_CONFIGS];
	bool is_beaten[MOST_STAGED_CONFIGS]; /* only under STOP_BEST */
} StagedResult;

StagedResult staged_run(const Staging *staging, RankCache *cache);

/* With all its trials, of the configs c0, c1 and so on. */
Campaign *staged_campaign(const Staging *staging);
