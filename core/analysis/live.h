/* How trials are doing at the moment at which their files were read. */
#pragma once

#include "core/analysis/analysis.h"

/* In the order in which they deserve a look. */
typedef enum Health { HEALTH_DEAD, HEALTH_STALLED, HEALTH_RUNNING, HEALTH_FINISHED, HEALTH_COUNT } Health;

typedef struct Pulse {
	Health health;
	double clock_s, silent_s, since_find_s; /* since its start, its last row and its last find */
} Pulse;

/* The analysis must be flagged. */
Pulse member_pulse(const Analysis *analysis, const Member *member);

typedef struct Outlook {
	size_t done, planned; /* trials; the latter is 0 without a manifest */
	double share, left_s; /* unknown where nothing says how long trials are to run */
	const char *pause;    /* why a runner launches nothing, or NULL */
	bool is_active;
} Outlook;

Outlook campaign_outlook(const Analysis *analysis);
