/* What a plan file asks for: which fuzzers to run on which targets, how often and for how long. */
#pragma once

#include "core/base/text.h"
#include "core/model/fact.h"
#include "core/model/factor.h"
#include "core/model/stop_rule.h"

enum { MOST_PLANNED_TRIALS = 100000, MOST_CPUS = 1024, MOST_EXPERIMENTS = 10 };

/* A config or a target. */
typedef struct PlanSection {
	const char *name;
	NameList commands;    /* a config's, as they were written: one for each instance */
	NameList environment; /* as NAME=value */
	FactList values;      /* what fills in placeholders, in lower case */
	FactList options;     /* the keys that fuzzstat acts on; see recipe.h */
	FactList hashes;      /* the SHA-256 of each file, folder or image that it names */
	FactList stamps;      /* of their sizes and dates */
	int line, command_line;
	Variant variant; /* of a config that `vary` has made */
} PlanSection;

typedef VEC(PlanSection) SectionList;

typedef struct Plan {
	const char *text;
	const char *path; /* of its file, from its output; NULL where that is not recorded */
	const char *output, *baseline;
	double duration_s;
	int trials, batch;       /* the latter is 0 for none */
	double seed;             /* from which those of the trials follow; unknown unless it is given */
	double least_free_bytes; /* likewise */
	VEC(int) cpus;
	int cpu_count; /* in place of a list; 0 for all */
	int cpus_line;
	FactList options; /* the campaign's */
	SectionList configs, targets;
	FactorList factors;
	StopRule stop;
	/* With a batch, trials that are added later are another experiment. These are the trials before each but the first.
	 */
	int added_after[MOST_EXPERIMENTS - 1];
	int additions;
} Plan;

/* The trials of one experiment, for each config and target: those numbered after `before`. */
typedef struct Experiment {
	int index, before, budget;
} Experiment;

extern const char *const stop_rule_names[STOP_RULES];
/* STOP_RULES when there is none of that name. */
StopRule stop_rule_named(const char *name);
/* `index` is from 0 to the plan's additions. */
Experiment plan_experiment(const Plan *plan, int index);
/* That of the trials with this number. */
Experiment plan_experiment_of(const Plan *plan, int number);
/* NULL when there is none of that name. */
const PlanSection *section_named(SectionList sections, const char *name);

/* A config's value wins over a target's, and that over the campaign's. Either section may be NULL, and so may the
 * result. */
const char *plan_option(const Plan *plan, const PlanSection *config, const PlanSection *target, const char *key);
/* The CPUs of each of their trials. */
int plan_cores(const Plan *plan, const PlanSection *config, const PlanSection *target);
