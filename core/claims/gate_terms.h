/* What the gate is asked: its metrics, each row's margin, and the targets that are only watched. */
#pragma once

#include "core/analysis/metrics.h"

/* False if --margin or --watch-only names what the data lack, or cannot be meant. */
bool gate_terms_check(const Analysis *analysis, Error *error);
/* Those that were asked for, else the first; then those that --margin names. */
MetricList gate_metrics(const Analysis *analysis);
/* The ratio to keep, turned so that more is better. Where both the metric and the target have one, the wider holds. */
double gate_margin(const Settings *settings, MetricId metric, const char *target);
/* The same as the percentage that may be lost; under 0 where a gain is asked for. */
double margin_tolerance_pct(double margin, MetricId metric);
bool gate_only_watches(const Settings *settings, const char *target);

static inline bool metric_list_has(MetricList list, MetricId metric)
{
	EACH (listed, list.at, list.count)
		if (*listed == metric)
			return true;
	return false;
}
