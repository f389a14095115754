/* Trials that ran for a number of executions, and not for a time. */
#pragma once

#include "core/analysis/analysis.h"

/* Gives each member its budget, and the scope one if all of them ran on a budget. The ends must be settled. */
void budget_settle(Analysis *analysis, Scope *scope);
/* The scope's budget, or the executions of an included trial that stopped just before it. */
double budget_executions(const Scope *scope);
