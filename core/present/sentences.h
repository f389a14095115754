/* Results in plain words. */
#pragma once

#include "core/analysis/comparison.h"

/* "p = 0.032", "p < 0.001" */
const char *words_p(Arena *arena, double p, double alpha);
/* "leans worse" */
const char *words_verdict(Verdict verdict);
/* The verdict with its figures and its caveats. */
const char *comparison_sentence(Arena *arena, const Analysis *analysis, const Comparison *row);

/* "beats" */
const char *words_relation(const Claim *claim);
/* "is better on a (+3%) and b (+9%); shows no evidence of a difference on c" */
const char *words_claims(Arena *arena, ClaimList claims);
/* A sentence for each pair and metric. */
NameList conclusions(Arena *arena, const Analysis *analysis, ClaimList all);
/* A sentence for each trial's flag: "slow: 41 execs/s, ...". The analysis must be flagged. */
NameList flag_sentences(Arena *arena, const Member *member);
