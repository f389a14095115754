/* Written here and not by Cairo, whose SVG turns text into outlines. */
#include "exporters/figure/figure_format.h"
#include "exporters/figure/painter.h"
#include "exporters/markup/xml_text.h"

#include <math.h>

typedef struct SvgPainter {
	Painter painter;
	Buffer *out;
} SvgPainter;

/* To two decimals. printf's floats would take most of a report's time. */
static void add_coordinate(Buffer *out, const char *before, double value)
{
	long hundredths = lround(fmin(fabs(value), 1e7) * 100);
	char digits[16], *at = digits + sizeof digits;
	for (int place = 0; place < 3 || hundredths; place++, hundredths /= 10) {
		*--at = (char)('0' + hundredths % 10);
		if (place == 1)
			*--at = '.';
	}
	buffer_add(out, before);
	buffer_add(out, value < 0 ? "-" : "");
	buffer_append(out, at, (size_t)(digits + sizeof digits - at));
}

static void add_path(Painter *painter, const Point *points, size_t count, Pen pen)
{
	Buffer *out = ((SvgPainter *)painter)->out;
	buffer_printf(out, "<%s points=\"", pen.width > 0 ? "polyline" : "polygon");
	EACH (point, points, count) {
		add_coordinate(out, point == points ? "" : " ", point->x);
		add_coordinate(out, ",", point->y);
	}
	if (pen.width > 0)
		buffer_printf(out, "\" fill=\"none\" stroke=\"#%06x\" stroke-width=\"%g", pen.style.rgb, pen.width);
	else
		buffer_printf(out, "\" fill=\"#%06x", pen.style.rgb);
	for (int i = 0; pen.width > 0 && i < pen.style.dash_count; i++)
		buffer_printf(out, i ? " %g" : "\" stroke-dasharray=\"%g", pen.style.dashes[i]);
	if (pen.opacity < 1)
		buffer_printf(out, "\" opacity=\"%g", pen.opacity);
	buffer_add(out, "\"/>\n");
}

static void add_text(Painter *painter, Point baseline, const char *text, Lettering lettering)
{
	Buffer *out = ((SvgPainter *)painter)->out;
	buffer_printf(out, "<text x=\"%.2f\" y=\"%.2f\" font-size=\"%.3g\"", baseline.x, baseline.y, lettering.size);
	if (lettering.anchor > 0)
		buffer_printf(out, " text-anchor=\"%s\"", lettering.anchor < 1 ? "middle" : "end");
	if (lettering.upright)
		buffer_printf(out, " transform=\"rotate(-90 %.2f %.2f)\"", baseline.x, baseline.y);
	buffer_add_char(out, '>');
	xml_add(out, text);
	buffer_add(out, "</text>\n");
}

SvgLayout svg_add_element(Buffer *out, const Figure *figure, const char *name)
{
	Arena arena = {0};
	PanelGrid grid = figure_grid(&arena, figure, false);
	Point size = grid.pages.at->size;
	buffer_printf(out,
	              "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.2fpt\" height=\"%.2fpt\" viewBox=\"0 0 %g %g\" "
	              "font-family=\"Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\" role=\"img\" aria-label=\"",
	              size.x * BIG_POINTS_PER_POINT, size.y * BIG_POINTS_PER_POINT, size.x, size.y);
	xml_add(out, name);
	buffer_add(out, "\">\n<desc>");
	xml_add(out, figure->caption);
	buffer_add(out, "</desc>\n");
	paint_page(&(SvgPainter){{add_path, add_text}, out}.painter, figure, &grid, grid.pages.at);
	buffer_add(out, "</svg>\n");
	const PanelFrame *first = grid.pages.at->frames.at;
	SvgLayout layout = {size, first->origin, first->size};
	arena_free(&arena);
	return layout;
}

bool write_svg_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	(void)style;
	(void)error;
	buffer_add(out, SVG_PROLOG);
	svg_add_element(out, figure, figure->name);
	return true;
}
