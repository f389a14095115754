/* Text for pdflatex, with no package. */
#pragma once

#include "core/present/print.h"

/* It stays text whatever it holds; a character without a glyph is printed as its code point. */
void latex_add(Buffer *out, const char *text);
/* The same, but a long word may be broken anywhere. */
void latex_add_breakable(Buffer *out, const char *text);
/* For a box of that width: a word that is wider may be broken too. */
void latex_add_narrow(Buffer *out, const char *text, double width);
/* An upper estimate of its width in points in Computer Modern of 8 points. */
double latex_width(const char *text);
/* Breakable too, and with the author's macros for the names that have one. */
void latex_add_named(Buffer *out, const char *text, NameMacros macros);
/* Defines those macros as the plain names, for a document that lacks them. */
void latex_provide_macros(Buffer *out, NameMacros macros);
/* A \label: the author's, else PREFIX:fuzzstat-NAME. */
void latex_add_label(Buffer *out, const Print *print, const char *prefix, const char *name);
