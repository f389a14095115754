#pragma once

#include "core/base/text.h"

/* A field that stays text, in a spreadsheet too. */
void csv_add_text(Buffer *out, const char *text);
