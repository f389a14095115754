#include "config.h"

#include "exporters/document/document.h"
#include "exporters/figure/figure_format.h"
#include "exporters/markup/html_page.h"
#include "exporters/table/table_format.h"

/* On a phone it scrolls sideways, since its type must not shrink. */
static void add_figure(Buffer *out, const Figure *figure)
{
	Buffer svg = {0};
	Point size = svg_add_element(&svg, figure);
	buffer_printf(out,
	              "<figure><div class=\"scroll\"><div style=\"min-width:%.0fpx;max-width:%.0fpx\">\n%s</div></div>\n",
	              1.4 * size.x, 2.1 * size.x, svg.bytes);
	html_add_element(out, "figcaption", figure->caption);
	buffer_add(out, "</figure>\n");
	buffer_free(&svg);
}

static void add_block(Buffer *out, const Block *block)
{
	switch (block->kind) {
	case BLOCK_HEADING:
		html_add_element(out, "h2", block->text);
		break;
	case BLOCK_PARAGRAPH:
		html_add_element(out, "p", block->text);
		break;
	case BLOCK_LIST:
		html_add_list(out, block->items);
		break;
	case BLOCK_CODE:
		html_add_element(out, "pre", block->text);
		break;
	case BLOCK_TABLE:
		html_add_table(out, block->table);
		break;
	case BLOCK_FIGURE:
		add_figure(out, block->figure);
		break;
	}
}

void write_html_document(Buffer *out, const Document *document)
{
	html_begin(out, document->title);
	VEC_EACH (block, document->blocks)
		add_block(out, block);
	html_end(out);
}
