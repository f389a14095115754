/* What a trial took of its machine. */
#pragma once

#include "core/base/number.h"

typedef struct Cost {
	double memory; /* at its peak: MiB from the runner, and from a table whatever that counts in */
	double cpu_s;
} Cost;

#define COST_UNKNOWN ((Cost){NAN, NAN})
