#pragma once

#include "core/base/text.h"

/* Text that stays text in an element or an attribute. */
void xml_add(Buffer *out, const char *text);
