/* One trial from its files: its instances are joined, and its measurements set side by side. */
#pragma once

#include "core/assemble/identity.h"
#include "core/assemble/instance_data.h"

/* Labels and ids are left to the caller. */
Trial trial_assemble(Assembly *assembly, const Bundle *bundle);
