/* What a manifest says of one trial. */
#pragma once

#include "core/model/manifest.h"
#include "core/model/provenance.h"

/* The files that a config runs on a target, as its command names them. Either is NULL where that cannot be told. */
typedef struct Programs {
	const char *fuzzer, *build;
} Programs;

Programs programs_of(Arena *arena, const PlanSection *config, const PlanSection *target);
Provenance run_provenance(Arena *arena, const Manifest *manifest, const RunTrial *trial);
