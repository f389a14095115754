#include "core/present/likeness_words.h"
#include "core/analysis/metrics.h"

NameList words_differences(Arena *arena, const Analysis *analysis, const Scope *only, Aspect counted)
{
	static const char *const leads[ASPECT_COUNT] = {
	    [ASPECT_HARDWARE] = "The machines may explain a difference",
	    [ASPECT_MACHINES] = "The hardware is alike, but not the same",
	    [ASPECT_OWN_COUNT] = "The counts are of different fuzzers or builds, and need not mean the same",
	    [ASPECT_MEASURE] = "The counts are of different fuzzers or builds, and need not mean the same",
	    [ASPECT_VERSIONS] = "Several versions are pooled",
	    [ASPECT_INPUTS] = "Some coverage is too low",
	};
	Survey survey = survey_of(analysis, only);
	const Aspect shown[] = {survey.of[ASPECT_HARDWARE] == MATCH_DIFFERENT ? ASPECT_HARDWARE : ASPECT_MACHINES,
	                        ASPECT_VERSIONS, counted, counted == ASPECT_MEASURE ? ASPECT_INPUTS : ASPECT_COUNT};
	NameList sentences = {0};
	EACH (aspect, shown, COUNT_OF(shown)) {
		const char *difference = *aspect < ASPECT_COUNT ? survey_difference(arena, &survey, *aspect) : NULL;
		size_t others = difference ? survey.targets[*aspect] - 1 : 0;
		if (difference)
			VEC_PUSH(arena, sentences,
			         arena_printf(
			             arena, "%s: on %s, %s%s.", leads[*aspect], survey.example[*aspect][0]->scope->target,
			             difference,
			             others ? arena_printf(arena, "; likewise on %zu more target%s", others, plural(others)) : ""));
	}
	return sentences;
}

Aspect aspect_counted(MetricList shown)
{
	EACH (metric, shown.at, shown.count)
		if (metrics[*metric].of_coverage)
			return ASPECT_MEASURE;
	return ASPECT_COUNT;
}
