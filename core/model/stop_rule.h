/* The question on which the trials of a budget are spent. */
#pragma once

typedef enum StopRule { STOP_TARGETS, STOP_OVERALL, STOP_BEST, STOP_RULES } StopRule;

#define STOP_RULE_NAMES "targets overall best"
