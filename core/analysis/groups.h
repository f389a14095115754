/* Throughput groups: does a result hold on slow and on fast cores alike? */
#pragma once

#include "core/analysis/analysis.h"

/* Sets the group of each included member whose rate is known. */
void groups_assign(const Settings *settings, Scope *scope);
