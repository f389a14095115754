/* A plan file, with every mistake that its text alone shows. */
#pragma once

#include "core/base/problem.h"
#include "core/model/plan.h"

/* The error names the file, the line and the remedy. */
bool plan_parse(Arena *arena, const char *path, const char *text, Plan *plan, Error *error);
