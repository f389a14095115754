/* Text for pdflatex, with no package. */
#pragma once

#include "core/base/text.h"

/* It stays text whatever it holds; a character without a glyph is printed as its code point. */
void latex_add(Buffer *out, const char *text);
/* The same, but a long word may be broken anywhere. */
void latex_add_breakable(Buffer *out, const char *text);
/* Whether latex_add_breakable gives it a place to break. */
bool latex_can_break(const char *text);
/* An upper estimate of its width in points at \footnotesize. */
double latex_width(const char *text);
/* The start of a document that has the width of a two-column paper. */
void latex_add_preamble(Buffer *out, bool two_columns, bool with_plots);
