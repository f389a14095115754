/* The campaign that ships with fuzzstat, as a tar.xz. */
#pragma once

#include "core/base/text.h"

Span demo_archive(void);
