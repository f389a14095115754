/* The LaTeX float around a figure. */
#include "config.h"

#include "exporters/figure/figure_format.h"
#include "exporters/figure/grid.h"
#include "exporters/markup/latex_text.h"
#include "exporters/markup/paper.h"
#include "exporters/markup/standalone.h"

enum { FLOATS_PER_FLUSH = 4 };

void float_begin(Buffer *out, const Figure *figure, double width)
{
	buffer_add(out, paper_spans_columns(paper_of(&figure->print), width) ? "\\begin{figure*}[!tp]\n"
	                                                                     : "\\begin{figure}[!htbp]\n");
	buffer_add(out, "\\centering\n");
	latex_provide_macros(out, figure->print.macros);
}

void float_end(Buffer *out, const Figure *figure, double width, size_t page)
{
	const Print *print = &figure->print;
	buffer_printf(out, "%s\\caption[%s]{\\sloppy ", page ? "\\addtocounter{figure}{-1}" : "", figure->kind);
	latex_add_named(out,
	                page             ? "(Continued.)"
	                : print->caption ? print->caption
	                                 : figure->short_caption,
	                print->macros);
	buffer_add(out, "}\n");
	if (!page)
		latex_add_label(out, print, "fig", figure->name);
	/* The author's caption may have to name the trials left out. */
	if (!page && (print->caption || figure->left_out.count))
		buffer_printf(out, "%% %s\n", figure->caption);
	buffer_add(out, paper_spans_columns(paper_of(print), width) ? "\\end{figure*}\n" : "\\end{figure}\n");
	/* TeX holds all floats that wait for a place in its memory. */
	if ((page + 1) % FLOATS_PER_FLUSH == 0)
		buffer_add(out, "\\clearpage\n");
}

void write_figure_float(Buffer *out, const Figure *figure, const char *file, bool standalone)
{
	Arena arena = {0};
	PanelGrid grid = figure_grid(&arena, figure, true);
	latex_begin(out, &figure->print, "graphicx", standalone);
	for (size_t i = 0; i < grid.pages.count; i++) {
		float_begin(out, figure, grid.pages.at[i].size.x);
		buffer_printf(out, "\\includegraphics%s{%s}\n", i ? arena_printf(&arena, "[page=%zu]", i + 1) : "", file);
		float_end(out, figure, grid.pages.at[i].size.x, i);
	}
	latex_end(out, standalone);
	arena_free(&arena);
}
