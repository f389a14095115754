/* The tables and figures that a study lists, each under its own settings. */
#pragma once

#include "cli/dataset.h"
#include "exporters/report/folder.h"

/* Adds their files, with names in the options' arena, and their macros. False if one cannot be made. */
bool outputs_make(const Dataset *dataset, Options *options, ReportFiles *files, Buffer *macros, Error *error);
