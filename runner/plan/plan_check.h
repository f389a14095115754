/* The mistakes that show once each config is put together with each target. */
#pragma once

#include "core/base/problem.h"
#include "core/model/plan.h"

bool plan_check_recipes(const Plan *plan, const char *path, Error *error);
