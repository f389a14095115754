/* An output never replaces what it was made from, under whatever name or link. `output` may be NULL. */
#pragma once

#include "workspace/snapshot.h"

/* `what` says what the path is, as in "the study". It may be NULL. */
bool output_spares_file(const char *output, const char *path, const char *what, Error *error);
bool output_spares_sources(const char *output, NameList sources, Error *error);
/* Of the files within the sources, those that were skipped may be replaced: earlier outputs are among them. */
bool output_spares_inputs(const char *output, const Data *data, Error *error);

/* Nor does it replace LaTeX that somebody else wrote, such as a paper's main.tex. */
bool output_spares_document(const char *output, Error *error);
