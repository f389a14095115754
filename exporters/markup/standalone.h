/* The LaTeX around a table or figure: a whole document, or a line that says what a fragment needs. */
#pragma once

#include "core/present/print.h"

/* `packages` is a list with commas. */
void latex_begin(Buffer *out, const Print *print, const char *packages, bool standalone);
void latex_end(Buffer *out, bool standalone);
/* The class and the packages. */
void latex_add_preamble(Buffer *out, const Print *print, const char *packages);

/* Whether a file begins as these functions make it. A paper into which a table was pasted does not. */
bool latex_is_ours(Span text);
