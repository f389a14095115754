/* The formats of figures. A new one is a file in this folder and a row in figure_format.c. */
#pragma once

#include "core/base/problem.h"
#include "core/present/figure.h"
#include "themes/glyphs.h"

typedef struct FigureStyle {
	Glyphs glyphs;
	int columns; /* of text */
	bool standalone;
} FigureStyle;

typedef bool FigureWriter(Buffer *out, const Figure *figure, FigureStyle style, Error *error);

typedef struct FigureFormat {
	const char *name, *extensions;
	FigureWriter *write;
	bool binary;
} FigureFormat;

extern const FigureFormat figure_formats[];
extern const size_t figure_format_count;
FigureWriter write_text_figure, write_svg_figure, write_pdf_figure, write_png_figure, write_pgf_figure;

/* By its name or an extension; NULL when there is none. */
const FigureFormat *figure_format_named(const char *name);
/* For the writers: a name cut in its middle to so many cells. */
const char *shortened_name(Arena *arena, const char *name, int cells);
/* The most names on any panel's y axis; 0 if all have numbers there. */
size_t figure_most_names(const Figure *figure);
