/* Written here and not by Cairo, whose SVG turns text into outlines. */
#include "exporters/figure/figure_format.h"
#include "exporters/figure/painter.h"
#include "exporters/xml_text.h"

typedef struct SvgPainter {
	Painter painter;
	Buffer *out;
} SvgPainter;

static void add_path(Painter *painter, const Point *points, size_t count, Pen pen)
{
	Buffer *out = ((SvgPainter *)painter)->out;
	buffer_printf(out, "<%s points=\"", pen.width > 0 ? "polyline" : "polygon");
	EACH (point, points, count)
		buffer_printf(out, "%s%.2f,%.2f", point == points ? "" : " ", point->x, point->y);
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
	if (lettering.bold)
		buffer_add(out, " font-weight=\"bold\"");
	if (lettering.upright)
		buffer_printf(out, " transform=\"rotate(-90 %.2f %.2f)\"", baseline.x, baseline.y);
	buffer_add_char(out, '>');
	xml_add(out, text);
	buffer_add(out, "</text>\n");
}

bool write_svg_figure(Buffer *out, const Figure *figure, FigureStyle style, Error *error)
{
	(void)style;
	(void)error;
	Point size = figure_page_size(figure);
	buffer_printf(out,
	              "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\" "
	              "width=\"%gpt\" height=\"%gpt\" viewBox=\"0 0 %g %g\" "
	              "font-family=\"Helvetica, Arial, sans-serif\" stroke-linejoin=\"round\">\n<desc>",
	              size.x, size.y, size.x, size.y);
	xml_add(out, figure->caption);
	buffer_add(out, "</desc>\n");
	paint_figure(&(SvgPainter){{add_path, add_text}, out}.painter, figure);
	buffer_add(out, "</svg>\n");
	return true;
}
