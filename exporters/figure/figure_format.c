#include "exporters/figure/figure_format.h"

#include "core/base/unicode.h"

const FigureFormat figure_formats[] = {
    {"text", "txt", write_text_figure},        {"svg", "svg", write_svg_figure},
    {"pdf", "pdf", write_pdf_figure, true},    {"png", "png", write_png_figure, true},
    {"pgf", "tex pgf tikz", write_pgf_figure}, {"csv", "csv", write_csv_figure},
};
const size_t figure_format_count = COUNT_OF(figure_formats);

const FigureFormat *figure_format_named(const char *name)
{
	EACH (format, figure_formats, figure_format_count)
		if (text_among(name, format->name) || text_among(name, format->extensions))
			return format;
	return NULL;
}

const char *shortened_name(Arena *arena, const char *name, int cells)
{
	int rest = text_width(name), front = 0;
	if (rest <= cells)
		return name;
	const char *front_end = name, *back;
	while (front < cells / 2)
		front += unicode_width(utf8_next(&front_end));
	for (back = front_end, rest -= front; *back && rest > cells - front - 1;)
		rest -= unicode_width(utf8_next(&back));
	return arena_printf(arena, "%.*s…%s", (int)(front_end - name), name, back);
}

size_t figure_most_names(const Figure *figure)
{
	size_t most = 0;
	VEC_EACH (panel, figure->panels)
		most = MAX(most, panel->y.names.count);
	return most;
}
