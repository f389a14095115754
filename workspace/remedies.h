/* A refusal offers only options that have been tried. */
#pragma once

#include "core/model/study.h"
#include "importers/import.h"

/* Adds a line to the error for each remedy under which the study's sources can be read, with what that gives. */
void offer_remedies(const Study *study, RemedyList remedies, ReadOptions reading, Error *error);
