/* The interactive screen. */
#pragma once

#include "core/model/study.h"
#include "tui/state/companion.h"
#include "tui/state/setup.h"

/*
 * Takes the study over. Returns when the user leaves, or the companion, which may be NULL, fails. False if the sources
 * cannot be opened.
 */
bool workbench_run(WorkbenchSetup setup, Study *study, Companion *companion, Error *error);
