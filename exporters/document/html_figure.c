#include "config.h"

#include "exporters/document/html_figure.h"

#include "exporters/markup/html_page.h"
#include "exporters/markup/xml_text.h"
#include "themes/palette.h"

static void add_readouts(Buffer *out, const Panel *panel, SvgLayout layout)
{
	buffer_printf(
	    out,
	    "<details class=\"values\" data-top=\"%.2f\" data-bottom=\"%.2f\"><summary>Its values as a table</summary>\n"
	    "<div class=\"scroll\"><table><thead><tr><th>at</th>",
	    layout.data_origin.y, layout.data_origin.y + layout.data_size.y);
	VEC_EACH (entry, panel->read_out) {
		buffer_printf(out, "<th data-color=\"#%06x\">", print_style(entry->style).rgb);
		xml_add(out, entry->name);
		buffer_add(out, "</th>");
	}
	buffer_add(out, "</tr></thead><tbody>\n");
	VEC_EACH (readout, panel->readouts) {
		buffer_printf(out, "<tr data-x=\"%.2f\">",
		              layout.data_origin.x + layout.data_size.x * axis_share(&panel->x, readout->x));
		html_add_element(out, "td", readout->place);
		VEC_EACH (value, readout->values)
			html_add_element(out, "td", *value);
		buffer_add(out, "</tr>");
	}
	buffer_add(out, "</tbody></table></div></details>\n");
}

void html_add_figure(Buffer *out, const Figure *figure, Picture picture, size_t number)
{
	const Panel *first = figure->panels.at;
	/* The width tells the style how far the type may shrink or grow with the picture. */
	buffer_printf(out,
	              "<figure%s><div class=\"scroll\"><div class=\"picture\" style=\"--width:%.0fpx\">\n%s</div></div>\n",
	              first->readouts.count ? " class=\"curve\"" : "", picture.layout.size.x, picture.svg);
	if (first->readouts.count)
		add_readouts(out, first, picture.layout);
	buffer_printf(out, "<figcaption><b>Figure %zu: ", number);
	xml_add(out, picture.name);
	buffer_add(out, ".</b> ");
	xml_add(out, figure->short_caption);
	buffer_add(out, "</figcaption></figure>\n");
}
