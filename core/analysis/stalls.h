/* Stretches in which a trial all but stood still. */
#pragma once

#include "core/model/pace.h"

typedef struct Stall {
	double from_s, to_s; /* equal when there is none */
	double rate, usual_rate;
} Stall;

/* The longest stretch under a twentieth of the usual rate, if it lasts over 2 minutes and over 5% of the run. */
Stall longest_stall(const Pace *pace, double end_s);
