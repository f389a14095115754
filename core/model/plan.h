/* What a plan file asks for: which fuzzers to run on which targets, how often and for how long. */
#pragma once

#include "core/base/text.h"
#include "core/model/fact.h"

enum { MOST_PLANNED_TRIALS = 100000, MOST_CPUS = 1024 };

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
} Plan;

/* NULL when there is none of that name. */
const PlanSection *section_named(SectionList sections, const char *name);

/* A config's value wins over a target's, and that over the campaign's. Either section may be NULL, and so may the
 * result. */
const char *plan_option(const Plan *plan, const PlanSection *config, const PlanSection *target, const char *key);
/* The CPUs of each of their trials. */
int plan_cores(const Plan *plan, const PlanSection *config, const PlanSection *target);
