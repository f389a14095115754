/* Reads a study file of any format that was ever released. */
#pragma once

#include "core/model/study.h"

/* NULL for a file that is missing, damaged or of a newer format. */
Study *study_read(const char *path, Error *error);
/* `path` is where its sources are relative to. */
Study *study_parse(Span text, const char *path, Error *error);
