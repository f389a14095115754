/* A study as JSON, with paths relative to its file. */
#pragma once

#include "core/model/study.h"

bool study_write(const Study *study, const char *path, Error *error);
