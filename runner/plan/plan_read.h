/* A plan file, with every mistake that its text alone shows. */
#pragma once

#include "core/base/problem.h"
#include "core/model/plan.h"

/* The placeholders that fuzzstat fills in by itself. */
#define OWN_PLACEHOLDERS "out corpus seed config target trial duration"

/* The error names the file, the line and the remedy. */
bool plan_parse(Arena *arena, const char *path, const char *text, Plan *plan, Error *error);
