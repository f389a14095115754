/* A manifest as JSON. */
#pragma once

#include "core/model/manifest.h"

void manifest_write(Buffer *out, const Manifest *manifest);
