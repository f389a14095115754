/* Results in plain words. */
#pragma once

#include "core/analysis/comparison.h"

/* "p = 0.032", "p < 0.001" */
const char *words_p(Arena *arena, double p, double alpha);
/* "leans worse" */
const char *words_verdict(Verdict verdict);
/* The verdict with its figures and its caveats. */
const char *comparison_sentence(Arena *arena, const Analysis *analysis, const Comparison *row);

/* One test, as far as a conclusion needs it. */
typedef struct Judgement {
	const char *subject; /* a target or a bug */
	const char *figure;  /* shown after it in brackets, or NULL */
	Verdict verdict;
	bool cannot_reject;
} Judgement;

typedef VEC(Judgement) JudgementList;

/* "is better on a (+3%) and b (+9%); shows no evidence of a difference on c" */
const char *words_judgements(Arena *arena, JudgementList judgements);
/* A sentence for each pair and metric. */
NameList conclusions(Arena *arena, const Analysis *analysis, ComparisonList rows);
/* A sentence for each trial's flag: "slow: 41 execs/s, ...". The analysis must be flagged. */
NameList flag_sentences(Arena *arena, const Member *member);
