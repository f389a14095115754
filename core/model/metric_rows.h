/*
 * A row for each metric: its id, its name, and the fields of a Metric (core/analysis/metrics.h), whose functions are in
 * metrics.c. Nothing else has to know of a new one.
 */
#pragma once

#define METRIC_ROWS(ROW) \
	ROW(FINAL, "final", "final ", "", "coverage", final_coverage, .of_coverage = true, .accrues = true, \
	    .is_at_end = true, .is_of_curve = true) \
	ROW(AUC, "auc", "area under the curve (", " × h)", "coverage over time", area, .of_coverage = true, \
	    .accrues = true, .is_area = true, .is_of_curve = true) \
	ROW(EXECS, "execs", "execs/s", "", "a count or a rate of executions", execution_rate, \
	    .progress = executions_so_far, .is_rate = true) \
	ROW(CORPUS, "corpus", "corpus size", "", "the size of the corpus", corpus, NO_BETTER_SIDE, \
	    .progress = corpus_so_far, .is_whole = true) \
	ROW(CRASHES, "crashes", "saved crashes", "", "a count of saved crashes", crashes, NO_BETTER_SIDE, \
	    .progress = crashes_so_far, .is_rare_count = true, .is_whole = true) \
	ROW(FINAL_AT_EXECS, "final-at-execs", "", " at equal executions", "coverage over time and executions", \
	    final_at_executions, .of_coverage = true, .is_by_executions = true) \
	ROW(TIME_TO_COVER, "time-to-cover", "time to the baseline's final ", "", "coverage over time", time_to_cover, \
	    LOWER_IS_BETTER, .of_coverage = true, .is_time = true, .is_wait = true, .chases_baseline = true) \
	ROW(PLATEAU, "plateau", "time since the last find", "", "the time of the last find", plateau, NO_BETTER_SIDE, \
	    .is_time = true) \
	ROW(BUGS, "bugs", "bugs found", "", "labelled bugs (saved crashes are the metric crashes)", bugs, \
	    .progress = bugs, .is_rare_count = true, .is_whole = true) \
	ROW(GAIN, "gain", "", " gained over the seeds", "a row from the start of the run, or --seed-coverage", gain, \
	    .progress = gain_so_far, .of_coverage = true, .accrues = true, .is_at_end = true, .is_over_seeds = true) \
	ROW(TIME_TO_GOAL, "time-to-goal", "time to the goal in ", "", "--goal and coverage over time", time_to_goal, \
	    LOWER_IS_BETTER, .of_coverage = true, .is_time = true, .is_wait = true) \
	ROW(STABILITY, "stability", "stability (%)", "", "the stability in fuzzer_stats", stability) \
	ROW(HANGS, "hangs", "saved hangs", "", "the count of hangs in fuzzer_stats", hangs, NO_BETTER_SIDE, \
	    .is_rare_count = true, .is_whole = true) \
	ROW(MEMORY, "memory", "peak memory", "", "the record of `fuzzstat run`, or --column memory=NAME", peak_memory, \
	    LOWER_IS_BETTER) \
	ROW(CPU, "cpu", "CPU time", "", "the record of `fuzzstat run`, or --column cpu=NAME", cpu_time, LOWER_IS_BETTER, \
	    .is_time = true)

#define METRIC_ID(id, ...) METRIC_##id,
typedef enum MetricId { METRIC_ROWS(METRIC_ID) METRIC_COUNT } MetricId;
