/* What a manifest says of one trial. */
#pragma once

#include "core/model/manifest.h"
#include "core/model/provenance.h"

Provenance run_provenance(Arena *arena, const Manifest *manifest, const RunTrial *trial);
