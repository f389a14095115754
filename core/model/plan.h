/* What a plan file asks for: which fuzzers to run on which targets, how often and for how long. */
#pragma once

#include "core/base/text.h"
#include "core/model/fact.h"

enum { MOST_PLANNED_TRIALS = 100000 };

/* A config or a target. */
typedef struct PlanSection {
	const char *name;
	const char *command;  /* a config's, as it was written */
	NameList environment; /* a config's, as NAME=value */
	FactList values;      /* a target's keys, in lower case */
	FactList hashes;      /* the SHA-256 of each file or folder that it names; only in a manifest */
	int line, command_line;
} PlanSection;

typedef VEC(PlanSection) SectionList;

typedef struct Plan {
	const char *text;
	const char *output, *baseline;
	double duration_s;
	int trials, batch;       /* the latter is 0 for none */
	double seed;             /* from which those of the trials follow; unknown unless it is given */
	double least_free_bytes; /* likewise */
	VEC(int) cpus;
	int cpu_count; /* in place of a list; 0 for all */
	int cpus_line;
	SectionList configs, targets;
} Plan;

/* NULL when there is none of that name. */
const PlanSection *section_named(SectionList sections, const char *name);
