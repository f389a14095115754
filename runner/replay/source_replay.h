/* One trial's source coverage over time, with the first input that enters each function. */
#pragma once

#include "runner/replay/catalog.h"
#include "runner/replay/profiler.h"

/* What the trials of one target share. */
typedef struct SourceBuild {
	LlvmTools tools;
	Catalog catalog;
	Profiler *profiler;
} SourceBuild;

typedef struct SourceRequest {
	InputList inputs; /* their fates are set */
	double end_s;
	double horizon_s; /* the curve is exact there too */
	int jobs;
} SourceRequest;

/* Adds the trial's lines of a coverage file; none if no input ran to its end. */
bool source_replay(const SourceBuild *build, const SourceRequest *request, Buffer *out, Error *error);
