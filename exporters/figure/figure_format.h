/* The formats of figures. A new one is a file in this folder and a row in figure_format.c. */
#pragma once

#include "core/base/problem.h"
#include "core/present/figure.h"
#include "themes/glyphs.h"

typedef struct FigureStyle {
	Glyphs glyphs;
	int columns; /* of text */
	bool standalone;
	bool paged;     /* a PDF gets more pages where it is too tall for one */
	Error *warning; /* is told what the user should know of the result; may be NULL */
} FigureStyle;

typedef bool FigureWriter(Buffer *out, const Figure *figure, FigureStyle style, Error *error);

typedef struct FigureFormat {
	const char *name, *extensions;
	FigureWriter *write;
	bool binary;
} FigureFormat;

extern const FigureFormat figure_formats[];
extern const size_t figure_format_count;
FigureWriter write_text_figure, write_svg_figure, write_pdf_figure, write_png_figure, write_pgf_figure,
    write_csv_figure;

#define SVG_PROLOG "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"

/* In the units of the picture. */
typedef struct SvgLayout {
	Point size;
	Point data_origin, data_size; /* of its first panel */
} SvgLayout;

/* The svg element alone, for a page. A screen reader calls it by `name`. */
SvgLayout svg_add_element(Buffer *out, const Figure *figure, const char *name);
/* A LaTeX float for each page of the paged PDF in `file`, which it includes unscaled. */
void write_figure_float(Buffer *out, const Figure *figure, const char *file, bool standalone);
/* Opens and closes such a float, for the formats that draw in LaTeX. */
void float_begin(Buffer *out, const Figure *figure, double width);
void float_end(Buffer *out, const Figure *figure, double width, size_t page);

/* By its name or an extension; NULL when there is none. */
const FigureFormat *figure_format_named(const char *name);
/* For the writers: a name cut in its middle to so many cells. */
const char *shortened_name(Arena *arena, const char *name, int cells);
/* The most names on any panel's y axis; 0 if all have numbers there. */
size_t figure_most_names(const Figure *figure);
